// The Sokoban stage: populations from nothing and from each input, and the best grid of them all.

#include "os/console.h"
#include "puzzles/sokoban/puzzle.h"
#include "puzzles/sokoban/submission.h"
#include "stages/effort.h"
#include "stages/kinds.h"
#include "store/stamps.h"

#include <gridmill/sokoban_search.h>

#include <stdlib.h>

#define SOLUTION "sokoban/solution.txt"
#define PICTURE "pictures/sokoban/best.svg"

// A population that starts from an input takes about this share of the time of one from nothing.
static const double INPUT_WEIGHT = 0.2;

typedef struct {
    SolverPool pool;
    Search **searches; // those from nothing, and room for one an input
    size_t count;
} Populations;

// The best grid so far, and where it is from.
typedef struct {
    Candidate best;
    Path origin;
    bool kept; // it is the best.txt that was there
} Winner;

static Key key_of_grid(const GmSokobanGrid *grid)
{
    GmBuffer text = {0};
    gm_sokoban_grid_format(grid, &text);
    const Key key = key_of(text.data, text.size);
    gm_buffer_free(&text);
    return key;
}

static GmStatus begin(Stage *stage, GmError *error)
{
    Populations *populations = stage->own = calloc(1, sizeof *populations);
    if (!populations || !solver_pool_init(&populations->pool, stage->campaign.batch->workers))
        return gm_fail_memory(error);
    const uint32_t count = gm_sokoban_population_count();
    populations->searches = calloc(count + stage->files.count, sizeof(Search *));
    if (!populations->searches)
        return gm_fail_memory(error);

    for (uint32_t index = 0; index < count; index++) {
        const Founder founder = {.index = index, .pool = &populations->pool};
        const Subject subject = {key_of_text(path_of("population %u", index).text), &founder, 1};
        Search *search = campaign_need(&stage->campaign, &subject, &stage->finish);
        if (!search)
            return gm_fail_memory(error);
        populations->searches[populations->count++] = search;
    }
    return GM_OK;
}

static void free_populations(void *own)
{
    Populations *populations = own;
    solver_pool_free(&populations->pool);
    free(populations->searches);
    free(populations);
}

static GmStatus read_grid(FILE *stream, const char *name, void *work, GmError *error)
{
    return gm_sokoban_grid_read(stream, name, &((Candidate *)work)->grid, error);
}

static GmStatus need(Input *input, GmError *error)
{
    Candidate *start = input->work;
    SolverPool *pool = &((Populations *)input->stage->own)->pool;
    const GmStatus status = solver_pool_solve(pool, &start->grid, &start->moves, NULL, error);
    if (status != GM_OK)
        return status;
    if (start->moves == GM_SOKOBAN_UNSOLVABLE)
        return gm_fail(error, GM_BAD_INPUT, "%s: the grid has no solution, so it cannot be a start",
                       input->file->path);
    input->content = key_of_grid(&start->grid);
    const Founder founder = {.grid = &start->grid, .pool = pool};
    return stage_need_one(input, &(Subject){input->content, &founder, INPUT_WEIGHT}, error);
}

// Ties go by content, so that neither names nor the order of work decide.
static void consider(Winner *winner, const Candidate *candidate, const char *origin)
{
    if (candidate->moves == 0 || candidate->moves < winner->best.moves)
        return;
    if (candidate->moves > winner->best.moves ||
        key_compare(key_of_grid(&candidate->grid), key_of_grid(&winner->best.grid)) < 0) {
        winner->best = *candidate;
        winner->origin = path_of("%s", origin);
    }
}

static void consider_search(Winner *winner, const Search *search, const char *origin)
{
    const Candidate best = sokoban_puzzle_best(search->state);
    consider(winner, &best, origin);
    Candidate offered = *sokoban_puzzle_offered(search->state);
    GmError ignored;
    if (offered.moves > winner->best.moves &&
        gm_sokoban_recount(&offered.grid, &offered.moves, &ignored) == GM_OK &&
        offered.moves != GM_SOKOBAN_UNSOLVABLE)
        consider(winner, &offered, "earlier result");
}

// Also completes the list of populations.
static void choose_winner(const Stage *stage, Winner *winner)
{
    Populations *populations = stage->own;
    for (size_t i = 0; i < populations->count; i++)
        consider_search(winner, populations->searches[i], "search");
    for (const Input *input = stage->inputs; input < stage->inputs + stage->files.count; input++) {
        if (input->failure)
            continue;
        const Path origin = path_of("input %s", input->file->name);
        consider(winner, input->work, origin.text);
        consider_search(winner, input->searches[0], origin.text);
        populations->searches[populations->count++] = input->searches[0];
    }
}

static GmStatus confirm(const Candidate *candidate, GmError *error)
{
    uint32_t moves;
    const GmStatus status = gm_sokoban_recount(&candidate->grid, &moves, error);
    if (status != GM_OK || moves == candidate->moves)
        return status;
    return gm_fail(error, GM_BAD_INPUT,
                   "a fault in gridmill: the best Sokoban grid was counted at %u moves, and the "
                   "forward search disagrees",
                   candidate->moves);
}

static GmStatus prefer_better_file(const char *folder, Winner *winner, GmError *error)
{
    const Path path = path_of("%s/" SUBMISSION_GRID, folder);
    GmBuffer text = {0};
    gm_sokoban_grid_format(&winner->best.grid, &text);
    const bool holds_winner = !text.failed && file_holds(path.text, &text);
    gm_buffer_free(&text);
    if (holds_winner || !file_exists(path.text))
        return GM_OK;
    Candidate present;
    const GmStatus status = submission_read(folder, &present.grid, &present.moves, error);
    if (status != GM_OK)
        return status == GM_BAD_INPUT ? GM_OK : status;
    if (present.moves > winner->best.moves) {
        console_warning("%s stays: it takes %u moves, and this run's grid only %u", path.text,
                        present.moves, winner->best.moves);
        *winner = (Winner){present, path_of("earlier result"), true};
    }
    return GM_OK;
}

static GmStatus write_solution_and_picture(const Stage *stage, const GmSokobanGrid *grid,
                                           GmError *error)
{
    const char *outputs = stage->site->outputs;
    const Key source = key_of_grid(grid);
    if (derived_is_current(outputs, SOLUTION, source) &&
        derived_is_current(outputs, PICTURE, source))
        return GM_OK;

    GmBuffer path = {0};
    GmBuffer svg = {0};
    uint32_t moves;
    GmStatus status =
        solver_pool_solve(&((Populations *)stage->own)->pool, grid, &moves, &path, error);
    if (status == GM_OK)
        status = stage->site->painter.sokoban(grid, gm_buffer_text(&path), &svg, error);
    gm_buffer_puts(&path, "\n");
    if (status == GM_OK)
        status = derived_write(outputs, SOLUTION, source, &path, error);
    if (status == GM_OK)
        status = derived_write(outputs, PICTURE, source, &svg, error);
    gm_buffer_free(&path);
    gm_buffer_free(&svg);
    return status;
}

static GmStatus describe(Stage *stage, const Winner *winner, GmError *error)
{
    const Populations *populations = stage->own;
    const Candidate *best = &winner->best;
    stage->entry =
        json_pack("{s:I, s:f, s:I, s:I, s:b, s:o, s:s, s:s, s:s}", "moves", (json_int_t)best->moves,
                  "points", gm_sokoban_points(best->moves), "rows", (json_int_t)best->grid.rows,
                  "columns", (json_int_t)best->grid.columns, "kept", winner->kept, "origin",
                  json_text(winner->origin.text), "grid", "sokoban/" SUBMISSION_GRID, "solution",
                  SOLUTION, "picture", PICTURE);
    return effort_describe(populations->searches, populations->count, SOKOBAN_PUZZLE.scoring,
                           "moves", stage->entry, error);
}

static GmStatus finish(Stage *stage, GmError *error)
{
    const Populations *populations = stage->own;
    Winner winner = {0};
    choose_winner(stage, &winner);

    // A stopped run has a best so far. A shard has none, while others' populations may beat it.
    size_t left = 0;
    bool is_final = winner.best.moves > 0;
    for (size_t i = 0; i < populations->count; i++) {
        const Search *search = populations->searches[i];
        left += !search_is_usable(search);
        is_final = is_final && (search->is_ours || search->view.complete);
    }
    if (!is_final) {
        stage_note_left(stage, "best", left, populations->count);
        return GM_OK;
    }

    const Path folder = path_of("%s/%s", stage->site->outputs, stage->name);
    GmStatus status = confirm(&winner.best, error);
    if (status == GM_OK)
        status = prefer_better_file(folder.text, &winner, error);
    if (status == GM_OK)
        status = submission_write(folder.text, &winner.best.grid, winner.best.moves, error);
    if (status == GM_OK)
        status = describe(stage, &winner, error);
    return status == GM_OK ? write_solution_and_picture(stage, &winner.best.grid, error) : status;
}

static GmStatus check_folder(const char *folder, json_t *facts, GmError *error)
{
    Candidate present;
    const GmStatus status = submission_read(folder, &present.grid, &present.moves, error);
    if (status != GM_OK)
        return status;
    json_object_set_new(facts, "moves", json_integer(present.moves));
    return submission_check(folder, &present.grid, present.moves, error);
}

const StageKind SOKOBAN_STAGE = {
    .puzzle = &SOKOBAN_PUZZLE,
    .work_size = sizeof(Candidate),
    .read = read_grid,
    .need = need,
    .begin = begin,
    .finish = finish,
    .free_own = free_populations,
    .check_folder = check_folder,
};
