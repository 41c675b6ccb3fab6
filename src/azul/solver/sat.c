#include "azul/solver/sat.h"

#include <ccadical.h>

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// CaDiCaL tells no one how much it has worked, but it asks for leave to go on at regular points
// of its search. These make the ticks about as long as those of other methods.
enum { TICKS_PER_QUESTION = 400, TICKS_PER_LITERAL = 6, TICKS_PER_SOLVER = 5000 };

static const struct {
    const char *name;
    int value;
} OPTIONS[] = {
    {"quiet", 1},      {"elim", 0}, // clauses keep coming, and would undo it
    {"lucky", 0},                   // these three would stray from the order that is being repaired
    {"rephase", 0},                 //
    {"forcephase", 1},              //
    {"profile", 0},                 // it reads the clock, in a system call, at each solve
};

// CaDiCaL's constructor writes to global tables.
static pthread_mutex_t construction_lock = PTHREAD_MUTEX_INITIALIZER;

static bool environment_names_cadical(void)
{
    for (char **entry = environ; entry && *entry; entry++)
        if (strncmp(*entry, "CADICAL", strlen("CADICAL")) == 0)
            return true;
    return false;
}

// The constructor takes options, and the name of a trace file, from the environment, and has no
// switch against that. So if there are any, it is shown no environment.
static CCaDiCaL *construct(void)
{
    pthread_mutex_lock(&construction_lock);
    char **const environment = environ;
    const bool hide = environment_names_cadical();
    if (hide)
        environ = NULL;
    CCaDiCaL *solver = ccadical_init();
    if (hide)
        environ = environment;
    pthread_mutex_unlock(&construction_lock);
    return solver;
}

static int must_give_up(void *context)
{
    GmSat *sat = context;
    return !gm_meter_tick(sat->meter, TICKS_PER_QUESTION) || sat->meter->ticks >= sat->deadline;
}

const char *gm_sat_version(void)
{
    return ccadical_signature();
}

void gm_sat_open(GmSat *sat, GmMeter *meter, uint64_t deadline)
{
    *sat = (GmSat){.solver = construct(), .meter = meter, .deadline = deadline};
    for (size_t i = 0; i < sizeof OPTIONS / sizeof *OPTIONS; i++)
        ccadical_set_option(sat->solver, OPTIONS[i].name, OPTIONS[i].value);
    ccadical_set_terminate(sat->solver, sat, must_give_up);
    gm_meter_tick(meter, TICKS_PER_SOLVER);
}

void gm_sat_close(GmSat *sat)
{
    ccadical_release(sat->solver);
    sat->solver = NULL;
}

int gm_sat_variable(GmSat *sat)
{
    return ++sat->variable_count;
}

void gm_sat_add(GmSat *sat, int literal)
{
    ccadical_add(sat->solver, literal);
    gm_meter_tick(sat->meter, TICKS_PER_LITERAL);
}

void gm_sat_clause(GmSat *sat, int first, int second, int third, int fourth)
{
    const int literals[] = {first, second, third, fourth};
    for (size_t i = 0; i < sizeof literals / sizeof *literals; i++)
        if (literals[i])
            gm_sat_add(sat, literals[i]);
    gm_sat_add(sat, 0);
}

void gm_sat_assume(GmSat *sat, int literal)
{
    ccadical_assume(sat->solver, literal);
    gm_meter_tick(sat->meter, TICKS_PER_LITERAL);
}

GmSatAnswer gm_sat_solve(GmSat *sat, int conflicts)
{
    enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };
    ccadical_limit(sat->solver, "conflicts", conflicts);
    const int answer = ccadical_solve(sat->solver);
    if (answer == SATISFIABLE)
        return GM_SAT_SATISFIED;
    return answer == UNSATISFIABLE ? GM_SAT_REFUTED : GM_SAT_UNKNOWN;
}

bool gm_sat_holds(const GmSat *sat, int literal)
{
    // Versions disagree on the value of a negative literal.
    return (ccadical_val(sat->solver, abs(literal)) > 0) == (literal > 0);
}

bool gm_sat_blames(const GmSat *sat, int literal)
{
    return ccadical_failed(sat->solver, literal) != 0;
}
