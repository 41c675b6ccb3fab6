// Judges a change to the Azul solver in a minute, on fixed boards from several generator seeds.
//
//     bench_azul_search SET [EFFORT [BOARDS]]
//
// Only the sums at equal CPU time mean much: one component's score is mostly chance.
#include <gridmill/azul_search.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Board i of a set takes the generator's seed i, from 1.
static const GmAzulRecipe SETS[] = {
    {"dense", 0, 4, 58, 0.85, 0.99},  {"small", 0, 11, 20, 0.85, 0.99},
    {"blobs", 0, 2, 239, 0.55, 0.66}, {"0.70", 0, 1, 480, 0.70, 0.70},
    {"0.72", 0, 1, 480, 0.72, 0.72},  {"0.74", 0, 1, 480, 0.74, 0.74},
    {"0.78", 0, 1, 480, 0.78, 0.78},  {"0.90", 0, 1, 239, 0.90, 0.90},
};

enum { SET_COUNT = sizeof SETS / sizeof *SETS, DEFAULT_BOARDS = 3 };

static GmStatus measure(const GmAzulRecipe *recipe, uint32_t effort, GmError *error)
{
    GmAzulBoard board;
    GmStatus status = gm_azul_generate(recipe, &board, error);
    if (status != GM_OK)
        return status;
    GmAzulSolution solution;
    const clock_t start = clock();
    status = gm_azul_solve(&board, 1, effort, NULL, &solution, error);
    if (status == GM_OK)
        printf("%s, board %" PRIu64 ": score %" PRId64 ", bound %" PRId64 ", gap %" PRId64
               ", %.2f CPU s\n",
               recipe->name, recipe->seed, solution.score, solution.bound,
               solution.bound - solution.score, (double)(clock() - start) / CLOCKS_PER_SEC);
    gm_azul_solution_free(&solution);
    gm_azul_board_free(&board);
    return status;
}

int main(int argc, char **argv)
{
    size_t set = 0;
    while (set < SET_COUNT && (argc < 2 || strcmp(argv[1], SETS[set].name) != 0))
        set++;
    if (set == SET_COUNT) {
        fputs("usage: bench_azul_search SET [EFFORT [BOARDS]]\nsets:", stderr);
        for (set = 0; set < SET_COUNT; set++)
            fprintf(stderr, " %s", SETS[set].name);
        fputs("\n", stderr);
        return 2;
    }
    const uint32_t effort = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : 1;
    const uint64_t boards = argc > 3 ? strtoul(argv[3], NULL, 10) : DEFAULT_BOARDS;
    GmAzulRecipe recipe = SETS[set];
    GmError error;
    for (recipe.seed = 1; recipe.seed <= boards; recipe.seed++) {
        if (measure(&recipe, effort, &error) != GM_OK) {
            fprintf(stderr, "%s\n", error.message);
            return 1;
        }
    }
    return 0;
}
