// The Sokoban stage: the best grid that the run, the journal or the folder knows.

#include "engine/history.h"
#include "os/console.h"
#include "puzzles/puzzle.h"
#include "puzzles/sokoban/commands.h"
#include "puzzles/sokoban/contest.h"
#include "puzzles/sokoban/picture.h"
#include "puzzles/sokoban/submission.h"
#include "puzzles/sokoban/view.h"
#include "run/publish.h"

#define SOLUTION "solution.txt"

static const char *const FILES[] = {SUBMISSION_GRID, SUBMISSION_PROGRAM, SUBMISSION_PACKAGE,
                                    SOLUTION, NULL};

static GmStatus check_files(const char *folder, json_t *facts, GmError *error)
{
    Counted present;
    const GmStatus status = submission_read(folder, &present.grid, &present.moves, error);
    if (status != GM_OK)
        return status;
    json_object_set_new(facts, "moves", json_integer(present.moves));
    json_object_set_new(facts, "points", json_real(gm_sokoban_points(present.moves)));
    return submission_check(folder, &present.grid, present.moves, error);
}

// Files without stamps, as release 1.0 left them, are ours if they are just what we would write.
static GmStatus recognise(Stage *stage, GmError *error)
{
    Key bytes;
    GmError ignored;
    if (key_of_file(stage_path(stage, SUBMISSION_GRID).text, &bytes, &ignored) != GM_OK ||
        stamps_is_ours(&stage->stamps, "sokoban/" SUBMISSION_GRID, bytes) ||
        check_files(stage_path(stage, ".").text, NULL, &ignored) != GM_OK)
        return GM_OK;
    GmStatus status = GM_OK;
    for (const char *const *file = FILES; *file && status == GM_OK; file++)
        if (key_of_file(stage_path(stage, *file).text, &bytes, &ignored) == GM_OK)
            status = stamps_claim(&stage->stamps, path_of("sokoban/%s", *file).text, bytes, error);
    return status;
}

static GmStatus confirm(const Counted *counted, GmError *error)
{
    uint32_t moves;
    const GmStatus status = gm_sokoban_recount(&counted->grid, &moves, error);
    if (status != GM_OK || moves == counted->moves)
        return status;
    return gm_fail(error, GM_BAD_INPUT,
                   "a fault in gridmill: the best Sokoban grid was counted at %u moves, and the "
                   "forward search disagrees",
                   counted->moves);
}

// Puts an earlier grid in the leader's place, if it takes more moves. *kept says whether that is
// the best.txt that is there. A file that cannot be read may be better, so that is a failure.
static GmStatus prefer_earlier(const Stage *stage, Entrant *leader, bool *kept, GmError *error)
{
    const Path path = stage_path(stage, SUBMISSION_GRID);
    Entrant earlier = ((const Contest *)stage->own)->earlier;
    const uint32_t journalled = earlier.counted.moves;
    Counted present = {.moves = 0};
    const GmStatus status =
        file_exists(path.text)
            ? submission_read(path_folder(path.text).text, &present.grid, &present.moves, error)
            : GM_BAD_INPUT;
    if (status == GM_OK)
        contest_consider(&earlier, &present, "earlier result");
    else if (status != GM_BAD_INPUT)
        return status;
    if (earlier.counted.moves <= leader->counted.moves)
        return GM_OK;

    // Pooling has no grid of its own for a file to beat.
    *kept = status == GM_OK && present.moves == earlier.counted.moves &&
            !stage->workload.context.settings.takes_any_result;
    if (*kept && stage->is_final)
        (present.moves > journalled ? console_warning : console_note)(
            "%s stays: it takes %u moves, and this run's grid only %u", path.text, present.moves,
            leader->counted.moves);
    *leader = earlier;
    return GM_OK;
}

static GmStatus draw(const void *grid, GmBuffer *svg, GmError *error)
{
    GmBuffer path = {0};
    uint32_t moves;
    GmStatus status = gm_sokoban_count(grid, &moves, &path, error);
    if (status == GM_OK)
        status = picture_sokoban(grid, gm_buffer_text(&path), svg, error);
    gm_buffer_free(&path);
    return status;
}

static GmStatus write_solution_and_picture(Stage *stage, const GmSokobanGrid *grid, GmError *error)
{
    Key source;
    GmStatus status = key_of_file(stage_path(stage, SUBMISSION_GRID).text, &source, error);
    if (status == GM_OK && !publish_is_current(stage, SOLUTION, source)) {
        GmBuffer path = {0};
        uint32_t moves;
        status = gm_sokoban_count(grid, &moves, &path, error);
        gm_buffer_puts(&path, "\n");
        if (status == GM_OK)
            status = publish_derived(stage, SOLUTION, source, &path, error);
        gm_buffer_free(&path);
    }
    return status == GM_OK
               ? publish_picture(stage, "best.svg", source, draw, grid, stage->entry, error)
               : status;
}

static GmStatus describe(Stage *stage, const Entrant *winner, bool kept, GmError *error)
{
    const Contest *contest = stage->own;
    const Counted *best = &winner->counted;
    json_decref(stage->entry);
    stage->entry = json_pack(
        "{s:I, s:f, s:I, s:I, s:b, s:o, s:s, s:s}", "moves", (json_int_t)best->moves, "points",
        gm_sokoban_points(best->moves), "rows", (json_int_t)best->grid.rows, "columns",
        (json_int_t)best->grid.columns, "kept", kept, "origin", json_text(winner->origin), "grid",
        "sokoban/" SUBMISSION_GRID, "solution", "sokoban/" SOLUTION);
    stage->has_news = true;
    return history_describe(contest->searches, contest->count, "moves",
                            (GmStanding){best->moves, 0}, stage->entry, error);
}

// A stopped run has a best so far. A shard has none, while others' populations may beat it.
static size_t count_left_to_others(const Stage *stage)
{
    const Contest *contest = stage->own;
    size_t left = 0;
    for (size_t i = 0; i < contest->count; i++)
        left += !contest->searches[i]->is_ours && !search_view(contest->searches[i]).complete;
    return stage->workload.context.settings.takes_any_result ? 0 : left;
}

static GmStatus publish(Stage *stage, GmError *error)
{
    const Contest *contest = stage->own;
    stage->left = count_left_to_others(stage);
    if (stage->left > 0)
        return GM_OK;
    Entrant winner;
    bool kept = false;
    GmStatus status = contest_leader(contest, &winner, error);
    if (status == GM_OK)
        status = prefer_earlier(stage, &winner, &kept, error);
    stage->left = status == GM_OK && winner.counted.moves == 0 ? contest->count : 0;
    if (status == GM_OK && stage->left == 0) {
        status = confirm(&winner.counted, error);
        if (status == GM_OK)
            status = submission_write(stage, &winner.counted.grid, winner.counted.moves, error);
        if (status == GM_OK)
            status = describe(stage, &winner, kept, error);
        if (status == GM_OK)
            status = write_solution_and_picture(stage, &winner.counted.grid, error);
    }
    if (status == GM_NO_MEMORY || (status == GM_OK && contest->goal.lacked_memory))
        return gm_fail(error, GM_NO_MEMORY, "%s: out of memory", stage->name);
    return status;
}

static const OneAnswer ANSWER = {
    .files = FILES,
    .recognise = recognise,
    .survey = contest_survey,
    .begin = contest_begin,
    .publish = publish,
    .check = check_files,
};

static const StageKind STAGE = {
    .solver = {"sokoban", "populations", gm_sokoban_search_kind},
    .begins_like_input = gm_sokoban_grid_begins,
    .work_size = sizeof(Counted),
    .read = contest_read,
    .one = &ANSWER,
    .start_from = contest_start_from,
    .free_own = contest_free,
};

static const Command *const COMMANDS[] = {&SOKOBAN_SOLVE_COMMAND, &SOKOBAN_RENDER_COMMAND, NULL};

const Puzzle SOKOBAN_PUZZLE = {&STAGE, &SOKOBAN_VIEW, COMMANDS};
