#include "os/console.h"
#include "os/signals.h"
#include "puzzles/azul/alone.h"
#include "puzzles/azul/commands.h"

#include <inttypes.h>

static GmStatus print_answer(const AzulWork *work, Search *const *searches,
                             const AzulAnswer *answer, const Options *options, GmError *error)
{
    (void)searches, (void)options;
    const GmStanding whole = answer->whole;
    GmBuffer text = {0};
    gm_azul_order_format(&answer->order, &text);
    const GmStatus status = file_write_stdout(&text, error);
    if (status == GM_OK)
        console_note("score %" PRId64 ", bound %" PRId64 ", %s; %zu of %zu components proved",
                     whole.score, whole.bound, whole.score == whole.bound ? "optimal" : "open",
                     answer->proved, work->split.count);
    gm_buffer_free(&text);
    return status;
}

static ExitStatus solve(const Options *options)
{
    AzulWork work = {0};
    GmError error;
    GmStatus status = operand_azul_board(options, &work.board, &error);
    if (status == GM_OK) {
        signals_defer("Stopped. 'gridmill run azul' saves its work; this command does not.\n");
        const Settings settings = options_settings(options);
        status = azul_search_alone(&work, NULL, &settings, options, print_answer, &error);
    }
    const ExitStatus result = command_result(status, &error);
    if (signals_received() != 0)
        signals_bid_farewell();
    azul_work_free(&work);
    return result;
}

const Command AZUL_SOLVE_COMMAND = {
    .name = "azul solve",
    .operands = "[BOARD]",
    .most_operands = 1,
    .options = OPTION(JOBS) | OPTION(SEED) | OPTION(EFFORT) | OPTION(TIME_LIMIT),
    .summary = "print the best order for one board",
    .details =
        "Prints the order that 'gridmill run' would write for the board, and its score and bound\n"
        "on standard error. It saves no state.",
    .run = solve,
};
