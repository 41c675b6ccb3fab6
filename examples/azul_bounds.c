// Reads an Azul board from standard input, searches each of its components on one thread, and
// prints the score found and the bound that no order can beat.

#include <gridmill/azul_search.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { SEED = 1, EFFORT = 0 };

// Every job of a step runs before any is folded, so the jobs could run on threads of your own.
static GmStatus take_step(GmAzulSearch *search, uint32_t step, GmError *error)
{
    const uint32_t jobs = gm_azul_search_jobs(search, step);
    if (jobs == 0)
        return GM_OK;
    GmBuffer *records = calloc(jobs, sizeof *records);
    if (!records)
        return gm_fail_memory(error);

    GmStatus status = GM_OK;
    for (uint32_t job = 0; status == GM_OK && job < jobs; job++)
        status = gm_azul_search_run(search, step, job, NULL, &records[job], error);
    for (uint32_t job = 0; status == GM_OK && job < jobs; job++)
        status = gm_azul_search_fold(search, gm_buffer_text(&records[job]), error);

    for (uint32_t job = 0; job < jobs; job++)
        gm_buffer_free(&records[job]);
    free(records);
    return status;
}

static GmStatus add_shape(GmAzulShape shape, int64_t *score, int64_t *bound, GmError *error)
{
    GmAzulSearch *search = gm_azul_search_new(shape, SEED);
    if (!search)
        return gm_fail_memory(error);

    GmStatus status = GM_OK;
    const uint32_t steps = gm_azul_steps(EFFORT);
    for (uint32_t step = 0; status == GM_OK && step < steps; step++)
        if (!gm_azul_search_finished(search))
            status = take_step(search, step, error);
    if (status == GM_OK) {
        *score += gm_azul_search_score(search);
        *bound += gm_azul_search_bound(search);
    }
    gm_azul_search_free(search);
    return status;
}

static GmStatus print_bounds(const GmAzulBoard *board, GmError *error)
{
    GmAzulSplit split;
    GmStatus status = gm_azul_split(board, &split, error);
    if (status != GM_OK)
        return status;

    int64_t score = 0;
    int64_t bound = 0;
    for (size_t i = 0; status == GM_OK && i < split.count; i++)
        status = add_shape(split.components[i].shape, &score, &bound, error);
    if (status == GM_OK)
        printf("score %" PRId64 ", bound %" PRId64 "\n", score, bound);
    gm_azul_split_free(&split);
    return status;
}

int main(void)
{
    GmAzulBoard board;
    GmError error;
    GmStatus status = gm_azul_board_read(stdin, "stdin", &board, &error);
    if (status == GM_OK) {
        status = print_bounds(&board, &error);
        gm_azul_board_free(&board);
    }
    if (status != GM_OK)
        fprintf(stderr, "%s\n", error.message);
    return status == GM_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
