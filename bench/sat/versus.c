// The project's clause learner beside CaDiCaL, on the questions that the Azul solver really asks.
//
//     bench_sat_versus [PATIENCE] < BOARD
//
// The board is solved at effort 1. The linker routes each call to the clause learner through here,
// and CaDiCaL gets the same clauses and assumptions, keeping what it learns for just as long. Every
// question goes to both, and CaDiCaL has PATIENCE times the clause learner's budget, by default 1.
// It is also handed the cycles that the learner had to look for, and need not look for others.
#include "sat/cadical.h"
#include "sat/cdcl.h"

#include <gridmill/azul_search.h>

#include <math.h>
#include <stdlib.h>
#include <time.h>

typedef struct {
    size_t questions;
    size_t refuted;
    double our_seconds;
    double their_seconds;
} Tally;

static Tally tallies[2][2]; // by whether the clause learner decides, and whether CaDiCaL does
static Tally loading;       // of clauses, between the questions

// The clause learner's pace so far, which turns a budget of ticks into seconds.
static struct {
    uint64_t ticks;
    double seconds;
} pace;

static double patience = 1;

static struct {
    const GmCdcl *cdcl; // the clause learner that it follows
    GmCadical solver;
    GmMeter meter;
    uint32_t words_taken;
    double deadline;    // in CPU time
    double next_glance; // in wall time
} shadow;

static void fail(const char *message)
{
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double cpu_seconds(void)
{
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

// Reading the CPU time takes a system call, so it waits until the wall time allows it to be up.
static bool is_overdue(void *context)
{
    (void)context;
    shadow.meter.next_poll = 0; // many budgets are shorter than the usual time between polls
    const double now = seconds_on(CLOCK_MONOTONIC);
    if (now < shadow.next_glance)
        return false;
    const double left = shadow.deadline - cpu_seconds();
    shadow.next_glance = now + left;
    return left < 0;
}

static void take_new_clauses(const GmFormula *formula)
{
    GmFormula news = *formula;
    news.words.items += shadow.words_taken;
    news.words.count -= shadow.words_taken;
    shadow.words_taken = formula->words.count;
    gm_cadical_take(&shadow.solver, &news);
}

#define TIMED(seconds, statement)           \
    do {                                    \
        const double start = cpu_seconds(); \
        statement;                          \
        (seconds) += cpu_seconds() - start; \
    } while (0)

__typeof__(gm_cdcl_init) __wrap_gm_cdcl_init;
__typeof__(gm_cdcl_init_traced) __real_gm_cdcl_init_traced, __wrap_gm_cdcl_init_traced;
__typeof__(gm_cdcl_update) __real_gm_cdcl_update, __wrap_gm_cdcl_update;
__typeof__(gm_cdcl_grant) __real_gm_cdcl_grant, __wrap_gm_cdcl_grant;
__typeof__(gm_cdcl_solve) __real_gm_cdcl_solve, __wrap_gm_cdcl_solve;

bool __wrap_gm_cdcl_init_traced(GmCdcl *cdcl, const GmFormula *formula, GmTrace *trace)
{
    if (shadow.solver.solver)
        gm_cadical_close(&shadow.solver);
    shadow.cdcl = cdcl;
    shadow.words_taken = 0;
    TIMED(loading.their_seconds, gm_cadical_open(&shadow.solver, &shadow.meter, UINT64_MAX));
    TIMED(loading.their_seconds, take_new_clauses(formula));
    bool ready;
    TIMED(loading.our_seconds, ready = __real_gm_cdcl_init_traced(cdcl, formula, trace));
    return ready;
}

bool __wrap_gm_cdcl_init(GmCdcl *cdcl, const GmFormula *formula)
{
    return __wrap_gm_cdcl_init_traced(cdcl, formula, NULL);
}

void __wrap_gm_cdcl_update(GmCdcl *cdcl)
{
    TIMED(loading.our_seconds, __real_gm_cdcl_update(cdcl));
}

void __wrap_gm_cdcl_grant(GmCdcl *cdcl, GmLiteral literal)
{
    uint32_t words[] = {1, literal};
    gm_cadical_take(&shadow.solver, &(GmFormula){.words = {.items = words, .count = 2}});
    __real_gm_cdcl_grant(cdcl, literal);
}

static GmAnswer ask_cadical(const GmList *assumptions, double seconds)
{
    static const GmStop stop = {is_overdue, NULL};
    for (uint32_t i = 0; i < assumptions->count; i++)
        gm_cadical_assume(&shadow.solver, assumptions->items[i]);
    shadow.deadline = cpu_seconds() + seconds;
    shadow.next_glance = seconds_on(CLOCK_MONOTONIC) + seconds;
    shadow.meter = (GmMeter){.stop = &stop};
    const GmAnswer answer = gm_cadical_solve(&shadow.solver, -1);
    shadow.meter = (GmMeter){0};
    return answer;
}

GmAnswer __wrap_gm_cdcl_solve(GmCdcl *cdcl, const GmList *assumptions, uint64_t deadline)
{
    if (cdcl != shadow.cdcl)
        fail("two clause learners are at work at once");
    const GmMeter *meter = cdcl->formula->meter;
    const uint64_t first_tick = meter->ticks;
    if (first_tick >= deadline) // a question without a budget is none
        return __real_gm_cdcl_solve(cdcl, assumptions, deadline);

    double our_seconds = 0;
    GmAnswer ours;
    TIMED(our_seconds, ours = __real_gm_cdcl_solve(cdcl, assumptions, deadline));
    pace.ticks += meter->ticks - first_tick;
    pace.seconds += our_seconds;
    const double spare_ticks = fmax(0, (double)deadline - (double)meter->ticks);
    const double budget = our_seconds + spare_ticks * pace.seconds / (double)pace.ticks;

    double their_seconds = 0;
    GmAnswer theirs;
    TIMED(loading.their_seconds, take_new_clauses(cdcl->formula));
    TIMED(their_seconds, theirs = ask_cadical(assumptions, patience * budget));
    if (ours != GM_UNDECIDED && theirs != GM_UNDECIDED && ours != theirs)
        fail("the two solvers disagree");

    Tally *tally = &tallies[ours != GM_UNDECIDED][theirs != GM_UNDECIDED];
    tally->questions++;
    tally->refuted += ours == GM_REFUTED || theirs == GM_REFUTED;
    tally->our_seconds += our_seconds;
    tally->their_seconds += their_seconds;
    return ours;
}

static void print_row(const char *name, Tally tally)
{
    printf("%-18s%10zu%10zu%16.2f%16.2f\n", name, tally.questions, tally.refuted, tally.our_seconds,
           tally.their_seconds);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        patience = strtod(argv[1], NULL);
    if (argc > 2 || !(patience > 0))
        fail("usage: bench_sat_versus [PATIENCE] < BOARD");
    GmAzulBoard board;
    GmAzulSolution solution;
    GmError error;
    if (gm_azul_board_read(stdin, "stdin", &board, &error) != GM_OK ||
        gm_azul_solve(&board, 1, 1, NULL, &solution, &error) != GM_OK)
        fail(error.message);
    printf("%-18s%10s%10s%16s%16s\n", "decided by", "questions", "refuted", "learner, CPU s",
           "CaDiCaL, CPU s");
    print_row("both", tallies[true][true]);
    print_row("the learner alone", tallies[true][false]);
    print_row("CaDiCaL alone", tallies[false][true]);
    print_row("neither", tallies[false][false]);
    print_row("(loading clauses)", loading);
    gm_azul_solution_free(&solution);
    gm_azul_board_free(&board);
    return EXIT_SUCCESS;
}
