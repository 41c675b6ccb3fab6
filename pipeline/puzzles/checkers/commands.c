#include "puzzles/checkers/checkers.h"

static GmStatus operand_checkers_solved(const Options *options, GmCheckersBoard *board,
                                        GmCheckersPath *path, GmError *error)
{
    Operand file;
    GmStatus status = operand_open(options, 0, &file, error);
    if (status == GM_OK)
        status = gm_checkers_board_read(file.stream, file.name, board, error);
    if (status == GM_OK)
        status = gm_checkers_solve(board, path, error);
    return operand_close(&file, status);
}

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

static GmStatus draw_checkers(const Options *options, GmBuffer *svg, GmError *error)
{
    GmCheckersBoard board = {0};
    GmCheckersPath path = {0};
    GmStatus status = operand_checkers_solved(options, &board, &path, error);
    if (status == GM_OK)
        status = picture_checkers(&board, &path, svg, error);
    gm_checkers_path_free(&path);
    gm_checkers_board_free(&board);
    return status;
}

static ExitStatus render_checkers(const Options *options)
{
    return command_render(&CHECKERS_RENDER_COMMAND, options, draw_checkers);
}

const Command CHECKERS_RENDER_COMMAND = {
    .name = "checkers render",
    .operands = "[BOARD] -o FILE.svg",
    .most_operands = 1,
    .syntax.shared = OPTION(OUTPUT),
    .summary = "draw a board and its answer as an SVG",
    .details = "Draws the board and the winning king's path.",
    .run = render_checkers,
};
