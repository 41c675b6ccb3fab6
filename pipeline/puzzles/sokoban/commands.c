#include "puzzles/sokoban/sokoban.h"

static const Option PATH = {"path", .help = "also print the moves, in LURD notation"};

static GmStatus operand_sokoban_solved(const Options *options, GmSokobanGrid *grid, uint32_t *moves,
                                       GmBuffer *path, GmError *error)
{
    Operand file;
    GmStatus status = operand_open(options, 0, &file, error);
    if (status == GM_OK)
        status = gm_sokoban_grid_read(file.stream, file.name, grid, error);
    if (status == GM_OK)
        status = gm_sokoban_count(grid, moves, path, error);
    return operand_close(&file, status);
}

static ExitStatus solve(const Options *options)
{
    GmSokobanGrid grid;
    GmBuffer path = {0};
    GmError error;
    uint32_t moves = GM_SOKOBAN_UNSOLVABLE;
    const GmStatus status = operand_sokoban_solved(
        options, &grid, &moves, options_own(options, &PATH).is_given ? &path : NULL, &error);

    GmBuffer text = {0};
    if (moves == GM_SOKOBAN_UNSOLVABLE)
        gm_buffer_puts(&text, "unsolvable\n");
    else
        gm_buffer_printf(&text, "%u\nscore %.2f\n", moves, gm_sokoban_points(moves));
    if (path.size > 0)
        gm_buffer_printf(&text, "%s\n", path.data);
    gm_buffer_free(&path);
    return command_print(status, &text, &error);
}

const Command SOKOBAN_SOLVE_COMMAND = {
    .name = "sokoban solve",
    .operands = "[GRID]",
    .most_operands = 1,
    .syntax.own = {&PATH},
    .summary = "count the fewest moves that solve a grid",
    .details =
        "Prints the fewest moves, or \"unsolvable\", on the first line, and then the statement's\n"
        "score. In LURD notation, small letters walk and capitals push.",
    .run = solve,
};

static GmStatus draw_sokoban(const Options *options, GmBuffer *svg, GmError *error)
{
    GmSokobanGrid grid;
    GmBuffer path = {0};
    uint32_t moves;
    GmStatus status = operand_sokoban_solved(options, &grid, &moves, &path, error);
    if (status == GM_OK)
        status = picture_sokoban(&grid, gm_buffer_text(&path), svg, error);
    gm_buffer_free(&path);
    return status;
}

static ExitStatus render_sokoban(const Options *options)
{
    return command_render(&SOKOBAN_RENDER_COMMAND, options, draw_sokoban);
}

const Command SOKOBAN_RENDER_COMMAND = {
    .name = "sokoban render",
    .operands = "[GRID] -o FILE.svg",
    .most_operands = 1,
    .syntax.shared = OPTION(OUTPUT),
    .summary = "draw a grid and its solution as an SVG",
    .details = "Draws the walls, the box, the storage, the box's route and the player's loop.",
    .run = render_sokoban,
};
