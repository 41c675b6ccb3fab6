#include "puzzles/sokoban/contest.h"

#include "os/console.h"
#include "puzzles/sokoban/submission.h"

#include <stdlib.h>
#include <string.h>

enum { FULL_MARKS_MOVES = 63000, FULL_MARKS_POINTS = 100 };

static const char EARLIER[] = "earlier result";

GmStatus contest_read(FILE *stream, const char *name, void *work, GmError *error)
{
    Counted *counted = work;
    GmStatus status = gm_sokoban_grid_read(stream, name, &counted->grid, error);
    if (status == GM_OK)
        status = gm_sokoban_count(&counted->grid, &counted->moves, NULL, error);
    if (status == GM_OK && counted->moves == GM_SOKOBAN_UNSOLVABLE)
        return gm_fail(error, GM_BAD_INPUT, "%s: the grid has no solution, so it cannot be a start",
                       name);
    return status;
}

static int compare_grids(const GmSokobanGrid *a, const GmSokobanGrid *b)
{
    const int order = memcmp(a, b, offsetof(GmSokobanGrid, wall));
    return order != 0 ? order : memcmp(a->wall, b->wall, (size_t)a->rows * a->columns);
}

static bool beats(const Counted *counted, const Counted *leader)
{
    if (counted->moves != leader->moves || counted->moves == 0)
        return counted->moves > leader->moves;
    return compare_grids(&counted->grid, &leader->grid) < 0;
}

void contest_consider(Entrant *leader, const Counted *counted, const char *origin)
{
    if (beats(counted, &leader->counted)) {
        leader->counted = *counted;
        snprintf(leader->origin, sizeof leader->origin, "%.*s", NAME_MAX, origin);
    }
}

static size_t start_count(const Contest *contest)
{
    return contest->starts.size / sizeof(Entrant);
}

static const Entrant *start_at(const Contest *contest, size_t index)
{
    return (const Entrant *)contest->starts.data + index;
}

static void note_known(Contest *contest, uint32_t moves)
{
    contest->known = moves > contest->known ? moves : contest->known;
}

static GmStatus add_start(Contest *contest, const Counted *counted, const char *name,
                          GmError *error)
{
    Entrant start = {0};
    contest_consider(&start, counted, path_of("input %s", name).text);
    gm_buffer_append(&contest->starts, &start, sizeof start);
    note_known(contest, counted->moves);
    return gm_buffer_status(&contest->starts, error);
}

// A record's count is only a claim, so each grid that would lead is counted again.
static GmStatus find_earlier(const RecordSet *records, Entrant *earlier, GmError *error)
{
    int64_t highest = 0;
    for (size_t i = 0; i < records->count; i++)
        if (records->records[i].standing.score > highest)
            highest = records->records[i].standing.score;
    // The records that claim most go first, which spares counting nearly all others.
    for (size_t i = 0; i < 2 * records->count; i++) {
        const Record *record = &records->records[i % records->count];
        const bool is_its_turn = (record->standing.score == highest) == (i < records->count);
        const bool may_lead =
            record->kind == RECORD_JOB ||
            (record->kind == RECORD_STATE && record->standing.score >= earlier->counted.moves);
        Counted claim;
        if (!is_its_turn || !may_lead ||
            !gm_sokoban_record_best(record->payload, &claim.grid, &claim.moves) ||
            !beats(&claim, &earlier->counted))
            continue;
        const GmStatus status = gm_sokoban_count(&claim.grid, &claim.moves, NULL, error);
        if (status == GM_NO_MEMORY)
            return status;
        if (status == GM_OK && claim.moves != GM_SOKOBAN_UNSOLVABLE)
            contest_consider(earlier, &claim, EARLIER);
    }
    return GM_OK;
}

GmStatus contest_survey(Stage *stage, GmError *error)
{
    Contest *contest = stage->own = calloc(1, sizeof *contest);
    if (!contest)
        return gm_fail_memory(error);
    GmStatus status = find_earlier(&stage->journal.earlier.set, &contest->earlier, error);
    note_known(contest, contest->earlier.counted.moves);
    for (const Input *input = stage->inputs; input < stage->inputs + stage->files.count; input++)
        if (status == GM_OK && input->is_loaded)
            status = add_start(contest, input->work, input->file->name, error);

    Counted present;
    GmError ignored;
    if (submission_read(stage_path(stage, ".").text, &present.grid, &present.moves, &ignored) ==
        GM_OK)
        note_known(contest, present.moves);
    return status;
}

GmStatus contest_start_from(Stage *stage, const InputFile *file, GmError *error)
{
    Contest *contest = stage->own;
    FILE *stream;
    GmStatus status = input_open(file, &stream, error);
    if (status != GM_OK)
        return status;
    Counted counted;
    status = contest_read(stream, file->path, &counted, error);
    fclose(stream);
    if (status != GM_OK)
        return status;

    // A pooled folder's answer is a result, and nothing is searched from it.
    if (stage->site->options->start_from_count == 0) {
        contest_consider(&contest->earlier, &counted, EARLIER);
        return GM_OK;
    }
    if (counted.moves > contest->known)
        console_note("%s: takes %u moves, and gains %u", file->path, counted.moves,
                     counted.moves - contest->known);
    else
        console_note("%s: takes %u moves, and gains nothing yet over the best, of %u", file->path,
                     counted.moves, contest->known);
    return add_start(contest, &counted, file->name, error);
}

static double points_for(const void *context, int64_t moves)
{
    (void)context;
    return gm_sokoban_points((uint32_t)moves);
}

// The default run does not search from nothing for points that a starting grid already has.
static bool is_brief(const Stage *stage)
{
    const Contest *contest = stage->own;
    const Settings *settings = &stage->workload.context.settings;
    bool has_full_marks = false;
    for (size_t i = 0; i < start_count(contest); i++)
        has_full_marks |= start_at(contest, i)->counted.moves >= FULL_MARKS_MOVES;
    return has_full_marks && settings->effort == 1 && !settings->from_nothing &&
           stage_batch(stage)->time_limit == 0;
}

static GmStatus key_of_founder(const GmSokobanFounder *founder, Key *key, GmError *error)
{
    GmBuffer text = {0};
    if (founder->grid)
        gm_sokoban_grid_format(founder->grid, &text);
    else
        gm_buffer_printf(&text, "population %u", founder->index);
    *key = key_of_buffer(&text);
    const GmStatus status = gm_buffer_status(&text, error);
    gm_buffer_free(&text);
    return status;
}

GmStatus contest_begin(Stage *stage, GmError *error)
{
    Contest *contest = stage->own;
    const uint32_t from_nothing = gm_sokoban_population_count();
    const size_t count = from_nothing + start_count(contest);
    contest->founders = calloc(count, sizeof *contest->founders);
    contest->searches = calloc(count, sizeof(Search *));
    if (!contest->founders || !contest->searches)
        return gm_fail_memory(error);
    contest->goal.marking = (Marking){FULL_MARKS_MOVES, FULL_MARKS_POINTS, .points = points_for};
    contest->goal.standing.score = contest->known;
    workload_add_goal(&stage->workload, &contest->goal);

    const bool brief = is_brief(stage);
    for (uint32_t i = 0; i < count; i++) {
        GmSokobanFounder *founder = &contest->founders[i];
        if (i < from_nothing)
            founder->index = i;
        else
            founder->grid = &start_at(contest, i - from_nothing)->counted.grid;
        Subject subject = {.data = founder, .weight = 1, .opening_only = brief && !founder->grid};
        const GmStatus status = key_of_founder(founder, &subject.key, error);
        if (status != GM_OK)
            return status;
        contest->searches[i] = workload_need(&stage->workload, &subject, &contest->goal);
        if (!contest->searches[i])
            return gm_fail_memory(error);
        contest->count++;
    }
    return GM_OK;
}

void contest_free(void *own)
{
    Contest *contest = own;
    gm_buffer_free(&contest->starts);
    free(contest->founders);
    free(contest->searches);
    free(contest);
}

static void take_best(const void *population, bool is_kept, void *context)
{
    (void)is_kept;
    Counted *best = context;
    if (!gm_sokoban_population_best(population, &best->grid, &best->moves))
        best->moves = 0;
}

GmStatus contest_leader(const Contest *contest, Entrant *leader, GmError *error)
{
    *leader = (Entrant){0};
    const size_t from_nothing = contest->count - start_count(contest);
    for (size_t i = 0; i < contest->count; i++) {
        const Entrant *start = i < from_nothing ? NULL : start_at(contest, i - from_nothing);
        if (start)
            contest_consider(leader, &start->counted, start->origin);
        Counted best = {.moves = 0};
        const GmStatus status = search_view(contest->searches[i]).has_result
                                    ? search_look(contest->searches[i], take_best, &best, error)
                                    : GM_OK;
        if (status != GM_OK)
            return status;
        contest_consider(leader, &best, start ? start->origin : "search");
    }
    return GM_OK;
}
