#include "sat/cadical.h"

#include <ccadical.h>

// CaDiCaL tells no one how much it has worked, but it asks for leave to go on at regular points
// of its search. These make the ticks about as long as those of other methods.
enum { TICKS_PER_QUESTION = 400, TICKS_PER_LITERAL = 6, TICKS_PER_SOLVER = 5000 };

static const struct {
    const char *name;
    int value;
} OPTIONS[] = {
    {"quiet", 1},      {"elim", 0}, // clauses keep coming, and would undo it
    {"lucky", 0},                   // these three would stray from the formula's home
    {"rephase", 0},                 //
    {"forcephase", 1},              //
    {"profile", 0},                 // it reads the clock, in a system call, at each solve
};

static int must_give_up(void *context)
{
    GmCadical *sat = context;
    gm_meter_tick(sat->meter, TICKS_PER_QUESTION);
    return !gm_cadical_may_go_on(sat);
}

void gm_cadical_open(GmCadical *sat, GmMeter *meter, uint64_t deadline)
{
    *sat = (GmCadical){.solver = ccadical_init(), .meter = meter, .deadline = deadline};
    for (size_t i = 0; i < sizeof OPTIONS / sizeof *OPTIONS; i++)
        ccadical_set_option(sat->solver, OPTIONS[i].name, OPTIONS[i].value);
    ccadical_set_terminate(sat->solver, sat, must_give_up);
    gm_meter_tick(meter, TICKS_PER_SOLVER);
}

void gm_cadical_close(GmCadical *sat)
{
    ccadical_release(sat->solver);
    sat->solver = NULL;
}

static int signed_literal(GmLiteral literal)
{
    const int variable = (int)(literal / 2);
    return gm_holds_at_home(literal) ? variable : -variable;
}

void gm_cadical_take(GmCadical *sat, GmFormula *formula)
{
    const uint32_t *words = formula->words.items;
    for (uint32_t at = 0; at < formula->words.count; at += 1 + words[at]) {
        for (uint32_t i = 1; i <= words[at]; i++)
            ccadical_add(sat->solver, signed_literal(words[at + i]));
        ccadical_add(sat->solver, 0);
        if (!gm_meter_tick(sat->meter, TICKS_PER_LITERAL * words[at]))
            break;
    }
    formula->words.count = 0;
}

void gm_cadical_assume(GmCadical *sat, GmLiteral literal)
{
    ccadical_assume(sat->solver, signed_literal(literal));
    gm_meter_tick(sat->meter, TICKS_PER_LITERAL);
}

GmAnswer gm_cadical_solve(GmCadical *sat, int conflicts)
{
    enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };
    ccadical_limit(sat->solver, "conflicts", conflicts);
    const int answer = ccadical_solve(sat->solver);
    if (answer == SATISFIABLE)
        return GM_SATISFIED;
    return answer == UNSATISFIABLE ? GM_REFUTED : GM_UNDECIDED;
}

bool gm_cadical_holds(const GmCadical *sat, GmLiteral literal)
{
    // Versions disagree on the value of a negative literal.
    return (ccadical_val(sat->solver, (int)(literal / 2)) > 0) == gm_holds_at_home(literal);
}

bool gm_cadical_blames(const GmCadical *sat, GmLiteral literal)
{
    return ccadical_failed(sat->solver, signed_literal(literal)) != 0;
}
