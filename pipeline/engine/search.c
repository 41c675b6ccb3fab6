#include "engine/search.h"

#include "os/clock.h"

#include <stdlib.h>
#include <string.h>

Search *search_new(Workload *workload, const Subject *subject)
{
    Search *search = malloc(sizeof *search);
    void *state = search ? workload->kind->create(subject->data, workload->settings.seed) : NULL;
    if (!state) {
        free(search);
        return NULL;
    }
    *search = (Search){*subject, workload, .state = state, .false_bound = -1};
    pthread_mutex_init(&search->mutex, NULL);
    return search;
}

void search_free(Search *search)
{
    for (Use *use = search->uses, *next; use; use = next) {
        next = use->next;
        free(use);
    }
    search->workload->kind->destroy(search->state);
    free(search->given.record);
    free(search->kept.record);
    free(search->proof);
    gm_buffer_free(&search->marks);
    pthread_mutex_destroy(&search->mutex);
    free(search);
}

// ---- Where it stands ----

void standing_add(GmStanding *group, GmStanding one, int64_t times, GmScoring scoring)
{
    if (scoring == GM_SCORES_ADD_UP) {
        group->score += one.score * times;
        group->bound += one.bound * times;
    } else if (one.score > group->score) {
        group->score = one.score;
    }
}

int64_t goal_bound(const Goal *goal)
{
    return goal->is_certified && goal->missing == 0 && goal->certified_bound < goal->standing.bound
               ? goal->certified_bound
               : goal->standing.bound;
}

bool search_is_finished(const Search *search)
{
    return search->has_result && search->workload->kind->finished(search->state);
}

bool search_is_wanted(const Search *search)
{
    const Use *use = search->uses;
    while (search->workload->settings.stops_at_target && use && use->goal->is_reached)
        use = use->next;
    return use != NULL;
}

uint32_t search_last_round(const Search *search)
{
    const uint32_t most = search->subject.ends_early ? search->subject.last_round : MAX_EFFORT;
    const uint32_t effort = search->workload->settings.effort;
    return effort < most ? effort : most;
}

uint64_t search_seed_of_round(const Search *search, uint32_t round)
{
    const Workload *workload = search->workload;
    return round >= workload->kind->first_seeded_round ? workload->settings.seed : 0;
}

void search_move_to(Search *search, uint32_t step)
{
    uint32_t round = 0;
    for (uint32_t beyond = MAX_EFFORT + 1; round < beyond;) {
        const uint32_t middle = round + (beyond - round) / 2;
        if (search->workload->kind->steps(middle) <= step)
            round = middle + 1;
        else
            beyond = middle;
    }
    search->step = step;
    search->round = round;
}

static const void *latest_state(const Search *search)
{
    return search->preview ? search->preview : search->state;
}

static GmStanding best_standing(const Search *search)
{
    GmStanding best = search->has_result ? search->workload->kind->standing(latest_state(search))
                                         : (GmStanding){.score = -1};
    if (search->given.record && search->given.score > best.score)
        best.score = search->given.score;
    if (search->kept.record && search->kept.score > best.score)
        best.score = search->kept.score;
    return best;
}

static SearchView view_of(const Search *search)
{
    const bool finished = search_is_finished(search);
    const bool is_over =
        finished || !search_is_wanted(search) || search->round > search_last_round(search);
    SearchView view = {
        .has_result = search->has_result,
        .finished = finished,
        .complete =
            is_over || (search->workload->settings.effort == EFFORT_OPEN && search->round > 0),
        .is_over = is_over,
        .standing = search->has_result ? best_standing(search) : (GmStanding){0},
        .rounds = search->round > 0 ? search->round - 1 : 0,
        .seconds = (double)search->microseconds / 1e6,
        .seconds_left = search->later_seconds,
    };
    for (uint32_t i = 0; search->jobs && i < search->job_count; i++) {
        const Job *job = &search->jobs[i];
        if (job->record)
            view.seconds += (double)job->microseconds / 1e6;
        else
            view.seconds_left += job->task.size.seconds;
    }
    return view;
}

static void update_goal(const Use *use, GmScoring scoring, const SearchView *before,
                        const SearchView *now, bool is_own_work)
{
    Goal *goal = use->goal;
    const GmStanding earlier = goal->standing;
    standing_add(&goal->standing, before->standing, -(int64_t)use->times, scoring);
    standing_add(&goal->standing, now->standing, (int64_t)use->times, scoring);
    if (scoring == GM_SCORES_ADD_UP && now->has_result != before->has_result)
        goal->missing = now->has_result ? goal->missing - use->times : goal->missing + use->times;
    if (is_own_work &&
        (goal->standing.score > earlier.score || goal->standing.bound < earlier.bound))
        goal->gained_at = clock_wall();
    // A verdict that a checked answer beats was not the checker's, and is sought again.
    goal->is_certified &= goal->missing > 0 || goal->certified_bound >= goal->standing.score;
    goal->is_reached = goal->marking.target > 0 && goal->missing == 0 &&
                       goal->standing.score >= goal->marking.target;
    goal->changes++;
}

void search_show(Search *search, bool is_own_work)
{
    Workload *workload = search->workload;
    SearchView view = view_of(search);
    pthread_mutex_lock(&workload->mutex);
    for (const Use *use = search->uses; use; use = use->next)
        update_goal(use, workload->kind->scoring, &search->view, &view, is_own_work);
    view.accepted = search->view.accepted && view.standing.score == search->view.standing.score;
    search->view = view;
    pthread_mutex_unlock(&workload->mutex);
}

SearchView search_view(Search *search)
{
    pthread_mutex_lock(&search->workload->mutex);
    const SearchView view = search->view;
    pthread_mutex_unlock(&search->workload->mutex);
    return view;
}

int64_t search_best_score(Search *search)
{
    pthread_mutex_lock(&search->mutex);
    const int64_t score = best_standing(search).score;
    pthread_mutex_unlock(&search->mutex);
    return score;
}

void search_accept(Search *search)
{
    pthread_mutex_lock(&search->workload->mutex);
    for (const Use *use = search->uses; use && !search->view.accepted; use = use->next)
        use->goal->checks++;
    search->view.accepted = true;
    pthread_mutex_unlock(&search->workload->mutex);
}

void search_add_mark(Search *search, const Record *state)
{
    const Mark mark = {state->round, state->step, (double)state->microseconds / 1e6,
                       state->standing};
    pthread_mutex_lock(&search->workload->mutex);
    const Mark *marks = (const Mark *)search->marks.data;
    size_t count = search->marks.size / sizeof mark;
    while (count > 0 && (marks[count - 1].step >= mark.step ||
                         !round_is_milestone(marks[count - 1].round, mark.round)))
        count--;
    search->marks.size = count * sizeof mark;
    gm_buffer_append(&search->marks, &mark, sizeof mark);
    search_note(search, search->marks.failed ? GM_NO_MEMORY : GM_OK);
    pthread_mutex_unlock(&search->workload->mutex);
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
        record.revision = search->workload->settings.revision;
        record.seed = search_seed_of_round(search, search->round);
        record.round = search->round;
        record.step = search->step;
    }
    return record;
}

bool search_journal(Search *search, const Record *record)
{
    Journal *journal = search->workload->journal;
    return search_note(search, !journal || journal_append(journal, record) ? GM_OK : GM_NO_MEMORY);
}

bool search_journal_state(Search *search, Record *record)
{
    const Workload *workload = search->workload;
    record->standing = workload->kind->standing(search->state);
    if (!workload->journal)
        return true;
    GmBuffer text = {0};
    workload->kind->save(search->state, &text);
    Record whole = *record;
    whole.payload = gm_buffer_text(&text);
    const bool stored =
        search_note(search, text.failed ? GM_NO_MEMORY : GM_OK) && search_journal(search, &whole);
    gm_buffer_free(&text);
    return stored;
}

// A stored record is taken as it stands, so that a proof made from it elsewhere serves here too.
int64_t search_claim(Search *search, GmBuffer *record)
{
    const GmSearchKind *kind = search->workload->kind;
    pthread_mutex_lock(&search->mutex);
    const int64_t bound = kind->standing(search->state).bound;
    if (search->joined)
        gm_buffer_puts(record, search->joined->payload);
    else
        kind->save(search->state, record);
    pthread_mutex_unlock(&search->mutex);
    return bound;
}

// ---- Answers from elsewhere, and from a step that is under way ----

bool offer_improve(Offer *offer, const char *record, int64_t score)
{
    // Ties go as in the journal, and so never by which file came first.
    if (offer->record &&
        (score != offer->score ? score < offer->score : strcmp(record, offer->record) <= 0))
        return true;
    char *copy = strdup(record);
    if (copy) {
        free(offer->record);
        *offer = (Offer){copy, score};
    }
    return copy != NULL;
}

GmStatus search_propose(Search *search, RecordKind kind, const char *record, int64_t score,
                        GmError *error)
{
    const GmSearchKind *rules = search->workload->kind;
    const Record entry = {
        .subject = search->subject.key, .kind = kind, .standing.score = score, .payload = record};
    bool taken = true;
    pthread_mutex_lock(&search->mutex);
    if (!search->has_result || score > rules->standing(search->state).score) {
        if (search->subject.collects)
            search->has_result |= taken = rules->offer(search->state, record, error) == GM_OK;
        else
            taken =
                offer_improve(kind == RECORD_GIVEN ? &search->given : &search->kept, record, score);
        taken = taken && search_journal(search, &entry);
        search_show(search, false);
    }
    pthread_mutex_unlock(&search->mutex);
    return taken ? GM_OK : gm_fail_memory(error);
}

void *search_copy_state(const Search *search, const void *state)
{
    const Workload *workload = search->workload;
    void *copy = workload->kind->create(search->subject.data, workload->settings.seed);
    if (!copy || !search->has_result)
        return copy;
    GmBuffer text = {0};
    GmError ignored;
    workload->kind->save(state, &text);
    if (text.failed || workload->kind->fold(copy, gm_buffer_text(&text), &ignored) != GM_OK) {
        workload->kind->destroy(copy);
        copy = NULL;
    }
    gm_buffer_free(&text);
    return copy;
}

// A record that fails here is passed over; the step's own folding will say so.
void search_preview(Search *search)
{
    for (uint32_t i = 0; search->has_result && search->jobs && i < search->job_count; i++) {
        Job *job = &search->jobs[i];
        if (!job->record || job->is_previewed)
            continue;
        if (!search->preview && !(search->preview = search_copy_state(search, search->state)))
            return;
        GmError ignored;
        search->workload->kind->fold(search->preview, job->record, &ignored);
        job->is_previewed = true;
        search_show(search, job->text.size > 0);
    }
}

static bool is_better(const Search *search, const void *state, const Offer *offer)
{
    return offer->record && offer->score > search->workload->kind->standing(state).score;
}

static GmStatus look_with_offers(const Search *search, Look *look, void *context, GmError *error)
{
    const GmSearchKind *kind = search->workload->kind;
    void *copy = search_copy_state(search, latest_state(search));
    bool has_memory = copy != NULL;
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
    search_preview(search);
    if (!search->has_result) // it has just lost it, for want of memory to start over
        status = gm_fail_memory(error);
    else if (is_better(search, latest_state(search), &search->given) ||
             is_better(search, latest_state(search), &search->kept))
        status = look_with_offers(search, look, context, error);
    else
        look(latest_state(search), false, context);
    pthread_mutex_unlock(&search->mutex);
    return status;
}
