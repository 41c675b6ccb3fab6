#include "puzzles/azul/commands.h"

#include <inttypes.h>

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
