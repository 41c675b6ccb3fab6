// Times the bidirectional solver against the compact forward search, on the grids given:
//
//     bench_sokoban_solver inputs/sokoban/record.txt
//
// The two take turns, and each is credited with its fastest run, in CPU time.
#include "sokoban/model/solve.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { RUNS = 25 };

static double cpu_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// With no solver, runs the forward search. Lowers `*fastest` if this run beats it.
static GmStatus time_count(GmSokobanSolver *solver, const GmSokobanGrid *grid, uint32_t *moves,
                           double *fastest, GmError *error)
{
    const double start = cpu_milliseconds();
    const GmStatus status = solver ? gm_sokoban_solve(solver, grid, moves, NULL, error)
                                   : gm_sokoban_recount(grid, moves, error);
    const double elapsed = cpu_milliseconds() - start;
    if (elapsed < *fastest)
        *fastest = elapsed;
    return status;
}

static GmStatus compare(GmSokobanSolver *solver, const char *path, GmError *error)
{
    FILE *stream = fopen(path, "r");
    if (!stream)
        return gm_fail(error, GM_BAD_INPUT, "cannot open %s", path);
    GmSokobanGrid grid;
    GmStatus status = gm_sokoban_grid_read(stream, path, &grid, error);
    fclose(stream);

    uint32_t moves = 0;
    uint32_t forward_moves = 0;
    double fastest = INFINITY;
    double forward_fastest = INFINITY;
    for (uint32_t run = 0; run < RUNS && status == GM_OK; run++) {
        status = time_count(solver, &grid, &moves, &fastest, error);
        if (status == GM_OK)
            status = time_count(NULL, &grid, &forward_moves, &forward_fastest, error);
    }
    if (status != GM_OK)
        return status;
    if (moves != forward_moves)
        return gm_fail(error, GM_BAD_INPUT, "%s: the two counts differ", path);
    if (moves == GM_SOKOBAN_UNSOLVABLE)
        printf("%s: unsolvable", path);
    else
        printf("%s: %" PRIu32 " moves", path, moves);
    printf(", forward %.2f ms, bidirectional %.2f ms, ratio %.1f\n", forward_fastest, fastest,
           forward_fastest / fastest);
    return GM_OK;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs("usage: bench_sokoban_solver GRID...\n", stderr);
        return 2;
    }
    GmError error;
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    GmStatus status = solver ? GM_OK : gm_fail_memory(&error);
    for (int i = 1; i < argc && status == GM_OK; i++)
        status = compare(solver, argv[i], &error);
    gm_sokoban_solver_free(solver);
    if (status != GM_OK)
        fprintf(stderr, "%s\n", error.message);
    return status == GM_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
