#include "engine/resume.h"

#include "os/console.h"
#include "store/migrate.h"

#include <assert.h>
#include <inttypes.h>

typedef GmStatus Take(void *state, const char *record, GmError *error);

static GmStanding standing_of(const Search *search)
{
    return search->workload->kind->standing(search->state);
}

static bool has_bound(const Search *search)
{
    return search->has_result && search->workload->kind->scoring == GM_SCORES_ADD_UP;
}

// A bound never rises, unless an answer has refuted it.
static GmStatus take(Search *search, Take *how, const char *record, bool *refuted, GmError *error)
{
    assert(how); // a kind without offer() gets no offers
    const int64_t bound = has_bound(search) ? standing_of(search).bound : INT64_MAX;
    const GmStatus status = how(search->state, record, error);
    search->has_result |= search_note(search, status);
    if (has_bound(search)) {
        assert(standing_of(search).score <= standing_of(search).bound);
        *refuted |= standing_of(search).bound > bound;
    }
    return status;
}

// Where one result is wrong, thousands may be.
static void warn_once(const Search *search, const char *reason)
{
    if (!atomic_exchange(&search->workload->has_warned, true))
        console_warning("%s: dropped a result that fails its check: %s; its work is done again, "
                        "as is that of any other such",
                        search->workload->name, reason);
}

static void withdraw(Search *search, const Record *record)
{
    const KeyText key = key_text(key_of_text(record->payload));
    Record notice = *record;
    notice.kind = RECORD_VOID;
    notice.payload = key.text;
    search_journal(search, &notice);
}

static GmStatus score_by(const Search *search, Take *how, const char *record, int64_t *score,
                         GmError *error)
{
    const GmSearchKind *kind = search->workload->kind;
    void *scratch = kind->create(search->subject.data, search->workload->settings.seed);
    if (!scratch)
        return gm_fail_memory(error);
    const GmStatus status = how(scratch, record, error);
    *score = status == GM_OK ? kind->standing(scratch).score : 0;
    kind->destroy(scratch);
    return status;
}

// Of competing searches, fold() believes a score and offer() checks it. Only one that would lead
// is worth the time.
static GmStatus check_leader(Search *search, const char *record, GmError *error)
{
    Workload *workload = search->workload;
    if (workload->kind->scoring != GM_BEST_SCORE_COUNTS || !workload->kind->offer)
        return GM_OK;
    pthread_mutex_lock(&workload->mutex);
    const int64_t best = search->uses->goal->standing.score;
    pthread_mutex_unlock(&workload->mutex);
    int64_t claimed = 0;
    int64_t checked = 0;
    GmStatus status = score_by(search, workload->kind->fold, record, &claimed, error);
    if (status != GM_OK || claimed < best)
        return status;
    status = score_by(search, workload->kind->offer, record, &checked, error);
    return status == GM_OK && checked != claimed
               ? gm_fail(error, GM_BAD_INPUT, "it claims %" PRId64 ", and scores %" PRId64, claimed,
                         checked)
               : status;
}

GmStatus resume_fold(Search *search, const char *record, bool *refuted)
{
    GmError error;
    GmStatus status = check_leader(search, record, &error);
    if (search_note(search, status))
        status = take(search, search->workload->kind->fold, record, refuted, &error);
    if (status == GM_BAD_INPUT)
        warn_once(search, error.message);
    return status;
}

// Whether a record lies on the path that this search takes.
static bool is_own(const Search *search, const Record *record)
{
    return record->kind <= RECORD_STATE && key_equal(record->subject, search->subject.key) &&
           record->revision == search->workload->settings.revision &&
           record->seed == search_seed_of_round(search, record->round);
}

// Whether it is an own state that came after the one resumed, and so has failed its check.
static bool was_rejected(const Search *search, const Record *record)
{
    return record->kind == RECORD_STATE && is_own(search, record) &&
           (!search->resumed || record > search->resumed);
}

static bool has_false_bound(const Search *search, const Record *record)
{
    return record->kind == RECORD_STATE && record->standing.bound <= search->false_bound;
}

// So that the best answer outlives the records that are withdrawn.
static void give_best_answer(Search *search)
{
    GmBuffer text = {0};
    search->workload->kind->save(search->state, &text);
    Record answer = search_blank_record(search, RECORD_GIVEN);
    answer.standing.score = standing_of(search).score;
    answer.payload = gm_buffer_text(&text);
    if (text.failed || !offer_improve(&search->given, answer.payload, answer.standing.score))
        search_note(search, GM_NO_MEMORY);
    else
        search_journal(search, &answer);
    gm_buffer_free(&text);
}

// Keeps the best answer, and resumes anew from the records whose bounds lie above the false one.
static void start_over(Search *search, int64_t false_bound, const char *reason)
{
    const Workload *workload = search->workload;
    warn_once(search, reason);
    give_best_answer(search);
    search->false_bound = false_bound > search->false_bound ? false_bound : search->false_bound;
    for (size_t i = 0; i < search->records.count; i++)
        if (has_false_bound(search, &search->records.first[i]))
            withdraw(search, &search->records.first[i]);

    void *blank = workload->kind->create(search->subject.data, workload->settings.seed);
    if (!search_note(search, blank ? GM_OK : GM_NO_MEMORY))
        return;
    workload->kind->destroy(search->state);
    search->state = blank;
    search->has_result = false;
    search->resumed = search->joined = NULL;
    search->microseconds = 0;
    search_move_to(search, 0);
    pthread_mutex_lock(&search->workload->mutex);
    gm_buffer_clear(&search->marks);
    pthread_mutex_unlock(&search->workload->mutex);
    resume_answers(search);
    resume_bounds(search);
}

bool resume_after_refutation(Search *search, bool refuted)
{
    GmError ignored;
    if (has_bound(search) && search->kept.record && search->kept.score > standing_of(search).bound)
        take(search, search->workload->kind->offer, search->kept.record, &refuted, &ignored);
    // Starting over takes a higher answer each time, and so comes to an end.
    if (!refuted || standing_of(search).score - 1 <= search->false_bound)
        return false;
    start_over(search, standing_of(search).score - 1, "a checked answer beats its bound");
    return true;
}

void resume_without_bound(Search *search, const char *reason)
{
    // The state that this run has journalled last is not among the records.
    GmBuffer text = {0};
    search->workload->kind->save(search->state, &text);
    const Mark *marks = (const Mark *)search->marks.data;
    const size_t count = search->marks.size / sizeof *marks;
    if (count > 0 && !text.failed) {
        search_move_to(search, marks[count - 1].step);
        Record latest = search_blank_record(search, RECORD_STATE);
        latest.payload = gm_buffer_text(&text);
        withdraw(search, &latest);
    }
    gm_buffer_free(&text);
    start_over(search, standing_of(search).bound, reason);
}

// A state stands for all before it, so only the last good one is folded.
static void fold_latest_state(Search *search)
{
    const RecordSpan records = search->records;
    for (size_t i = records.count; i-- > 0 && !search->resumed;) {
        const Record *record = &records.first[i];
        bool refuted = false;
        if (record->kind != RECORD_STATE || !is_own(search, record) ||
            has_false_bound(search, record))
            continue;
        const GmStatus status = resume_fold(search, record->payload, &refuted);
        if (status == GM_BAD_INPUT)
            withdraw(search, record);
        else if (status == GM_OK)
            search->resumed = record;
    }
    if (!search->resumed)
        return;
    for (size_t i = 0; i < records.count && &records.first[i] <= search->resumed; i++)
        if (records.first[i].kind != RECORD_JOB && is_own(search, &records.first[i]))
            search_add_mark(search, &records.first[i]);
    search->microseconds = search->resumed->microseconds;
    search_move_to(search, search->resumed->step + 1);
}

// A job's record claims no score, so it has to be read. The search's own wait for their turn.
static bool may_be_better(const Search *search, const Record *record)
{
    if (record->kind == RECORD_JOB)
        return !is_own(search, record);
    return record->kind != RECORD_MARK && record->kind != RECORD_VOID &&
           (!search->has_result || record->standing.score > standing_of(search).score);
}

static void keep(Search *search, const char *record)
{
    int64_t score = 0;
    GmError ignored;
    if (search_note(search,
                    score_by(search, search->workload->kind->offer, record, &score, &ignored)) &&
        !offer_improve(&search->kept, record, score))
        search_note(search, GM_NO_MEMORY);
}

void resume_answers(Search *search)
{
    const Workload *workload = search->workload;
    const RecordSet *all = workload->journal ? &workload->journal->earlier.set : &(RecordSet){0};
    search->records = search->subject.collects ? (RecordSpan){all->records, all->count}
                                               : record_set_find(all, search->subject.key);
    search->is_resumed = true;
    fold_latest_state(search);

    bool refuted = false;
    bool was_salvaged = false;
    for (size_t i = search->records.count; i-- > 0 && workload->kind->offer;) {
        const Record *record = &search->records.first[i];
        GmError ignored;
        if (record->kind == RECORD_KEPT && !search->subject.collects) {
            keep(search, record->payload);
        } else if (may_be_better(search, record) &&
                   take(search, workload->kind->offer, record->payload, &refuted, &ignored) ==
                       GM_OK) {
            was_salvaged |= was_rejected(search, record) && !has_false_bound(search, record);
        }
    }
    if (!resume_after_refutation(search, refuted) && was_salvaged)
        give_best_answer(search);
}

static bool may_lower_bound(const Search *search, const Record *record)
{
    return record->kind == RECORD_STATE && record->standing.bound < standing_of(search).bound &&
           !has_false_bound(search, record) && !was_rejected(search, record);
}

void resume_bounds(Search *search)
{
    const Workload *workload = search->workload;
    bool refuted = false;
    GmError error;
    if (search->given.record)
        take(search, workload->kind->offer, search->given.record, &refuted, &error);
    for (size_t i = search->records.count; i-- > 0 && workload->kind->join && has_bound(search);) {
        const Record *record = &search->records.first[i];
        const bool is_current = record->revision == workload->settings.revision;
        if (!may_lower_bound(search, record) || !(is_current || migrate_can_join(record->revision)))
            continue;
        const GmStatus status =
            take(search, workload->kind->join, record->payload, &refuted, &error);
        if (status == GM_OK && standing_of(search).bound == record->standing.bound)
            search->joined = record;
        // An earlier release stored some bounds without a proof, which was no fault of theirs.
        if (status == GM_BAD_INPUT && is_current) {
            warn_once(search, error.message);
            withdraw(search, record);
        }
    }
    resume_after_refutation(search, refuted);
}

void resume_jobs(Search *search)
{
    // They are tried on a copy, because a job that must be redone needs the state as it is now.
    const GmSearchKind *kind = search->workload->kind;
    void *copy = NULL;
    Record wanted = search_blank_record(search, RECORD_JOB);
    for (Job *job = search->jobs; job < search->jobs + search->job_count; job++) {
        wanted.job = job->index;
        const Record *found = record_span_find(search->records, &wanted);
        if (!found)
            continue;
        GmError error;
        copy = copy ? copy : search_copy_state(search, search->state);
        GmStatus status = copy ? check_leader(search, found->payload, &error) : GM_NO_MEMORY;
        if (status == GM_OK)
            status = kind->fold(copy, found->payload, &error);
        if (status == GM_OK && kind->standing(copy).bound <= search->false_bound)
            status = gm_fail(&error, GM_BAD_INPUT, "its bound is false");
        if (status == GM_BAD_INPUT) {
            warn_once(search, error.message);
            withdraw(search, found);
        } else if (status == GM_OK) {
            job->record = found->payload;
            job->microseconds = found->microseconds;
        }
    }
    if (copy)
        kind->destroy(copy);
}

// Steps without jobs may lie between the last state and the step that was cut short.
void resume_leftovers(Search *search)
{
    for (size_t i = 0; i < search->records.count && search->false_bound < 0; i++) {
        const Record *record = &search->records.first[i];
        bool refuted = false;
        if (record->kind != RECORD_JOB || !is_own(search, record) || record->step < search->step)
            continue;
        search->joined = NULL;
        if (resume_fold(search, record->payload, &refuted) == GM_BAD_INPUT)
            withdraw(search, record);
    }
}
