// Where a board's gap lies, by the saved state.

#include "os/console.h"
#include "puzzles/azul/alone.h"
#include "puzzles/azul/commands.h"
#include "store/layout.h"

#include <inttypes.h>
#include <stdlib.h>

static const struct {
    const char *field;
    int width;
} COLUMNS[] = {
    {"index", 7}, {"row", 6},    {"column", 7}, {"rows", 6}, {"columns", 8},
    {"cells", 8}, {"score", 10}, {"bound", 10}, {"gap", 6},
};

static void put_table(const json_t *components, GmBuffer *text)
{
    const size_t count = sizeof COLUMNS / sizeof *COLUMNS;
    for (size_t i = 0; i < count; i++)
        gm_buffer_printf(text, " %*s", COLUMNS[i].width - 1, COLUMNS[i].field);
    gm_buffer_puts(text, "     CPU s\n");
    for (size_t row = 0; row < json_array_size(components); row++) {
        const json_t *component = json_array_get(components, row);
        for (size_t i = 0; i < count; i++)
            gm_buffer_printf(text, " %*" JSON_INTEGER_FORMAT, COLUMNS[i].width - 1,
                             json_integer_value(json_object_get(component, COLUMNS[i].field)));
        gm_buffer_printf(text, " %9.2f\n",
                         json_number_value(json_object_get(component, "seconds")));
    }
}

static GmStatus list(const AzulWork *work, Search *const *searches, const AzulAnswer *answer,
                     const Options *options, GmError *error)
{
    const GmStanding whole = answer->whole;
    const size_t open = work->split.count - answer->proved;
    json_t *report = json_pack(
        "{s:I, s:I, s:I, s:I, s:o}", "score", (json_int_t)whole.score, "bound",
        (json_int_t)whole.bound, "gap", (json_int_t)(whole.bound - whole.score), "proved",
        (json_int_t)answer->proved, "components", azul_list_open(work, searches, answer, SIZE_MAX));
    GmBuffer text = {.failed = !report};
    if (options->given & OPTION(JSON)) {
        json_append(report, &text);
        gm_buffer_puts(&text, "\n");
    } else {
        gm_buffer_printf(&text,
                         "score %" PRId64 ", bound %" PRId64 "; %zu of %zu components open\n",
                         whole.score, whole.bound, open, work->split.count);
        if (open > 0)
            put_table(json_object_get(report, "components"), &text);
    }
    GmStatus status = json_check(error);
    if (status == GM_OK)
        status = file_write_stdout(&text, error);
    gm_buffer_free(&text);
    json_decref(report);
    return status;
}

static GmStatus print_component(const GmAzulComponent *component, GmError *error)
{
    const GmCell extent = azul_extent_of(component);
    GmAzulBoard board = {
        .rows = extent.row,
        .columns = extent.column,
        .cell_count = component->shape.count,
        .occupied = calloc(extent.row, extent.column),
    };
    if (!board.occupied)
        return gm_fail_memory(error);
    for (size_t i = 0; i < component->shape.count; i++)
        board.occupied[azul_square_of(&board, component->shape.cells[i])] = 1;
    GmBuffer text = {0};
    gm_azul_board_format(&board, &text);
    const GmStatus status = file_write_stdout(&text, error);
    gm_buffer_free(&text);
    free(board.occupied);
    return status;
}

static GmStatus extract(AzulWork *work, uint64_t index, GmError *error)
{
    const GmStatus status = gm_azul_split(&work->board, &work->split, error);
    if (status != GM_OK)
        return status;
    if (index >= work->split.count)
        return gm_fail(error, GM_BAD_INPUT,
                       "there is no component %" PRIu64 ": the board has %zu, counted from 0",
                       index, work->split.count);
    return print_component(&work->split.components[index], error);
}

// It takes no lock and writes nothing, so it works beside a live run.
static GmStatus list_by_journal(AzulWork *work, const Options *options, GmError *error)
{
    const Path path = layout_journal(options->outputs, "azul");
    if (options->given & OPTION(OUTPUTS) && !file_is_folder(options->outputs))
        return gm_fail(error, GM_IO_FAILURE, "%s: there is no such folder", options->outputs);
    Journal journal;
    journal_init(&journal, path.text);
    GmStatus status = journal_load(&journal, error);
    Settings settings = options_settings(options);
    if (status == GM_OK && !journal.earlier.settings)
        console_warning("%s holds no saved state, so this shows a quick opening only",
                        options->outputs);
    else if (status == GM_OK)
        settings_parse(journal.earlier.settings, &settings);
    // Only a component that the journal knows nothing of is searched, and only briefly.
    settings = (Settings){.seed = settings.seed, .shard = {1, 1}};
    if (status == GM_OK)
        status = azul_search_alone(work, &journal, &settings, options, list, error);
    journal_close(&journal);
    return status;
}

static ExitStatus inspect(const Options *options)
{
    AzulWork work = {0};
    GmError error;
    GmStatus status = operand_azul_board(options, &work.board, &error);
    if (status == GM_OK)
        status = options->given & OPTION(EXTRACT) ? extract(&work, options->extract, &error)
                                                  : list_by_journal(&work, options, &error);
    azul_work_free(&work);
    return command_result(status, &error);
}

const Command AZUL_INSPECT_COMMAND = {
    .name = "azul inspect",
    .operands = "BOARD",
    .least_operands = 1,
    .most_operands = 1,
    .options = OPTION(OUTPUTS) | OPTION(JSON) | OPTION(EXTRACT),
    .summary = "list a board's open components",
    .details =
        "Lists the components whose score is below their bound, largest gap first, by the state\n"
        "saved in --outputs. --extract prints the one of that index as a board of its own.",
    .run = inspect,
};
