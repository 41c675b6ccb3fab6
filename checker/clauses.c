#include "clauses.h"

#include <stdlib.h>

static int value_of(const Clauses *clauses, Literal literal)
{
    const int8_t value = clauses->values.items[abs(literal)];
    return literal > 0 ? value : -value;
}

// Does nothing to a literal that has a value.
static inline void make_true(Clauses *clauses, Input *input, Literal literal)
{
    if (value_of(clauses, literal) == 0) {
        PUSH(input, clauses->trail, MAX_VARIABLES, literal);
        clauses->values.items[abs(literal)] = literal > 0 ? 1 : -1;
    }
}

static void undo(Clauses *clauses, uint32_t trail_size)
{
    while (clauses->trail.count > trail_size)
        clauses->values.items[abs(clauses->trail.items[--clauses->trail.count])] = 0;
}

void clauses_add_variable(Clauses *clauses, Input *input)
{
    PUSH(input, clauses->values, MAX_VARIABLES, 0);
}

void clauses_reset(Clauses *clauses, Input *input, uint32_t variable_count)
{
    undo(clauses, 0);
    while (clauses->values.count <= variable_count)
        clauses_add_variable(clauses, input);
    clauses->values.count = variable_count + 1;
    clauses->literals.count = clauses->ends.count = 0;
    PUSH(input, clauses->ends, MAX_CLAUSES, 0);
}

void clauses_free(Clauses *clauses)
{
    free(clauses->values.items);
    free(clauses->trail.items);
    free(clauses->literals.items);
    free(clauses->ends.items);
    free(clauses->used.items);
}

uint32_t clauses_count(const Clauses *clauses)
{
    return clauses->ends.count - 1;
}

Clause clauses_get(const Clauses *clauses, uint32_t number)
{
    const uint32_t start = clauses->ends.items[number - 1];
    const uint32_t size = clauses->ends.items[number] - start;
    return (Clause){size > 0 ? clauses->literals.items + start : NULL, size};
}

static Literal read_literal_or_zero(const Clauses *clauses, Input *input)
{
    const int64_t last = clauses->values.count - 1;
    return (Literal)read_number(input, -last, last, "a literal");
}

// Makes a clause of the literals since the last one.
static Clause close_clause(Clauses *clauses, Input *input)
{
    PUSH(input, clauses->ends, MAX_CLAUSES, clauses->literals.count);
    return clauses_get(clauses, clauses_count(clauses));
}

// A unit clause holds for the rest of the refutation, so that hints need not name it.
static void keep_if_unit(Clauses *clauses, Input *input, Clause clause)
{
    if (clause.size == 1)
        make_true(clauses, input, clause.literals[0]);
}

Clause clauses_read_axiom(Clauses *clauses, Input *input)
{
    do {
        const Literal literal = read_literal_or_zero(clauses, input);
        require(input, literal != 0, "0 is no literal");
        PUSH(input, clauses->literals, MAX_LITERALS, literal);
    } while (line_has_more(input));
    const Clause axiom = close_clause(clauses, input);
    keep_if_unit(clauses, input, axiom);
    return axiom;
}

// Makes true the one literal of a hinted clause that is not false. Returns whether there is none.
static bool follow_hint(Clauses *clauses, Input *input, uint32_t hint)
{
    const Clause clause = clauses_get(clauses, hint);
    spend_steps(input, clause.size);
    Literal left = 0;
    for (uint32_t i = 0; i < clause.size; i++) {
        if (value_of(clauses, clause.literals[i]) >= 0) {
            if (left != 0)
                reject(input, "clause %u has two literals that are not false", hint);
            left = clause.literals[i];
        }
    }
    if (left == 0 || value_of(clauses, left) == 0)
        PUSH(input, clauses->used, MAX_CLAUSES, hint);
    if (left != 0)
        make_true(clauses, input, left);
    return left == 0;
}

Clause clauses_read_lemma(Clauses *clauses, Input *input)
{
    const uint32_t unit_count = clauses->trail.count;
    bool conflict = false;
    for (Literal literal; (literal = read_literal_or_zero(clauses, input)) != 0;) {
        PUSH(input, clauses->literals, MAX_LITERALS, literal);
        conflict |= value_of(clauses, literal) > 0;
        make_true(clauses, input, -literal);
    }
    clauses->used.count = 0;
    while (line_has_more(input)) {
        const uint32_t hint = (uint32_t)read_number(input, 1, clauses_count(clauses), "a hint");
        conflict = conflict || follow_hint(clauses, input, hint);
    }
    require(input, conflict, "the hints lead to no conflict");
    undo(clauses, unit_count);
    const Clause lemma = close_clause(clauses, input);
    keep_if_unit(clauses, input, lemma);
    return lemma;
}
