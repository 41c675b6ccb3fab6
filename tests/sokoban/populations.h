// Populations, through the interface that every search has.
#ifndef TESTS_SOKOBAN_POPULATIONS_H
#define TESTS_SOKOBAN_POPULATIONS_H

#include <gridmill/sokoban_search.h>

#define KIND gm_sokoban_search_kind()

static inline void *population_new(uint32_t index, uint64_t seed)
{
    return KIND->create(&(GmSokobanFounder){.index = index}, seed);
}

static inline void *population_from(const GmSokobanGrid *grid, uint64_t seed)
{
    return KIND->create(&(GmSokobanFounder){.grid = grid}, seed);
}

// False if it has no grid yet.
static inline bool population_best(const void *population, GmSokobanGrid *grid, uint32_t *moves)
{
    GmBuffer record = {0};
    KIND->save(population, &record);
    const bool has_one = gm_sokoban_record_best(gm_buffer_text(&record), grid, moves);
    gm_buffer_free(&record);
    return has_one;
}

#endif
