#include "engine/search.h"

#include "engine/forecast.h"
#include "os/clock.h"

#include <stdlib.h>
#include <string.h>

Search *search_new(SearchContext *context, const Subject *subject)
{
    Search *search = malloc(sizeof *search);
    void *state = search ? context->kind->create(subject->data, context->settings.seed) : NULL;
    if (!state) {
        free(search);
        return NULL;
    }
    *search = (Search){.subject = *subject, .context = context, .state = state};
    pthread_mutex_init(&search->mutex, NULL);
    return search;
}

void search_free(Search *search)
{
    for (Use *use = search->uses, *next; use; use = next) {
        next = use->next;
        free(use);
    }
    search->context->kind->destroy(search->state);
    free(search->given.record);
    free(search->kept.record);
    gm_buffer_free(&search->marks);
    pthread_mutex_destroy(&search->mutex);
    free(search);
}

// ---- Where it stands ----

bool search_is_finished(const Search *search)
{
    return search->has_result && search->context->kind->finished(search->state);
}

bool search_is_wanted(const Search *search)
{
    const Use *use = search->uses;
    while (search->context->settings.stops_at_target && use && use->goal->is_reached)
        use = use->next;
    return use != NULL;
}

static uint32_t last_round(const Search *search)
{
    const uint32_t effort = search->subject.opening_only ? 0 : search->context->settings.effort;
    return effort == EFFORT_OPEN ? MAX_EFFORT : effort;
}

uint32_t search_step_limit(const Search *search)
{
    return search->context->kind->steps(last_round(search));
}

uint64_t search_seed_of_round(const Search *search, uint32_t round)
{
    const SearchContext *context = search->context;
    return round >= context->kind->first_seeded_round ? context->settings.seed : 0;
}

void search_move_to(Search *search, uint32_t step)
{
    uint32_t round = 0;
    for (uint32_t beyond = MAX_EFFORT + 1; round < beyond;) {
        const uint32_t middle = round + (beyond - round) / 2;
        if (search->context->kind->steps(middle) <= step)
            round = middle + 1;
        else
            beyond = middle;
    }
    search->step = step;
    search->round = round;
}

static int64_t best_score(const Search *search)
{
    int64_t score = search->has_result ? search->context->kind->standing(search->state).score : -1;
    if (search->given.record && search->given.score > score)
        score = search->given.score;
    return search->kept.record && search->kept.score > score ? search->kept.score : score;
}

static SearchView view_of(const Search *search)
{
    const bool finished = search_is_finished(search);
    const bool is_over = finished || !search_is_wanted(search);
    const bool open_ended = search->context->settings.effort == EFFORT_OPEN;
    const Forecast forecast = is_over
                                  ? (Forecast){.done = 1}
                                  : forecast_at(search->context->kind, search->state,
                                                last_round(search), search->round, search->step);
    SearchView view = {
        .has_result = search->has_result,
        .finished = finished,
        .complete =
            is_over || (open_ended ? search->round > 0 : search->step >= search_step_limit(search)),
        .seconds = (double)search->microseconds / 1e6,
        .rounds = search->round > 0 ? search->round - 1 : 0,
        .share_done = forecast.done,
        .share_found = search->share_found,
        .jobs_run = search->jobs_run,
    };
    if (search->jobs)
        view.job_share = forecast.in_step / search->job_count;
    if (search->has_result)
        view.standing =
            (GmStanding){best_score(search), search->context->kind->standing(search->state).bound};
    return view;
}

static void update_goal(const Use *use, GmScoring scoring, const SearchView *before,
                        const SearchView *now)
{
    Goal *goal = use->goal;
    const int64_t score = goal->standing.score;
    standing_add(&goal->standing, before->standing, -(int64_t)use->times, scoring);
    standing_add(&goal->standing, now->standing, (int64_t)use->times, scoring);
    if (scoring == GM_SCORES_ADD_UP && now->has_result && !before->has_result)
        goal->missing -= use->times;
    if (goal->standing.score > score && now->jobs_run > 0)
        goal->gained_at = clock_wall();
    goal_check_target(goal);
}

void search_show(Search *search)
{
    SearchContext *context = search->context;
    const SearchView view = view_of(search);
    pthread_mutex_lock(&context->mutex);
    for (const Use *use = search->uses; use; use = use->next)
        update_goal(use, context->kind->scoring, &search->view, &view);
    search->view = view;
    pthread_mutex_unlock(&context->mutex);
}

SearchView search_view(Search *search)
{
    pthread_mutex_lock(&search->context->mutex);
    const SearchView view = search->view;
    pthread_mutex_unlock(&search->context->mutex);
    return view;
}

bool search_is_usable(Search *search)
{
    const SearchView view = search_view(search);
    return view.has_result &&
           (view.complete || search->is_ours || search->context->settings.takes_any_result);
}

void search_add_mark(Search *search, const Record *state)
{
    const Mark mark = {state->round, state->step, (double)state->microseconds / 1e6,
                       state->standing};
    pthread_mutex_lock(&search->context->mutex);
    const Mark *marks = (const Mark *)search->marks.data;
    size_t count = search->marks.size / sizeof mark;
    while (count > 0 && (marks[count - 1].step >= mark.step ||
                         !round_is_milestone(marks[count - 1].round, mark.round)))
        count--;
    search->marks.size = count * sizeof mark;
    gm_buffer_append(&search->marks, &mark, sizeof mark);
    search_note(search, search->marks.failed ? GM_NO_MEMORY : GM_OK);
    pthread_mutex_unlock(&search->context->mutex);
}

bool search_note(Search *search, GmStatus status)
{
    for (const Use *use = search->uses; use && status == GM_NO_MEMORY; use = use->next)
        use->goal->lacked_memory = true;
    return status == GM_OK;
}

// ---- Its records ----

Record search_blank_record(const Search *search, RecordKind kind)
{
    Record record = {.subject = search->subject.key, .kind = kind};
    if (kind != RECORD_GIVEN && kind != RECORD_KEPT) {
        record.revision = search->context->settings.revision;
        record.seed = search_seed_of_round(search, search->round);
        record.round = search->round;
        record.step = search->step;
    }
    return record;
}

bool search_journal(Search *search, const Record *record)
{
    Journal *journal = search->context->journal;
    return search_note(search, !journal || journal_append(journal, record) ? GM_OK : GM_NO_MEMORY);
}

bool search_journal_state(Search *search, Record *record)
{
    const SearchContext *context = search->context;
    record->standing = context->kind->standing(search->state);
    if (!context->journal)
        return true;
    GmBuffer text = {0};
    context->kind->save(search->state, &text);
    Record whole = *record;
    whole.payload = gm_buffer_text(&text);
    const bool stored =
        search_note(search, text.failed ? GM_NO_MEMORY : GM_OK) && search_journal(search, &whole);
    gm_buffer_free(&text);
    return stored;
}

// ---- Answers from elsewhere ----

bool candidate_improve(Candidate *candidate, const char *record, int64_t score)
{
    // Ties go as in the journal, and so never by which file came first.
    if (candidate->record && (score != candidate->score ? score < candidate->score
                                                        : strcmp(record, candidate->record) <= 0))
        return true;
    char *copy = strdup(record);
    if (copy) {
        free(candidate->record);
        *candidate = (Candidate){copy, score};
    }
    return copy != NULL;
}

GmStatus search_propose(Search *search, RecordKind kind, const char *record, int64_t score,
                        GmError *error)
{
    Record entry = {
        .subject = search->subject.key, .kind = kind, .standing.score = score, .payload = record};
    pthread_mutex_lock(&search->mutex);
    const bool is_news =
        !search->has_result || score > search->context->kind->standing(search->state).score;
    const bool taken =
        !is_news ||
        (candidate_improve(kind == RECORD_GIVEN ? &search->given : &search->kept, record, score) &&
         search_journal(search, &entry));
    search_show(search);
    pthread_mutex_unlock(&search->mutex);
    return taken ? GM_OK : gm_fail_memory(error);
}

int64_t search_best_score(Search *search)
{
    pthread_mutex_lock(&search->mutex);
    const int64_t score = best_score(search);
    pthread_mutex_unlock(&search->mutex);
    return score;
}

void *search_copy_state(const Search *search)
{
    const SearchContext *context = search->context;
    void *copy = context->kind->create(search->subject.data, context->settings.seed);
    if (!copy || !search->has_result)
        return copy;
    GmBuffer text = {0};
    GmError ignored;
    context->kind->save(search->state, &text);
    if (text.failed || context->kind->fold(copy, gm_buffer_text(&text), &ignored) != GM_OK) {
        context->kind->destroy(copy);
        copy = NULL;
    }
    gm_buffer_free(&text);
    return copy;
}

static bool is_better(const Search *search, const void *state, const Candidate *candidate)
{
    return candidate->record && candidate->score > search->context->kind->standing(state).score;
}

// A record that fails its check here is passed over; the search itself will say so.
static GmStatus look_at_copy(const Search *search, Look *look, void *context, GmError *error)
{
    const GmSearchKind *kind = search->context->kind;
    void *copy = search_copy_state(search);
    bool has_memory = copy != NULL;
    for (uint32_t i = 0; has_memory && search->jobs && i < search->job_count; i++) {
        const char *record = search->jobs[i].record;
        has_memory = !record || kind->fold(copy, record, error) != GM_NO_MEMORY;
    }
    if (has_memory && is_better(search, copy, &search->given))
        has_memory = kind->offer(copy, search->given.record, error) != GM_NO_MEMORY;
    const bool is_kept = has_memory && is_better(search, copy, &search->kept);
    if (is_kept)
        has_memory = kind->offer(copy, search->kept.record, error) != GM_NO_MEMORY;
    if (has_memory)
        look(copy, is_kept, context);
    if (copy)
        kind->destroy(copy);
    return has_memory ? GM_OK : gm_fail_memory(error);
}

GmStatus search_look(Search *search, Look *look, void *context, GmError *error)
{
    GmStatus status = GM_OK;
    pthread_mutex_lock(&search->mutex);
    if ((search->jobs && search->jobs_ended > 0) ||
        is_better(search, search->state, &search->given) ||
        is_better(search, search->state, &search->kept))
        status = look_at_copy(search, look, context, error);
    else
        look(search->state, false, context);
    pthread_mutex_unlock(&search->mutex);
    return status;
}
