// The Azul search behind the interface that all puzzles share.
#include "azul/search/search.h"

static void *create(const void *shape, uint64_t seed)
{
    return gm_azul_search_new(*(const GmAzulShape *)shape, seed);
}

static void destroy(void *search)
{
    gm_azul_search_free(search);
}

static bool finished(const void *search)
{
    return gm_azul_search_finished(search);
}

static uint32_t jobs(const void *search, uint32_t step)
{
    return gm_azul_search_jobs(search, step);
}

static GmJobSize job_size(const void *search, uint32_t step, uint32_t job)
{
    return gm_azul_search_job_size(search, step, job);
}

static GmStatus run(const void *search, uint32_t step, uint32_t job, const GmStop *stop,
                    GmBuffer *record, GmError *error)
{
    return gm_azul_search_run(search, step, job, stop, record, error);
}

static GmStatus fold(void *search, const char *record, GmError *error)
{
    return gm_azul_search_fold(search, record, error);
}

static void save(const void *search, GmBuffer *record)
{
    gm_azul_search_save(search, record);
}

static GmStanding standing(const void *search)
{
    return (GmStanding){gm_azul_search_score(search), gm_azul_search_bound(search)};
}

static GmStatus offer(void *search, const char *record, GmError *error)
{
    return gm_azul_search_offer(search, record, error);
}

static GmStatus join(void *search, const char *record, GmError *error)
{
    return gm_azul_search_join(search, record, error);
}

static GmStatus settle(void *search, GmError *error)
{
    return gm_azul_search_settle(search, error);
}

const GmSearchKind *gm_azul_search_kind(void)
{
    static const GmSearchKind KIND = {
        .scoring = GM_SCORES_ADD_UP,
        .first_seeded_round = 1,
        .revision = gm_azul_revision,
        .steps = gm_azul_steps,
        .create = create,
        .destroy = destroy,
        .finished = finished,
        .jobs = jobs,
        .job_size = job_size,
        .run = run,
        .fold = fold,
        .save = save,
        .standing = standing,
        .offer = offer,
        .join = join,
        .settle = settle,
    };
    return &KIND;
}
