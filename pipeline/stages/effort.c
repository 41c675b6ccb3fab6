#include "stages/effort.h"

#include "engine/history.h"

GmStatus effort_describe(Search *const *searches, size_t count, Scoring scoring,
                         const char *score_name, json_t *facts, GmError *error)
{
    History history;
    if (!history_of(searches, count, scoring, &history))
        return gm_fail_memory(error);
    json_object_set_new(facts, "seconds", json_seconds(history.seconds));
    if (!score_name)
        return GM_OK;

    json_t *points = json_array();
    for (const Mark *mark = history.points; mark < history.points + history.count; mark++) {
        json_t *point = json_pack("{s:o, s:I}", "seconds", json_seconds(mark->seconds), score_name,
                                  (json_int_t)mark->standing.score);
        if (scoring == SCORES_ADD_UP)
            json_object_set_new(point, "bound", json_integer(mark->standing.bound));
        json_array_append_new(points, point);
    }
    json_object_set_new(facts, "rounds", json_integer(history.rounds));
    json_object_set_new(facts, "history", points);
    return GM_OK;
}
