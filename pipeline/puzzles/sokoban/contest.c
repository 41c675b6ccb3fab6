#include "puzzles/sokoban/sokoban.h"

#include "engine/progress.h"
#include "os/console.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// With full marks to be had in the opening, later rounds get this much for each second that
// stages with bounds to close expect to take.
static const double SHARE_BESIDE_RIVALS = 0.08;

// ---- Who takes part ----

GmStatus contest_read(FILE *stream, const char *name, Counted *counted, GmError *error)
{
    GmStatus status = gm_sokoban_grid_read(stream, name, &counted->grid, error);
    if (status == GM_OK)
        status = gm_sokoban_count(&counted->grid, &counted->moves, NULL, error);
    if (status == GM_OK && counted->moves == GM_SOKOBAN_UNSOLVABLE)
        return gm_fail(error, GM_BAD_INPUT, "%s: the grid has no solution, so it cannot be a start",
                       name);
    return status;
}

static GmStatus read_file(const InputFile *file, Counted *counted, GmError *error)
{
    FILE *stream;
    GmStatus status = input_open(file, &stream, error);
    if (status == GM_OK) {
        status = contest_read(stream, file->path, counted, error);
        fclose(stream);
    }
    return status;
}

static GmStatus add_start(Answer *answer, const Counted *counted, const char *name, GmError *error)
{
    SokobanWork *work = answer->work;
    Start *start = allocate(1, sizeof *start);
    *start = (Start){*counted,
                     copy_text(path_of("input %s", name).text),
                     {.grid = &start->counted.grid},
                     .next = work->starts};
    work->starts = start;
    GmBuffer text = {0};
    gm_sokoban_grid_format(&counted->grid, &text);
    start->search =
        answer_need(answer, &(Subject){key_of_text(small_text(&text)), .data = &start->founder});
    gm_buffer_free(&text);

    Workload *workload = &answer->stage->workload;
    pthread_mutex_lock(&workload->mutex);
    standing_add(&answer->goal.standing, (GmStanding){.score = counted->moves}, 1,
                 GM_BEST_SCORE_COUNTS);
    pthread_mutex_unlock(&workload->mutex);
    return start->search ? GM_OK : gm_fail_memory(error);
}

static double points_for(const void *context, int64_t moves)
{
    (void)context;
    return gm_sokoban_points((uint32_t)moves);
}

GmStatus contest_need(Answer *answer, GmError *error)
{
    Stage *stage = answer->stage;
    SokobanWork *work = answer->work;
    answer->goal.marking = (Marking){FULL_MARKS_MOVES, FULL_MARKS_POINTS, .points = points_for};
    const Subject keeper = {key_of_text("best"), work->founders, .ends_early = true,
                            .collects = true};
    work->keeper = workload_need(&stage->workload, &keeper, &answer->goal);
    GmStatus status = work->keeper ? GM_OK : gm_fail_memory(error);
    for (uint32_t i = 0; status == GM_OK && i < GM_SOKOBAN_POPULATIONS; i++) {
        work->founders[i].index = i;
        const Key key = key_of_text(path_of("population %u", i).text);
        if (!answer_need(answer, &(Subject){key, .data = &work->founders[i]}))
            status = gm_fail_memory(error);
    }
    for (size_t i = 0; status == GM_OK && i < stage->inputs.count; i++) {
        const InputFile *input = &stage->inputs.files[i];
        Counted counted;
        const GmStatus reading = read_file(input, &counted, error);
        if (reading == GM_OK)
            status = add_start(answer, &counted, input->name, error);
        else
            stage_fail(stage, input, reading, error);
    }
    return status;
}

void contest_free(void *work)
{
    for (Start *start = ((SokobanWork *)work)->starts, *next; start; start = next) {
        next = start->next;
        free(start->origin);
        free(start);
    }
}

// The opening of a population that starts from a grid gives a record of just that grid.
static GmStatus hand_to_keeper(Answer *answer, const Counted *counted, RecordKind record_kind,
                               GmError *error)
{
    const GmSearchKind *kind = gm_sokoban_search_kind();
    void *population = kind->create(&(GmSokobanFounder){.grid = &counted->grid}, 0);
    if (!population)
        return gm_fail_memory(error);
    GmBuffer record = {0};
    GmStatus status = kind->run(population, 0, 0, NULL, &record, error);
    if (status == GM_OK)
        status = search_propose(((SokobanWork *)answer->work)->keeper, record_kind, record.data,
                                counted->moves, error);
    gm_buffer_free(&record);
    kind->destroy(population);
    return status;
}

GmStatus contest_adopt(Answer *answer, FILE *stream, const char *name, RecordKind kind,
                       GmError *error)
{
    Counted counted;
    const GmStatus status = contest_read(stream, name, &counted, error);
    if (status != GM_OK || counted.moves <= answer_goal(answer).standing.score)
        return status;
    ((SokobanWork *)answer->work)->found_moves = counted.moves;
    return hand_to_keeper(answer, &counted, kind, error);
}

GmStatus contest_start_from(Stage *stage, const InputFile *file, GmError *error)
{
    Counted counted;
    const GmStatus status = read_file(file, &counted, error);
    if (status != GM_OK)
        return status;
    // A pooled folder's answer is a result, and nothing is searched from it.
    if (stage->settings.mode == MODE_POOL)
        return hand_to_keeper(stage->answers, &counted, RECORD_KEPT, error);
    const uint32_t known = (uint32_t)answer_goal(stage->answers).standing.score;
    if (counted.moves > known)
        console_note("%s: takes %u moves, and gains %u", file->path, counted.moves,
                     counted.moves - known);
    else
        console_note("%s: takes %u moves, and gains nothing yet over the best, of %u", file->path,
                     counted.moves, known);
    return add_start(stage->answers, &counted, file->name, error);
}

// ---- How long each is searched ----

// Gives a population round `first`, and as many of the later ones as `budget` pays for. That is in
// seconds a round, and is left with the rest.
static void allot(Search *search, uint32_t first, double *budget)
{
    const GmSearchKind *kind = search->workload->kind;
    const uint32_t effort = search->workload->settings.effort;
    const double later = progress_planned_seconds(search, kind->steps(1), kind->steps(2));
    const double share = later > *budget ? *budget / later : 1;
    *budget = share < 1 ? 0 : *budget - later;
    Subject *subject = &search->subject;
    subject->seconds = progress_planned_seconds(search, 0, kind->steps(first)) + share * later;
    subject->ends_early = first == 0 || share < 1;
    subject->last_round = first + (effort > 1 ? (uint32_t)(share * (effort - 1)) : 0);
}

// All of this follows from the inputs and the options, so that every shard agrees. Where rounds are
// added until a time limit, the scheduler shares the time out instead.
void contest_plan(Stage *stage, double rival_seconds)
{
    const Answer *answer = stage->answers;
    if (!answer->is_loaded)
        return;
    const uint32_t effort = stage->settings.effort;
    const bool has_rivals = rival_seconds > 0 && effort != EFFORT_OPEN;
    bool has_full_marks = false;
    for (const Start *start = ((const SokobanWork *)answer->work)->starts; start;
         start = start->next)
        has_full_marks |= start->counted.moves >= FULL_MARKS_MOVES;
    // Such a run does not search from nothing for points that a starting grid already has.
    const bool is_brief = has_full_marks && !stage->settings.from_nothing &&
                          (has_rivals || (effort == 1 && stage->options->time_limit == 0));

    double budget = has_rivals ? SHARE_BESIDE_RIVALS * rival_seconds : is_brief ? 0 : INFINITY;
    for (size_t i = GM_SOKOBAN_POPULATIONS; i < answer->search_count; i++)
        allot(answer->searches[i], 1, &budget);
    for (size_t i = 0; i < GM_SOKOBAN_POPULATIONS; i++)
        allot(answer->searches[i], !is_brief, &budget);
}

// ---- Who wins ----

static void take_best(const void *population, bool is_kept, void *context)
{
    (void)is_kept;
    Counted *best = context;
    GmBuffer record = {0};
    gm_sokoban_search_kind()->save(population, &record);
    gm_sokoban_record_best(small_text(&record), &best->grid, &best->moves);
    gm_buffer_free(&record);
}

static GmStatus best_of(Search *search, Counted *best, GmError *error)
{
    best->moves = 0;
    return search_view(search).has_result ? search_look(search, take_best, best, error) : GM_OK;
}

// Ties go by the grids themselves, and so never by which came first.
static void consider(SokobanWork *work, const Counted *counted, const char *origin)
{
    const GmSokobanGrid *grid = &counted->grid;
    int order = memcmp(grid, &work->winner.grid, offsetof(GmSokobanGrid, wall));
    if (counted->moves == work->winner.moves && counted->moves > 0 && order == 0)
        order = memcmp(grid->wall, work->winner.grid.wall, (size_t)grid->rows * grid->columns);
    if (counted->moves > work->winner.moves ||
        (counted->moves == work->winner.moves && counted->moves > 0 && order < 0)) {
        work->winner = *counted;
        work->origin = origin;
    }
}

static const char *origin_of(const SokobanWork *work, const Search *search)
{
    const char *origin = "search";
    for (const Start *start = work->starts; start; start = start->next)
        origin = start->search == search ? start->origin : origin;
    return origin;
}

// A user's grid stands until a search beats it, and this run's until an earlier one does.
GmStatus contest_judge(Answer *answer, GmError *error)
{
    SokobanWork *work = answer->work;
    work->winner.moves = 0;
    for (const Start *start = work->starts; start; start = start->next)
        consider(work, &start->counted, origin_of(work, start->search));
    const uint32_t given = work->winner.moves;
    Counted best = {.moves = 0};
    GmStatus status = GM_OK;
    for (size_t i = 0; status == GM_OK && i < answer->search_count; i++) {
        status = best_of(answer->searches[i], &best, error);
        if (best.moves > given)
            consider(work, &best, origin_of(work, answer->searches[i]));
    }
    work->own_moves = work->winner.moves;
    if (status == GM_OK)
        status = best_of(work->keeper, &best, error);
    if (status == GM_OK && best.moves > work->own_moves)
        consider(work, &best, "earlier result");
    return status;
}
