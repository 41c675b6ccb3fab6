// The commands that take a board and an order.
#include "puzzles/azul/azul.h"

#include <inttypes.h>

GmStatus operand_azul_board(const Options *options, GmAzulBoard *board, GmError *error)
{
    Operand file;
    GmStatus status = operand_open(options, 0, &file, error);
    if (status == GM_OK)
        status = gm_azul_board_read(file.stream, file.name, board, error);
    return operand_close(&file, status);
}

static GmStatus operand_azul_order(const Options *options, const GmAzulBoard *board,
                                   GmAzulOrder *order, GmError *error)
{
    Operand file;
    GmStatus status = operand_open(options, 1, &file, error);
    if (status == GM_OK)
        status = gm_azul_order_read(file.stream, file.name, board, order, error);
    return operand_close(&file, status);
}

static GmStatus draw_azul(const Options *options, GmBuffer *png, GmError *error)
{
    GmAzulBoard board = {0};
    GmAzulOrder order = {0};
    GmStatus status = operand_azul_board(options, &board, error);
    if (status == GM_OK)
        status = operand_azul_order(options, &board, &order, error);
    if (status == GM_OK)
        status = picture_azul(&board, &order, png, error);
    gm_azul_order_free(&order);
    gm_azul_board_free(&board);
    return status;
}

static ExitStatus render_azul(const Options *options)
{
    return command_render(&AZUL_RENDER_COMMAND, options, draw_azul);
}

const Command AZUL_RENDER_COMMAND = {
    .name = "azul render",
    .operands = "BOARD [ORDER] -o FILE.png",
    .least_operands = 1,
    .most_operands = 2,
    .syntax.shared = OPTION(OUTPUT),
    .summary = "draw an order as a PNG",
    .details = "Colours each cell by when it is placed, and marks the starts.",
    .run = render_azul,
};

static ExitStatus score_order(const Options *options)
{
    GmAzulBoard board = {0};
    GmAzulOrder order = {0};
    GmError error;
    int64_t score = 0;
    GmStatus status = operand_azul_board(options, &board, &error);
    if (status == GM_OK)
        status = operand_azul_order(options, &board, &order, &error);
    if (status == GM_OK)
        status = gm_azul_score(&board, &order, &score, NULL, &error);

    GmBuffer text = {0};
    gm_buffer_printf(&text, "%" PRId64 "\n", score);
    double credit;
    if (status == GM_OK && gm_azul_credit(&board, score, &credit))
        gm_buffer_printf(&text, "credit %.6f\npoints %.5f\n", credit,
                         credit * GM_AZUL_POINTS_PER_BOARD);
    gm_azul_order_free(&order);
    gm_azul_board_free(&board);
    return command_print(status, &text, &error);
}

const Command AZUL_SCORE_COMMAND = {
    .name = "azul score",
    .operands = "BOARD [ORDER]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "check an order and print its score",
    .details =
        "Prints the order's score on the first line. If the board's header has a target above\n"
        "its baseline, the statement's credit and points follow.",
    .run = score_order,
};
