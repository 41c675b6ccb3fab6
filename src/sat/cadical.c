#include "sat/cadical.h"

#include "sat/guard.h"

#include <ccadical.h>

#include <pthread.h>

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

// CaDiCaL's constructor writes to global tables.
static pthread_mutex_t construction_lock = PTHREAD_MUTEX_INITIALIZER;

// What the build puts in the place of CaDiCaL's getenv(), so that no variable changes a result.
char *cadical_getenv(const char *name);
char *cadical_getenv(const char *name)
{
    (void)name;
    return NULL;
}

static int must_give_up(void *context)
{
    GmCadical *sat = context;
    gm_meter_tick(sat->meter, TICKS_PER_QUESTION);
    return !gm_cadical_may_go_on(sat);
}

// ---- Calls into CaDiCaL, any of which may run out of memory ----

typedef int Function(GmCadical *sat, int argument);

typedef struct {
    Function *function;
    GmCadical *sat;
    int value; // the argument, then the result
} Call;

static void make_call(void *context)
{
    Call *call = context;
    call->value = call->function(call->sat, call->value);
}

// CaDiCaL is not exception safe: a solver that ran out of memory cannot even be destroyed. It is
// abandoned, and from then on every call gives 0.
static int guarded(Function *function, GmCadical *sat, int argument)
{
    Call call = {function, sat, argument};
    if (sat->abandoned || !gm_guard(make_call, &call)) {
        sat->abandoned = true;
        sat->meter->status = GM_NO_MEMORY;
        return 0;
    }
    return call.value;
}

static int construct(GmCadical *sat, int unused)
{
    (void)unused;
    sat->solver = ccadical_init();
    for (size_t i = 0; i < sizeof OPTIONS / sizeof *OPTIONS; i++)
        ccadical_set_option(sat->solver, OPTIONS[i].name, OPTIONS[i].value);
    ccadical_set_terminate(sat->solver, sat, must_give_up);
    return 0;
}

static int add(GmCadical *sat, int literal)
{
    ccadical_add(sat->solver, literal);
    return 0;
}

static int assume(GmCadical *sat, int literal)
{
    ccadical_assume(sat->solver, literal);
    return 0;
}

static int solve(GmCadical *sat, int conflicts)
{
    ccadical_limit(sat->solver, "conflicts", conflicts);
    return ccadical_solve(sat->solver);
}

static int value(GmCadical *sat, int variable)
{
    return ccadical_val(sat->solver, variable);
}

static int failed(GmCadical *sat, int literal)
{
    return ccadical_failed(sat->solver, literal);
}

// ---- The interface ----

const char *gm_cadical_version(void)
{
    return "cadical-" CADICAL_VERSION;
}

void gm_cadical_open(GmCadical *sat, GmMeter *meter, uint64_t deadline)
{
    *sat = (GmCadical){.meter = meter, .deadline = deadline};
    pthread_mutex_lock(&construction_lock);
    guarded(construct, sat, 0);
    pthread_mutex_unlock(&construction_lock);
    gm_meter_tick(meter, TICKS_PER_SOLVER);
}

void gm_cadical_close(GmCadical *sat)
{
    if (!sat->abandoned)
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
            guarded(add, sat, signed_literal(words[at + i]));
        guarded(add, sat, 0);
        if (!gm_meter_tick(sat->meter, TICKS_PER_LITERAL * words[at]))
            break;
    }
    formula->words.count = 0;
}

void gm_cadical_assume(GmCadical *sat, GmLiteral literal)
{
    guarded(assume, sat, signed_literal(literal));
    gm_meter_tick(sat->meter, TICKS_PER_LITERAL);
}

GmAnswer gm_cadical_solve(GmCadical *sat, int conflicts)
{
    enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };
    const int answer = guarded(solve, sat, conflicts);
    if (answer == SATISFIABLE)
        return GM_SATISFIED;
    return answer == UNSATISFIABLE ? GM_REFUTED : GM_UNDECIDED;
}

bool gm_cadical_holds(GmCadical *sat, GmLiteral literal)
{
    // Versions disagree on the value of a negative literal.
    return (guarded(value, sat, (int)(literal / 2)) > 0) == gm_holds_at_home(literal);
}

bool gm_cadical_blames(GmCadical *sat, GmLiteral literal)
{
    return guarded(failed, sat, signed_literal(literal)) != 0;
}
