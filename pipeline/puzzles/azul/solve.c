#include "puzzles/azul/azul.h"

#include "os/console.h"
#include "os/signals.h"

#include <inttypes.h>

static GmStatus print_answer(Answer *answer, const GmAzulOrder *order, GmError *error)
{
    GmBuffer text = {0};
    gm_azul_order_format(order, &text);
    const GmStatus status = file_write_stdout(&text, error);
    gm_buffer_free(&text);
    json_t *figures = json_object();
    azul_describe(answer, "open", 0, figures);
    const bool is_optimal = json_is_true_at(figures, "optimal");
    if (status == GM_OK)
        console_note("score %" PRId64 ", bound %" PRId64 "%s; %" PRId64 " of %zu components proved",
                     json_integer_at(figures, "score"), json_integer_at(figures, "bound"),
                     is_optimal ? ", optimal" : " unchecked, open",
                     json_integer_at(figures, "proved"), answer->search_count);
    json_decref(figures);
    return status;
}

static ExitStatus solve(const Options *options)
{
    GmAzulBoard board;
    GmError error;
    GmStatus status = operand_azul_board(options, &board, &error);
    if (status == GM_OK) {
        signals_defer("Stopped. 'gridmill run azul' saves its work; this command does not.\n");
        status = azul_search_alone(&board, NULL, options, print_answer, &error);
    }
    const ExitStatus result = command_result(status, &error);
    if (signals_received() != 0)
        signals_bid_farewell();
    return result;
}

const Command AZUL_SOLVE_COMMAND = {
    .name = "azul solve",
    .operands = "[BOARD]",
    .most_operands = 1,
    .syntax.shared = OPTION(JOBS) | OPTION(SEED) | OPTION(EFFORT) | OPTION(TIME_LIMIT),
    .summary = "print the best order for one board",
    .details =
        "Prints the order that 'gridmill run' would write for the board, and its score and bound\n"
        "on standard error. It saves no state.",
    .run = solve,
};
