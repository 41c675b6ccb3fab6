#include "puzzles/azul/alone.h"

#include "engine/supervisor.h"
#include "report/progress.h"

#include <stdlib.h>

static const Solver SOLVER = AZUL_SOLVER;

// A supervisor shows progress, but would also write to the journal.
static void run_searches(Workload *workload)
{
    Batch *batch = workload->context.batch;
    const bool is_supervised = !workload->context.journal;
    Supervisor supervisor;
    if (is_supervised)
        supervisor_start(&supervisor, batch, &workload, 1, NULL, progress_show);
    workload_start(workload);
    batch_run(batch);
    if (is_supervised)
        supervisor_stop(&supervisor);
}

static GmStatus judge_outcome(const Batch *batch, const Goal *goal, GmError *error)
{
    if (goal->lacked_memory)
        return gm_fail_memory(error);
    if (goal->missing > 0)
        return gm_fail(error, GM_STOPPED, "stopped before every component had an order");
    return batch->failed ? gm_fail(error, GM_BAD_INPUT, "the search did not end well") : GM_OK;
}

GmStatus azul_search_alone(AzulWork *work, Journal *journal, const Settings *settings,
                           const Options *options, UseAnswer *use, GmError *error)
{
    Batch batch;
    batch_init(&batch, (uint32_t)options->jobs, options->time_limit, NULL);
    Workload workload;
    workload_init(&workload, &batch, &SOLVER, journal, settings, 0);
    Goal goal = {0};
    Search **searches = NULL;
    size_t count;
    AzulAnswer answer = {0};

    GmStatus status = solver_revision(&SOLVER, &workload.context.settings.revision, error);
    if (status == GM_OK)
        status = azul_work_start(work, &workload, &goal, &searches, &count, error);
    if (status == GM_OK) {
        workload_add_goal(&workload, &goal);
        batch_reserve_time(&batch, azul_answer_size(work).seconds);
        run_searches(&workload);
        status = judge_outcome(&batch, &goal, error);
    }
    if (status == GM_OK)
        status = azul_answer_make(work, searches, &answer, error);
    if (status == GM_OK)
        status = use(work, searches, &answer, options, error);
    azul_answer_free(&answer);
    free(searches);
    workload_free(&workload);
    batch_free(&batch);
    return status;
}
