// The Sokoban stage: the best grid that the run, the journal or the folder knows.
#include "puzzles/sokoban/sokoban.h"

#include "engine/progress.h"
#include "os/console.h"

static GmStatus recount(FILE *stream, const char *name, Counted *counted, GmError *error)
{
    GmStatus status = gm_sokoban_grid_read(stream, name, &counted->grid, error);
    if (status == GM_OK)
        status = gm_sokoban_recount(&counted->grid, &counted->moves, error);
    if (status == GM_OK && counted->moves == GM_SOKOBAN_UNSOLVABLE)
        return gm_fail(error, GM_BAD_INPUT, "%s: the grid has no solution", name);
    return status;
}

static void add_facts(const Counted *counted, json_t *facts)
{
    json_set_integer(facts, "moves", counted->moves);
    json_object_set_new(facts, "points", json_real(gm_sokoban_points(counted->moves)));
}

static GmStatus check(const void *work, FILE *answer, const char *name, json_t *facts,
                      GmError *error)
{
    (void)work;
    Counted counted;
    const GmStatus status = recount(answer, name, &counted, error);
    if (status == GM_OK)
        add_facts(&counted, facts);
    return status;
}

static GmStatus audit(const Answer *answer, const json_t *entry, json_t *facts, GmError *error)
{
    (void)entry, (void)facts;
    const Path path = stage_path(answer->stage, GRID_FILE);
    FILE *stream;
    GmStatus status = file_open(path.text, &stream, error);
    if (status != GM_OK)
        return status;
    Counted counted;
    status = contest_read(stream, path.text, &counted, error);
    fclose(stream);
    return status == GM_OK ? submission_check(answer->stage, &counted, error) : status;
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

static GmStatus write_solution(Answer *answer, const GmSokobanGrid *grid, GmError *error)
{
    Stage *stage = answer->stage;
    if (output_is_current(stage->manifest, stage_name(stage, SOLUTION_FILE).text, &answer->bytes))
        return GM_OK;
    GmBuffer path = {0};
    uint32_t moves;
    GmStatus status = gm_sokoban_count(grid, &moves, &path, error);
    gm_buffer_puts(&path, "\n");
    if (status == GM_OK)
        status = stage_write(stage, SOLUTION_FILE, &path, &answer->bytes, error);
    gm_buffer_free(&path);
    return status;
}

static GmStatus write_answer(Answer *answer, GmError *error)
{
    const Counted *winner = &((const SokobanWork *)answer->work)->winner;
    GmStatus status = contest_judge(answer, error);
    if (status == GM_OK)
        status = confirm(winner, error);
    if (status == GM_OK)
        status = submission_write(answer, winner, error);
    if (status == GM_OK)
        status = write_solution(answer, &winner->grid, error);
    if (status == GM_OK)
        answer_draw(answer, draw, &winner->grid);
    return status;
}

// Pooling has no grid of its own for an earlier one to beat.
static bool is_kept(const Answer *answer)
{
    const SokobanWork *work = answer->work;
    return work->winner.moves > work->own_moves && answer->stage->settings.mode != MODE_POOL;
}

static void describe(Answer *answer, json_t *entry)
{
    const SokobanWork *work = answer->work;
    const Counted *best = &work->winner;
    add_facts(best, entry);
    json_object_update_new(
        entry, json_pack("{s:I, s:I, s:b, s:o, s:s, s:s}", "rows", (json_int_t)best->grid.rows,
                         "columns", (json_int_t)best->grid.columns, "kept", is_kept(answer),
                         "origin", json_text(work->origin), "grid", "sokoban/" GRID_FILE,
                         "solution", "sokoban/" SOLUTION_FILE));
    history_describe(answer->searches, answer->search_count, "moves", (GmStanding){best->moves, 0},
                     entry);
}

static GmStatus close_stage(Stage *stage, GmError *error)
{
    (void)error;
    const SokobanWork *work = stage->answers->work;
    if (stage->answers->written > 0 && is_kept(stage->answers))
        (work->found_moves == work->winner.moves ? console_warning : console_note)(
            "%s stays: it takes %u moves, and this run's grid only %u",
            stage_path(stage, GRID_FILE).text, work->winner.moves, work->own_moves);
    return GM_OK;
}

static const char *const FILES[] = {GRID_FILE, PROGRAM_FILE, PACKAGE_FILE, SOLUTION_FILE, NULL};

static const Command *const COMMANDS[] = {&SOKOBAN_SOLVE_COMMAND, &SOKOBAN_RENDER_COMMAND, NULL};

static const Option FROM_NOTHING = {"from-nothing", .help = "ignore the starting grids"};

const Puzzle SOKOBAN_PUZZLE = {
    .name = "sokoban",
    .subjects = "populations",
    .kind = gm_sokoban_search_kind,
    .view = &SOKOBAN_VIEW,
    .files = FILES,
    .begins_like_input = gm_sokoban_grid_begins,
    .work_size = sizeof(SokobanWork),
    .need = contest_need,
    .check = check,
    .write = write_answer,
    .describe = describe,
    .commands = COMMANDS,
    .from_nothing = &FROM_NOTHING,
    .picture = ".svg",
    .free_work = contest_free,
    .adopt = contest_adopt,
    .start_from = contest_start_from,
    .plan = contest_plan,
    .close = close_stage,
    .audit = audit,
};
