// The project's clause learner beside CaDiCaL, on the questions that the Azul solver really asks.
//
//     bench_sat_versus < BOARD
//
// The board is solved at effort 1. The linker routes each call to the clause learner through here,
// and CaDiCaL gets the same clauses and assumptions, keeping what it learns for just as long. It
// also gets the cycles that the learner had to look for. Only questions that the clause learner
// decides are timed. CaDiCaL may give one up, but only after PATIENCE times as long.
#include "sat/cadical.h"
#include "sat/cdcl.h"

#include <gridmill/azul_search.h>

#include <stdlib.h>
#include <time.h>

static const double PATIENCE = 20;
static const double LEAST_SECONDS = 0.05;

typedef struct {
    size_t decided;
    double seconds;
} Tally;

static Tally ours, theirs;

static struct {
    GmCadical solver;
    GmMeter meter;
    uint32_t words_taken;
    double deadline;
} shadow;

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static bool is_overdue(void *context)
{
    (void)context;
    return cpu_seconds() > shadow.deadline;
}

static void take_new_clauses(const GmFormula *formula)
{
    GmFormula news = *formula;
    news.words.items += shadow.words_taken;
    news.words.count -= shadow.words_taken;
    shadow.words_taken = formula->words.count;
    gm_cadical_take(&shadow.solver, &news);
}

#define TIMED(tally, statement)                   \
    do {                                          \
        const double start = cpu_seconds();       \
        statement;                                \
        (tally).seconds += cpu_seconds() - start; \
    } while (0)

__typeof__(gm_cdcl_init) __real_gm_cdcl_init, __wrap_gm_cdcl_init;
__typeof__(gm_cdcl_update) __real_gm_cdcl_update, __wrap_gm_cdcl_update;
__typeof__(gm_cdcl_grant) __real_gm_cdcl_grant, __wrap_gm_cdcl_grant;
__typeof__(gm_cdcl_solve) __real_gm_cdcl_solve, __wrap_gm_cdcl_solve;

bool __wrap_gm_cdcl_init(GmCdcl *cdcl, const GmFormula *formula)
{
    if (shadow.solver.solver)
        gm_cadical_close(&shadow.solver);
    shadow.words_taken = 0;
    TIMED(theirs, gm_cadical_open(&shadow.solver, &shadow.meter, UINT64_MAX));
    TIMED(theirs, take_new_clauses(formula));
    bool ready;
    TIMED(ours, ready = __real_gm_cdcl_init(cdcl, formula));
    return ready;
}

void __wrap_gm_cdcl_update(GmCdcl *cdcl)
{
    TIMED(ours, __real_gm_cdcl_update(cdcl));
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
    shadow.meter = (GmMeter){.stop = &stop};
    const GmAnswer answer = gm_cadical_solve(&shadow.solver, -1);
    shadow.meter = (GmMeter){0};
    return answer;
}

GmAnswer __wrap_gm_cdcl_solve(GmCdcl *cdcl, const GmList *assumptions, uint64_t deadline)
{
    Tally question = {0};
    GmAnswer answer;
    TIMED(question, answer = __real_gm_cdcl_solve(cdcl, assumptions, deadline));
    if (answer == GM_UNDECIDED)
        return answer;
    ours.decided++;
    ours.seconds += question.seconds;

    GmAnswer other;
    TIMED(theirs, take_new_clauses(cdcl->formula));
    TIMED(theirs, other = ask_cadical(assumptions, LEAST_SECONDS + PATIENCE * question.seconds));
    theirs.decided += other != GM_UNDECIDED;
    if (other != GM_UNDECIDED && other != answer) {
        fputs("the two solvers disagree\n", stderr);
        exit(EXIT_FAILURE);
    }
    return answer;
}

int main(void)
{
    GmAzulBoard board;
    GmAzulSolution solution;
    GmError error;
    if (gm_azul_board_read(stdin, "stdin", &board, &error) != GM_OK ||
        gm_azul_solve(&board, 1, 1, NULL, &solution, &error) != GM_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    printf("%-18s%10s%10s\n", "solver", "decided", "CPU s");
    printf("%-18s%10zu%10.2f\n", "clause learner", ours.decided, ours.seconds);
    printf("%-18s%10zu%10.2f\n", "CaDiCaL", theirs.decided, theirs.seconds);
    gm_azul_solution_free(&solution);
    gm_azul_board_free(&board);
    return EXIT_SUCCESS;
}
