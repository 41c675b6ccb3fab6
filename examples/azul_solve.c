// Reads an Azul board from standard input, and prints the best order found, its score and a bound.
#include <gridmill/azul_search.h>

#include <inttypes.h>

enum { SEED = 1, EFFORT = 1 };

int main(void)
{
    GmAzulBoard board;
    GmAzulSolution solution;
    GmError error;
    GmStatus status = gm_azul_board_read(stdin, "stdin", &board, &error);
    if (status == GM_OK)
        status = gm_azul_solve(&board, SEED, EFFORT, NULL, &solution, &error);
    gm_azul_board_free(&board);
    if (status != GM_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const GmCell *cells = solution.order.cells;
    for (size_t i = 0; i < solution.order.count; i++)
        printf("%" PRIu32 " %" PRIu32 "\n", cells[i].row + 1, cells[i].column + 1);
    printf("# score %" PRId64 ", bound %" PRId64 "\n", solution.score, solution.bound);
    gm_azul_solution_free(&solution);
    return 0;
}
