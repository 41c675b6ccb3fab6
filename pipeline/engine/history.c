#include "engine/history.h"

#include <stdlib.h>
#include <string.h>

static int compare_keys(const void *a, const void *b)
{
    return key_compare((*(Search *const *)a)->key, (*(Search *const *)b)->key);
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
static bool point_at(Search *const *sorted, size_t count, Scoring scoring, uint32_t step,
                     Mark *point)
{
    *point = (Mark){.step = step};
    size_t marked = 0;
    for (size_t i = 0; i < count; i++) {
        const Mark *mark = mark_at(sorted[i], step);
        if (!mark)
            continue;
        marked++;
        if (i == 0 || sorted[i] != sorted[i - 1])
            point->seconds += mark->seconds;
        standing_add(&point->standing, mark->standing, 1, scoring);
    }
    return marked > 0 && (marked == count || scoring != SCORES_ADD_UP);
}

static uint32_t rounds_of(Search *const *searches, size_t count)
{
    uint32_t fewest_unfinished = UINT32_MAX;
    uint32_t most = 0;
    for (size_t i = 0; i < count; i++) {
        const SearchView *view = &searches[i]->view;
        if (!view->finished && view->rounds < fewest_unfinished)
            fewest_unfinished = view->rounds;
        most = view->rounds > most ? view->rounds : most;
    }
    return fewest_unfinished < most ? fewest_unfinished : most;
}

bool history_of(Search *const *searches, size_t count, Scoring scoring, History *history)
{
    *history = (History){.rounds = rounds_of(searches, count)};
    if (count == 0)
        return true;
    Search **sorted = malloc(count * sizeof(Search *));
    if (!sorted)
        return false;
    memcpy(sorted, searches, count * sizeof(Search *));
    qsort(sorted, count, sizeof(Search *), compare_keys);

    uint64_t steps = 0;
    for (size_t i = 0; i < count; i++) {
        const Mark *last = mark_at(sorted[i], UINT32_MAX);
        steps = last && last->step >= steps ? last->step + 1 : steps;
        if (i == 0 || sorted[i] != sorted[i - 1])
            history->seconds += (double)sorted[i]->microseconds / 1e6;
    }

    const uint64_t samples = steps < HISTORY_POINTS ? steps : HISTORY_POINTS;
    for (uint64_t sample = 0; sample < samples; sample++) {
        const uint32_t step = samples > 1 ? (uint32_t)(sample * (steps - 1) / (samples - 1)) : 0;
        Mark *point = &history->points[history->count];
        if (point_at(sorted, count, scoring, step, point) &&
            (history->count == 0 || point->seconds > point[-1].seconds))
            history->count++;
    }
    free(sorted);
    return true;
}
