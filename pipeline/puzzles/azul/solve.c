#include "engine/supervisor.h"
#include "os/console.h"
#include "os/signals.h"
#include "puzzles/azul/board.h"
#include "puzzles/azul/commands.h"
#include "puzzles/azul/puzzle.h"

#include <inttypes.h>
#include <stdlib.h>

static void do_nothing(void *context)
{
    (void)context;
}

static GmStatus print_answer(const AzulWork *work, Search *const *searches, GmError *error)
{
    for (size_t i = 0; i < work->split.count; i++)
        if (!search_is_usable(searches[i]))
            return gm_fail(error, GM_STOPPED, "stopped before every component had an order");

    AzulAnswer answer;
    GmBuffer text = {0};
    GmStatus status = azul_work_answer(work, searches, &answer, error);
    if (status == GM_OK) {
        gm_azul_order_format(&answer.order, &text);
        status = file_write_stdout(&text, error);
    }
    if (status == GM_OK)
        console_note("score %" PRId64 ", bound %" PRId64 ", %s; %zu of %zu components proved",
                     answer.score, answer.bound, answer.score == answer.bound ? "optimal" : "open",
                     answer.proved, work->split.count);
    gm_buffer_free(&text);
    gm_azul_order_free(&answer.order);
    return status;
}

// The same searches as in a run, without a journal.
static GmStatus solve_board(AzulWork *work, Batch *batch, const Settings *settings, GmError *error)
{
    Campaign campaign;
    campaign_init(&campaign, batch, &AZUL_PUZZLE, NULL, settings, 0);
    Task waiter = {.run = do_nothing, .label = "deliver"};
    scheduler_prepare(&batch->scheduler, &waiter);
    Search **searches = NULL;
    GmStatus status = azul_work_start(work, &campaign, &waiter, &searches, error);
    batch->halted = batch->halted || status != GM_OK;
    scheduler_release(&batch->scheduler, &campaign.share_out);

    supervise(batch, (Campaign *[]){&campaign}, 1, NULL);
    if (status == GM_OK)
        status = print_answer(work, searches, error);
    free(searches);
    campaign_free(&campaign);
    return status;
}

static ExitStatus solve(const Options *options)
{
    Batch batch;
    batch_init(&batch, (uint32_t)options->jobs, options->time_limit, NULL);
    AzulWork work = {0};
    GmError error;
    GmStatus status = operand_azul_board(options, &work.board, &error);
    if (status == GM_OK) {
        signals_defer("Stopped. 'gridmill run azul' saves its work; this command does not.\n");
        const Settings settings = options_settings(options);
        status = solve_board(&work, &batch, &settings, &error);
    }
    const ExitStatus result = command_result(status, &error);
    if (signals_received() != 0)
        signals_bid_farewell();
    const bool failed = batch.failed;
    azul_work_free(&work);
    batch_free(&batch);
    return failed ? EXIT_FAILED : result;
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
