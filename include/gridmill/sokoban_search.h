// Bigger Sokoban: the search for a grid with a long shortest solution. Each population is an
// independent search that never finishes; job.h says how to drive it.
#ifndef GRIDMILL_SOKOBAN_SEARCH_H
#define GRIDMILL_SOKOBAN_SEARCH_H

#include <gridmill/job.h>
#include <gridmill/search.h>
#include <gridmill/sokoban.h>

GM_BEGIN_PUBLIC

// Runs rounds 0 to `effort` of every population that starts from nothing, on the calling thread,
// and gives the best grid and its moves. `stop` may be NULL. After GM_STOPPED they are the best so
// far, or the moves are 0.
GmStatus gm_sokoban_design(uint64_t seed, uint32_t effort, const GmStop *stop, GmSokobanGrid *grid,
                           uint32_t *moves, GmError *error);

// What a population starts from.
typedef struct {
    const GmSokobanGrid *grid; // NULL: from nothing
    uint32_t index;            // which of those that start from nothing
} GmSokobanFounder;

// Its subject is a GmSokobanFounder, and its search a GmSokobanPopulation. The score of a
// population that has no grid yet is 0.
const GmSearchKind *gm_sokoban_search_kind(void);

typedef struct GmSokobanPopulation GmSokobanPopulation;

// Appends a name for the search's revision. Records made under another name must not be folded,
// though they may be offered.
void gm_sokoban_revision(GmBuffer *name);

// The steps that `effort` rounds take. Effort 0 is the opening, in which only the first few
// populations make a grid.
uint32_t gm_sokoban_steps(uint32_t effort);

// How many populations start from nothing.
uint32_t gm_sokoban_population_count(void);

// Population number `index`, which starts from nothing. NULL if memory ran out.
GmSokobanPopulation *gm_sokoban_population_new(uint32_t index, uint64_t seed);
// A population that starts from a solvable grid. NULL if memory ran out.
GmSokobanPopulation *gm_sokoban_population_from(const GmSokobanGrid *grid, uint64_t seed);
void gm_sokoban_population_free(GmSokobanPopulation *population);

// May be 0: the step then has nothing to do for this population.
uint32_t gm_sokoban_population_jobs(const GmSokobanPopulation *population, uint32_t step);
GmJobSize gm_sokoban_population_job_size(const GmSokobanPopulation *population, uint32_t step,
                                         uint32_t job);
// `solver` belongs to the calling thread.
GmStatus gm_sokoban_population_run(const GmSokobanPopulation *population, uint32_t step,
                                   uint32_t job, GmSokobanSolver *solver, const GmStop *stop,
                                   GmBuffer *record, GmError *error);

// A malformed record gives GM_BAD_INPUT and changes nothing. Its move counts are believed.
GmStatus gm_sokoban_population_fold(GmSokobanPopulation *population, const char *record,
                                    GmError *error);
void gm_sokoban_population_save(const GmSokobanPopulation *population, GmBuffer *record);

// The best grid so far and its move count. False if there is none yet.
bool gm_sokoban_population_best(const GmSokobanPopulation *population, GmSokobanGrid *grid,
                                uint32_t *moves);

// The best grid in a record of any revision, and the count it claims. False if it holds none.
bool gm_sokoban_record_best(const char *record, GmSokobanGrid *grid, uint32_t *moves);

GM_END_PUBLIC

#endif
