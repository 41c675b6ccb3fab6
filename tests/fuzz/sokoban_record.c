// Sokoban's journal records. A refused one changes nothing, and any grid that one yields obeys the
// statement.
#include "fuzz/fuzz.h"

#include <gridmill/sokoban_search.h>

#include <stdio.h>

void fuzz_sample(GmBuffer *sample)
{
    GmSokobanPopulation *population = gm_sokoban_population_new(0, 1);
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    GmError error;
    fuzz_require(gm_sokoban_population_run(population, 0, 0, solver, NULL, sample, &error) == GM_OK,
                 error.message);
    gm_sokoban_solver_free(solver);
    gm_sokoban_population_free(population);
}

static void check_grid(const GmSokobanGrid *grid)
{
    GmBuffer text = {0};
    gm_sokoban_grid_format(grid, &text);
    FILE *stream = fmemopen(text.data, text.size, "r");
    GmSokobanGrid copy;
    GmError error;
    fuzz_require(gm_sokoban_grid_read(stream, "grid", &copy, &error) == GM_OK, error.message);
    fclose(stream);
    gm_buffer_free(&text);
}

void fuzz_one(const char *input, size_t size)
{
    (void)size;
    GmSokobanPopulation *population = gm_sokoban_population_new(0, 1);
    GmSokobanGrid grid;
    uint32_t moves;
    GmError error;
    const bool folded = gm_sokoban_population_fold(population, input, &error) == GM_OK;
    if (gm_sokoban_population_best(population, &grid, &moves)) {
        fuzz_require(folded, "a refused record changed the population");
        check_grid(&grid);
    }
    if (gm_sokoban_record_best(input, &grid, &moves))
        check_grid(&grid);
    gm_sokoban_population_free(population);
}
