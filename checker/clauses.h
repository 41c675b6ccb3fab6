// The clauses of one refutation, and the check that a lemma follows from them: reverse unit
// propagation along hints, as in LRAT. It knows nothing of Azul.
#ifndef CHECKER_CLAUSES_H
#define CHECKER_CLAUSES_H

#include "input.h"

enum { MAX_CLAUSES = 1 << 22, MAX_LITERALS = 1 << 25 };
enum { MAX_VARIABLES = 1 << 30 }; // more than the other limits allow

// A variable, counted from 1, or its negative for its negation.
typedef int32_t Literal;

typedef struct {
    const Literal *literals;
    uint32_t size;
} Clause;

typedef struct {
    LIST(int8_t) values;    // by variable: 1 true, -1 false, 0 open
    LIST(Literal) trail;    // what is true: the unit clauses, then what a lemma's check adds
    LIST(Literal) literals; // of all clauses in turn
    LIST(uint32_t) ends;    // by clause, counted from 1: one past its last literal
    LIST(uint32_t) used;    // the hints that did something for the last lemma
} Clauses;

// Forgets all clauses, and all variables after these.
void clauses_reset(Clauses *clauses, Input *input, uint32_t variable_count);
void clauses_add_variable(Clauses *clauses, Input *input);
void clauses_free(Clauses *clauses);

uint32_t clauses_count(const Clauses *clauses);
// Valid until the next clause is read.
Clause clauses_get(const Clauses *clauses, uint32_t number);

// Adds the rest of the line as a clause, which the caller must justify.
Clause clauses_read_axiom(Clauses *clauses, Input *input);
// Reads "LITERAL... 0 HINT...", and adds the clause if it follows.
Clause clauses_read_lemma(Clauses *clauses, Input *input);

#endif
