// Sokoban's journal records. A refused one changes nothing, and any grid that one yields obeys the
// statement.
#include "fuzz/fuzz.h"
#include "sokoban/populations.h"

#include <stdio.h>

void fuzz_sample(GmBuffer *sample)
{
    void *population = population_new(0, 1);
    GmError error;
    fuzz_require(KIND->run(population, 0, 0, NULL, sample, &error) == GM_OK, error.message);
    KIND->destroy(population);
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
    void *population = population_new(0, 1);
    GmSokobanGrid grid;
    uint32_t moves;
    GmError error;
    const bool folded = KIND->fold(population, input, &error) == GM_OK;
    if (population_best(population, &grid, &moves)) {
        fuzz_require(folded, "a refused record changed the population");
        check_grid(&grid);
    }
    if (gm_sokoban_record_best(input, &grid, &moves))
        check_grid(&grid);
    KIND->destroy(population);
}
