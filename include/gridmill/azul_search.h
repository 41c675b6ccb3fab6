// Azul: the solver. One call solves a board. Below it is the search for one shape's best order and
// for a bound on its score, which job.h says how to drive.
#ifndef GRIDMILL_AZUL_SEARCH_H
#define GRIDMILL_AZUL_SEARCH_H

#include <gridmill/azul.h>
#include <gridmill/search.h>

GM_BEGIN_PUBLIC

typedef struct {
    GmAzulOrder order;
    int64_t score; // of the order, by gm_azul_score()
    int64_t bound; // no order scores more, so the order is optimal if the two are equal
} GmAzulSolution;

// Solves a board on the calling thread, with the result of `gridmill azul solve`, whose seed and
// effort are 1 by default. `stop` may be NULL. A stop is no failure: the solution is then the best
// so far. After a failure there is nothing to free.
GmStatus gm_azul_solve(const GmAzulBoard *board, uint64_t seed, uint32_t effort, const GmStop *stop,
                       GmAzulSolution *solution, GmError *error);
void gm_azul_solution_free(GmAzulSolution *solution);

typedef struct GmAzulSearch GmAzulSearch;

// Its subject is a `const GmAzulShape *`, which is copied, and its searches are GmAzulSearch.
const GmSearchKind *gm_azul_search_kind(void);

// The steps that `effort` rounds take. Effort 0 is the opening: all but the open-ended search.
// Its records do not depend on the seed.
uint32_t gm_azul_steps(uint32_t effort);

// A guess at the CPU seconds that effort 1 spends on a shape, for sharing out work.
double gm_azul_expected_seconds(GmAzulShape shape);

// The shape's cells must outlive the search. NULL if memory ran out.
GmAzulSearch *gm_azul_search_new(GmAzulShape shape, uint64_t seed);
void gm_azul_search_free(GmAzulSearch *search);

// True once the score equals the bound.
bool gm_azul_search_finished(const GmAzulSearch *search);
// May be 0: the step then has nothing to do for this shape.
uint32_t gm_azul_search_jobs(const GmAzulSearch *search, uint32_t step);
GmStatus gm_azul_search_run(const GmAzulSearch *search, uint32_t step, uint32_t job,
                            const GmStop *stop, GmBuffer *record, GmError *error);

// The next two score an order afresh. One that beats the search's bound refutes it: the order is
// taken, and the bound rises. After GM_BAD_INPUT nothing has changed.

// Refuses a record that is malformed, contradicts itself, or has a bound that is below the search's
// score or that its own proof does not add up to.
GmStatus gm_azul_search_fold(GmAzulSearch *search, const char *record, GmError *error);
// Takes the order if it is better. It must name each of the shape's cells once, by its index.
GmStatus gm_azul_search_offer_order(GmAzulSearch *search, const uint32_t *order, GmError *error);

void gm_azul_search_save(const GmAzulSearch *search, GmBuffer *record);

// Gives a search that has folded nothing a plain order and bound, in about linear time.
GmStatus gm_azul_search_settle(GmAzulSearch *search, GmError *error);

// These three need a search that has folded a record or been settled.
int64_t gm_azul_search_score(const GmAzulSearch *search);
int64_t gm_azul_search_bound(const GmAzulSearch *search);
// The best order, as indices into the shape's cells.
const uint32_t *gm_azul_search_order(const GmAzulSearch *search);

GM_END_PUBLIC

#endif
