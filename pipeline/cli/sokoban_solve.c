#include "cli/command.h"

static ExitStatus solve(const Options *options)
{
    GmSokobanGrid grid;
    GmBuffer path = {0};
    GmError error;
    uint32_t moves = GM_SOKOBAN_UNSOLVABLE;
    const GmStatus status = operand_sokoban_solved(
        options, &grid, &moves, options->given & OPTION(PATH) ? &path : NULL, &error);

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
    .options = OPTION(PATH),
    .summary = "count the fewest moves that solve a grid",
    .details =
        "Prints the fewest moves, or \"unsolvable\", on the first line, and then the statement's\n"
        "score. In LURD notation, small letters walk and capitals push.",
    .run = solve,
};
