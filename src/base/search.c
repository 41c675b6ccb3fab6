// The loop of job.h, on one thread.
#include "base/step.h"

#include <string.h>

// Every job of a step starts from the same state, so none is folded until all have run.
// `records` gets those of the jobs that finished, each with its NUL.
static GmStatus run_jobs(const GmSearchKind *kind, const void *search, uint32_t step,
                         const GmStop *stop, GmBuffer *records, GmError *error)
{
    const uint32_t jobs = kind->jobs(search, step);
    GmBuffer record = {0};
    GmStatus status = GM_OK;
    for (uint32_t job = 0; job < jobs && status == GM_OK; job++) {
        gm_buffer_clear(&record);
        status = gm_stop_requested(stop) ? GM_STOPPED
                                         : kind->run(search, step, job, stop, &record, error);
        if (status == GM_OK)
            status = gm_buffer_status(&record, error);
        if (status == GM_OK) {
            gm_buffer_append(records, gm_buffer_text(&record), record.size + 1);
            status = gm_buffer_status(records, error);
        }
    }
    gm_buffer_free(&record);
    return status;
}

GmStatus gm_search_take_step(const GmSearchKind *kind, void *search, uint32_t step,
                             const GmStop *stop, GmError *error)
{
    GmBuffer records = {0};
    const GmStatus ran = run_jobs(kind, search, step, stop, &records, error);
    GmStatus folded = GM_OK;
    for (size_t at = 0; at < records.size && folded == GM_OK; at += strlen(records.data + at) + 1)
        folded = kind->fold(search, records.data + at, error);
    gm_buffer_free(&records);
    return folded == GM_OK ? ran : folded;
}

GmStatus gm_search_advance(const GmSearchKind *kind, void *search, uint32_t effort,
                           const GmStop *stop, GmError *error)
{
    const uint32_t steps = kind->steps(effort);
    GmStatus status = GM_OK;
    for (uint32_t step = 0; step < steps && status == GM_OK && !kind->finished(search); step++)
        status = gm_stop_requested(stop) ? GM_STOPPED
                                         : gm_search_take_step(kind, search, step, stop, error);
    return status;
}
