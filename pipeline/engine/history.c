// How a goal's searches fared together: what they cost, how far they got, and by what way.
#include "engine/progress.h"

#include <stdlib.h>
#include <string.h>

// Enough for a chart. A longer way is sampled evenly.
enum { HISTORY_POINTS = 120 };

typedef struct {
    GmScoring scoring;
    double seconds;  // of CPU time, with each distinct search counted once
    uint32_t rounds; // complete in all that are unfinished; if none is, the most that any took
    size_t count;
    Mark points[HISTORY_POINTS];
} History;

static int compare_keys(const void *a, const void *b)
{
    return key_compare((*(Search *const *)a)->subject.key, (*(Search *const *)b)->subject.key);
}

// The search's last mark at or before `step`, or NULL.
static const Mark *mark_at(const Search *search, uint32_t step)
{
    const Mark *marks = (const Mark *)search->marks.data;
    size_t count = search->marks.size / sizeof *marks;
    while (count > 0 && marks[count - 1].step > step)
        count--;
    return count > 0 ? &marks[count - 1] : NULL;
}

// False if the group had no score yet: a sum needs every part, a best needs one.
static bool point_at(Search *const *sorted, size_t count, GmScoring scoring, uint32_t step,
                     Mark *point)
{
    *point = (Mark){.step = step};
    size_t marked = 0;
    for (size_t i = 0; i < count; i++) {
        // A search that was finished without a step of its own has always stood as it does now.
        const Mark always = {.standing = sorted[i]->view.standing};
        const bool is_timeless = sorted[i]->marks.size == 0 && sorted[i]->view.finished;
        const Mark *mark = is_timeless ? &always : mark_at(sorted[i], step);
        if (!mark)
            continue;
        marked++;
        if (i == 0 || sorted[i] != sorted[i - 1])
            point->seconds += mark->seconds;
        standing_add(&point->standing, mark->standing, 1, scoring);
    }
    return marked > 0 && (marked == count || scoring != GM_SCORES_ADD_UP);
}

static uint32_t rounds_of(Search *const *searches, size_t count)
{
    uint32_t fewest_unfinished = UINT32_MAX;
    uint32_t most = 0;
    for (size_t i = 0; i < count; i++) {
        const SearchView *view = &searches[i]->view;
        if (!view->finished && !searches[i]->subject.ends_early && view->rounds < fewest_unfinished)
            fewest_unfinished = view->rounds;
        most = view->rounds > most ? view->rounds : most;
    }
    return fewest_unfinished < most ? fewest_unfinished : most;
}

static void trace_way(Search *const *sorted, size_t count, History *history)
{
    uint64_t steps = 0;
    for (size_t i = 0; i < count; i++) {
        const Mark *last = mark_at(sorted[i], UINT32_MAX);
        steps = last && last->step >= steps ? last->step + 1 : steps;
        if (i == 0 || sorted[i] != sorted[i - 1])
            history->seconds += sorted[i]->view.seconds;
    }
    history->rounds = rounds_of(sorted, count);

    // The last place is left for the present.
    const uint64_t samples = steps < HISTORY_POINTS ? steps : HISTORY_POINTS - 1;
    for (uint64_t sample = 0; sample < samples; sample++) {
        const uint32_t step = samples > 1 ? (uint32_t)(sample * (steps - 1) / (samples - 1)) : 0;
        Mark *point = &history->points[history->count];
        if (point_at(sorted, count, history->scoring, step, point) &&
            (history->count == 0 || point->seconds > point[-1].seconds))
            history->count++;
    }
}

static json_t *list_points(History *history, const char *score_name, GmStanding now)
{
    const GmStanding *last = history->count > 0 ? &history->points[history->count - 1].standing : 0;
    if (last && (last->score != now.score || last->bound != now.bound))
        history->points[history->count++] = (Mark){.seconds = history->seconds, .standing = now};

    json_t *points = json_array();
    for (const Mark *mark = history->points; mark < history->points + history->count; mark++) {
        if (mark->standing.score > now.score) // only the records that are used get checked
            continue;
        json_t *point = json_pack("{s:o, s:I}", "seconds", json_seconds(mark->seconds), score_name,
                                  (json_int_t)mark->standing.score);
        if (history->scoring == GM_SCORES_ADD_UP)
            json_object_set_new(point, "bound", json_integer(mark->standing.bound));
        json_array_append_new(points, point);
    }
    return points;
}

void history_describe(Search *const *searches, size_t count, const char *score_name, GmStanding now,
                      json_t *facts)
{
    History history = {0};
    if (count > 0) {
        Search **sorted = allocate(count, sizeof(Search *));
        memcpy(sorted, searches, count * sizeof(Search *));
        qsort(sorted, count, sizeof(Search *), compare_keys);
        Workload *workload = searches[0]->workload;
        history.scoring = workload->kind->scoring;
        pthread_mutex_lock(&workload->mutex);
        trace_way(sorted, count, &history);
        pthread_mutex_unlock(&workload->mutex);
        free(sorted);
    }
    json_object_set_new(facts, "seconds", json_seconds(history.seconds));
    if (score_name) {
        json_object_set_new(facts, "rounds", json_integer(history.rounds));
        json_object_set_new(facts, "history", list_points(&history, score_name, now));
    }
}
