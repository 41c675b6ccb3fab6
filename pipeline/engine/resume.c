#include "engine/resume.h"

#include "os/console.h"

#include <assert.h>
#include <inttypes.h>

typedef GmStatus Take(void *state, const char *record, GmError *error);

static GmStanding standing_of(const Search *search)
{
    return search->context->kind->standing(search->state);
}

static bool has_bound(const Search *search)
{
    return search->has_result && search->context->kind->scoring == GM_SCORES_ADD_UP;
}

// A bound never rises, unless an answer has refuted it.
static GmStatus take(Search *search, Take *how, const char *record, bool *refuted, GmError *error)
{
    const int64_t bound = has_bound(search) ? standing_of(search).bound : INT64_MAX;
    const GmStatus status = how(search->state, record, error);
    search->has_result |= search_note(search, status);
    if (has_bound(search)) {
        assert(standing_of(search).score <= standing_of(search).bound);
        *refuted |= standing_of(search).bound > bound;
    }
    return status;
}

static void warn_of_bad_record(const Search *search, const GmError *error)
{
    console_warning("%s: dropped a result that fails its check: %s", search->context->name,
                    error->message);
}

static void withdraw(Search *search, const Record *record)
{
    // It is not for this build's solver to judge the records of another for good.
    if (search->context->settings.keeps_revision)
        return;
    const KeyText key = key_text(key_of_text(record->payload));
    Record notice = *record;
    notice.kind = RECORD_VOID;
    notice.payload = key.text;
    search_journal(search, &notice);
}

GmStatus resume_fold(Search *search, const char *record, bool *refuted)
{
    GmError error;
    const GmStatus status = take(search, search->context->kind->fold, record, refuted, &error);
    if (status == GM_BAD_INPUT)
        warn_of_bad_record(search, &error);
    return status;
}

static bool is_believed(const Search *search, const Record *record)
{
    return record->revision == search->context->settings.revision;
}

// Whether a record lies on the path that this search takes.
static bool is_own(const Search *search, const Record *record)
{
    return record->kind <= RECORD_STATE && is_believed(search, record) &&
           record->seed == search_seed_of_round(search, record->round);
}

// Whether it is an own state that came after the one resumed, and so has failed its check.
static bool was_rejected(const Search *search, const Record *record)
{
    return is_own(search, record) && (!search->resumed || record > search->resumed);
}

bool resume_after_refutation(Search *search, bool refuted)
{
    GmError ignored;
    if (has_bound(search) && search->kept.record && search->kept.score > standing_of(search).bound)
        take(search, search->context->kind->offer, search->kept.record, &refuted, &ignored);
    if (!refuted)
        return false;

    const int64_t score = standing_of(search).score;
    console_warning("%s: a checked answer of %" PRId64 " beats a stored bound, which was therefore "
                    "wrong; the answer stays, and the bound is dropped and sought again",
                    search->context->name, score);
    Record answer = search_blank_record(search, RECORD_GIVEN);
    search_journal_state(search, &answer);
    for (size_t i = 0; i < search->records.count; i++) {
        const Record *record = &search->records.first[i];
        if (record == search->resumed ||
            (record->kind == RECORD_STATE && is_believed(search, record) &&
             record->standing.bound < score))
            withdraw(search, record);
    }
    search->records = (RecordSpan){0};
    search->resumed = NULL;

    // Once is enough: a solver that keeps contradicting itself must still come to an end.
    const bool starts_anew = !search->was_refuted;
    search->was_refuted = true;
    if (starts_anew)
        search_move_to(search, 0);
    return starts_anew;
}

// A state stands for all before it, so only the last good one is folded.
static void fold_latest_state(Search *search)
{
    const RecordSpan records = search->records;
    for (size_t i = records.count; i-- > 0 && !search->resumed;) {
        const Record *record = &records.first[i];
        bool refuted = false;
        if (record->kind != RECORD_STATE || !is_own(search, record))
            continue;
        const GmStatus status = resume_fold(search, record->payload, &refuted);
        if (status == GM_BAD_INPUT)
            withdraw(search, record);
        else if (status == GM_OK)
            search->resumed = record;
    }
    if (!search->resumed)
        return;
    for (const Record *record = records.first; record <= search->resumed; record++)
        if (record->kind != RECORD_JOB && is_own(search, record))
            search_add_mark(search, record);
    search->microseconds = search->resumed->microseconds;
    search_move_to(search, search->resumed->step + 1);
}

// A job's record claims no score, so it has to be read. The search's own wait for their turn.
static bool may_be_better(const Search *search, const Record *record)
{
    if (record->kind == RECORD_JOB)
        return !is_own(search, record);
    return (record->kind == RECORD_STATE || record->kind == RECORD_GIVEN) &&
           (!search->has_result || record->standing.score > standing_of(search).score);
}

void resume_answers(Search *search)
{
    const SearchContext *context = search->context;
    if (context->journal)
        search->records = record_set_find(&context->journal->earlier.set, search->subject.key);
    search->is_resumed = true;
    fold_latest_state(search);

    bool refuted = false;
    for (size_t i = search->records.count; i-- > 0 && context->kind->offer;) {
        const Record *record = &search->records.first[i];
        GmError ignored;
        if (record->kind == RECORD_KEPT &&
            !candidate_improve(&search->kept, record->payload, record->standing.score))
            search_note(search, GM_NO_MEMORY);
        else if (may_be_better(search, record))
            take(search, context->kind->offer, record->payload, &refuted, &ignored);
    }
    resume_after_refutation(search, refuted);
}

void resume_bounds(Search *search)
{
    const GmSearchKind *kind = search->context->kind;
    bool refuted = false;
    GmError error;
    if (search->given.record)
        take(search, kind->offer, search->given.record, &refuted, &error);
    for (size_t i = 0; i < search->records.count && kind->join && has_bound(search); i++) {
        const Record *record = &search->records.first[i];
        if (record->kind != RECORD_STATE || !is_believed(search, record) ||
            was_rejected(search, record) || record->standing.bound >= standing_of(search).bound)
            continue;
        // Left to the refutation if there is one, and else a contradiction of its own.
        if (record->standing.bound < standing_of(search).score && refuted)
            continue;
        if (take(search, kind->join, record->payload, &refuted, &error) == GM_BAD_INPUT) {
            warn_of_bad_record(search, &error);
            withdraw(search, record);
        }
    }
    resume_after_refutation(search, refuted);
}

void resume_jobs(Search *search)
{
    // They are tried on a copy, because a job that must be redone needs the state as it is now.
    const GmSearchKind *kind = search->context->kind;
    void *copy = NULL;
    Record wanted = search_blank_record(search, RECORD_JOB);
    for (Job *job = search->jobs; job < search->jobs + search->job_count; job++) {
        wanted.job = job->index;
        const Record *found = record_span_find(search->records, &wanted);
        if (!found)
            continue;
        GmError error;
        copy = copy ? copy : search_copy_state(search);
        const GmStatus status = copy ? kind->fold(copy, found->payload, &error) : GM_NO_MEMORY;
        if (status == GM_BAD_INPUT) {
            warn_of_bad_record(search, &error);
            withdraw(search, found);
        } else if (status == GM_OK) {
            job->record = found->payload;
            job->microseconds = found->microseconds;
        }
    }
    if (copy)
        kind->destroy(copy);
}

void resume_leftovers(Search *search)
{
    for (size_t i = 0; i < search->records.count; i++) {
        const Record *record = &search->records.first[i];
        bool refuted = false;
        GmError ignored;
        if (record->kind == RECORD_JOB && is_own(search, record) && record->step == search->step)
            take(search, search->context->kind->fold, record->payload, &refuted, &ignored);
    }
}
