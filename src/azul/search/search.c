// The public face of the solver. A search holds only what its records say, and each job builds what
// else it needs.
#include "azul/search/search.h"

#include "azul/bound/proof.h"
#include "azul/model/plain.h"
#include "azul/search/state.h"
#include "azul/search/tiles.h"
#include "azul/search/work.h"

#include <stdlib.h>
#include <string.h>

// Raise this with any change that alters a record.
enum { REVISION = 18 };

struct GmAzulSearch {
    GmState state;
    uint32_t line_count;
    uint64_t seed; // of the shape and the caller's seed together
};

void gm_azul_revision(GmBuffer *name)
{
    gm_buffer_printf(name, "azul-%d", REVISION);
}

uint32_t gm_azul_steps(uint32_t effort)
{
    return gm_plan_steps(effort);
}

double gm_azul_expected_seconds(GmAzulShape shape)
{
    return gm_plan_expected_seconds(
        (GmProfile){.cell_count = (uint32_t)shape.count, .line_count = gm_plain_line_count(shape)});
}

GmAzulSearch *gm_azul_search_new(GmAzulShape shape, uint64_t seed)
{
    GmAzulSearch *search = malloc(sizeof *search);
    if (!search)
        return NULL;
    const uint32_t line_count = gm_plain_line_count(shape);
    *search = (GmAzulSearch){
        .state = gm_state_start(shape),
        .line_count = line_count,
        .seed = gm_random_mix(gm_random_mix(seed, shape.count), line_count),
    };
    return search;
}

void gm_azul_search_free(GmAzulSearch *search)
{
    if (search)
        gm_state_free(&search->state);
    free(search);
}

bool gm_azul_search_finished(const GmAzulSearch *search)
{
    return search->state.best.score == search->state.bound;
}

static GmProfile profile_of(const GmAzulSearch *search)
{
    const GmState *state = &search->state;
    return (GmProfile){
        .cell_count = (uint32_t)state->shape.count,
        .line_count = search->line_count,
        .gap = (uint32_t)gm_least((uint64_t)state->bound - (uint64_t)state->best.score,
                                  search->line_count),
        .has_proof = gm_proof_has_first_seat(state->proof),
    };
}

uint32_t gm_azul_search_jobs(const GmAzulSearch *search, uint32_t step)
{
    return gm_azul_search_finished(search) ? 0 : gm_plan_jobs(profile_of(search), step);
}

GmJobSize gm_azul_search_job_size(const GmAzulSearch *search, uint32_t step, uint32_t job)
{
    return gm_plan_size(profile_of(search), gm_plan_job(profile_of(search), step, job));
}

static void work_on_whole(GmSolver *solver, GmJob job, const char *saved, GmBuffer *record)
{
    GmOutcome outcome = {0};
    gm_work(solver, job, saved, &outcome);
    if (outcome.proof.failed)
        solver->meter.status = GM_NO_MEMORY;
    if (gm_meter_ok(&solver->meter))
        gm_record_write(record, solver->best, solver->graph.cell_count,
                        (GmClaim){solver->score, outcome.bound},
                        outcome.proof.size > 0 ? outcome.proof.data : NULL);
    gm_buffer_free(&outcome.proof);
}

GmStatus gm_azul_search_run(const GmAzulSearch *search, uint32_t step, uint32_t job,
                            const GmStop *stop, GmBuffer *record, GmError *error)
{
    const GmState *state = &search->state;
    // Round 0 is the same for every seed, so that runs with other seeds can reuse it.
    const uint64_t step_seed = gm_random_mix(step < gm_plan_steps(0) ? 0 : search->seed, step);
    GmSolver solver;
    if (gm_solver_init(&solver, state->shape, gm_random_mix(step_seed, job), stop)) {
        if (state->best.score != GM_NO_SCORE) {
            memcpy(solver.best, state->best.arrows, state->shape.count);
            solver.score = state->best.score;
            solver.bound = state->bound;
        }
        const GmAssignedJob assigned = gm_plan_job(profile_of(search), step, job);
        if (assigned.tiles.method == GM_NO_TILES)
            work_on_whole(&solver, assigned.whole, state->proof, record);
        else
            gm_work_on_tiles(&solver, assigned.tiles, step_seed, state->proof, record);
    }
    const GmStatus status = solver.meter.status;
    gm_solver_free(&solver);
    if (status == GM_NO_MEMORY)
        return gm_fail_memory(error);
    return status == GM_OK ? gm_buffer_status(record, error) : status;
}

GmStatus gm_azul_search_fold(GmAzulSearch *search, const char *record, GmError *error)
{
    return gm_state_fold(&search->state, record, error);
}

GmStatus gm_azul_search_join(GmAzulSearch *search, const char *record, GmError *error)
{
    return gm_state_join(&search->state, record, error);
}

GmStatus gm_azul_search_offer(GmAzulSearch *search, const char *record, GmError *error)
{
    return gm_state_offer(&search->state, record, error);
}

GmStatus gm_azul_search_offer_order(GmAzulSearch *search, const uint32_t *order, GmError *error)
{
    return gm_state_offer_order(&search->state, order, error);
}

void gm_azul_search_save(const GmAzulSearch *search, GmBuffer *record)
{
    const GmState *state = &search->state;
    if (state->best.score != GM_NO_SCORE)
        gm_record_write(record, state->best.arrows, (uint32_t)state->shape.count,
                        (GmClaim){state->best.score, state->bound}, state->proof);
}

GmStatus gm_azul_search_settle(GmAzulSearch *search, GmError *error)
{
    return gm_state_settle(&search->state, error);
}

int64_t gm_azul_search_score(const GmAzulSearch *search)
{
    return search->state.best.score;
}

int64_t gm_azul_search_bound(const GmAzulSearch *search)
{
    return search->state.bound;
}

const uint32_t *gm_azul_search_order(const GmAzulSearch *search)
{
    return search->state.best.cells;
}
