// Shapes for the solver's tests, and their optima by means that share nothing with the solver.
#ifndef TESTS_AZUL_SOLVER_ORACLE_H
#define TESTS_AZUL_SOLVER_ORACLE_H

#include "azul/bound/ledger.h"
#include "azul/model/solver.h"
#include "support/expect.h"

enum { ORACLE_MAX_CELLS = 20, KNOT_COUNT = 3 };

// A board, and the largest of its components.
typedef struct {
    GmAzulBoard board;
    GmAzulSplit split;
    GmAzulComponent component;
    GmAzulShape shape;
} Sample;

// The smallest shapes on which no order reaches the matching bound.
extern const char *const knots[KNOT_COUNT];

Sample sample_of_text(const char *text);
Sample sample_of_rule(uint32_t rows, uint32_t columns, bool (*has)(uint32_t row, uint32_t column));
// A block of the statement's generator.
Sample sample_of_block(uint64_t seed, uint32_t side, double density);
// From 1 to `max_cells` cells: sparse, dense, or grown from a knot, which chance seldom makes.
Sample sample_small(GmRandom *random, uint32_t max_cells);
void sample_free(Sample *sample);

// The best score, by dynamic programming over the subsets of the cells.
int64_t oracle_optimum(GmAzulShape shape);
// Checks an order of the sample's shape, given as indices, and scores it with the rules' scorer.
int64_t oracle_score(const Sample *sample, const uint32_t *order);

// Starts a solver with row-major order as its best.
void start_solver(GmSolver *solver, const Sample *sample, uint64_t seed);
// Fails unless the solver's best order has the score it claims, and the optimum is in its range.
void expect_sound(GmSolver *solver, const Sample *sample, int64_t optimum);
// Each line joins with this chance, unless it crosses a member. The array belongs to the solver.
bool *random_independent_set(GmSolver *solver, double chance);
// Starts a ledger on one or two random sets. The smaller those are, the more is left to prove.
void start_any_ledger(GmSolver *solver, GmLedger *ledger);
// The text of a proof that has only this ledger.
GmBuffer proof_of(const GmLedger *ledger);
void prove_by_cores(GmSolver *solver, uint64_t ticks);
// Joins a few ledgers, each with a few cores, and raises the loss a point at a time.
void prove_jointly(GmSolver *solver, uint64_t ticks);

#endif
