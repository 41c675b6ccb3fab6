#include "cli/command.h"

static ExitStatus solve(const Options *options)
{
    GmCheckersBoard board = {0};
    GmCheckersPath path = {0};
    GmBuffer text = {0};
    GmError error;
    const GmStatus status = operand_checkers_solved(options, &board, &path, &error);
    if (status == GM_OK)
        gm_checkers_path_format(&path, &text);
    gm_checkers_path_free(&path);
    gm_checkers_board_free(&board);
    return command_print(status, &text, &error);
}

const Command CHECKERS_SOLVE_COMMAND = {
    .name = "checkers solve",
    .operands = "[BOARD]",
    .most_operands = 1,
    .summary = "print the smallest sequence that captures all",
    .details = "Prints the winning king's squares, one to a line, or \"impossible\".",
    .run = solve,
};
