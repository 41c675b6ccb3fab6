// Where a board's gap lies, by the saved state.
#include "puzzles/azul/azul.h"

#include "puzzles/registry.h"

#include <inttypes.h>

static const Option EXTRACT = {"extract", "K",
                               "print the component of index K as a board of its own",
                               option_number, .most = UINT32_MAX};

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

static GmStatus list(Answer *answer, const GmAzulOrder *order, GmError *error)
{
    (void)order;
    json_t *report = json_object();
    azul_describe(answer, "components", SIZE_MAX, report);
    const json_t *open = json_object_get(report, "components");
    const json_t *bound = json_object_get(report, "bound");
    GmBuffer text = {0};
    if (answer->stage->options->given & OPTION(JSON)) {
        json_append(report, JSON_FOR_OUTPUT, &text);
    } else {
        gm_buffer_printf(
            &text, "score %" PRId64 ", bound %" PRId64 "%s; %zu of %zu components open\n",
            json_integer_at(report, "score"), json_integer_at(report, "bound"),
            json_equal(bound, json_object_get(report, "certified_bound")) ? "" : " unchecked",
            json_array_size(open), answer->search_count);
        if (json_array_size(open) > 0)
            put_table(open, &text);
    }
    const GmStatus status = file_write_stdout(&text, error);
    gm_buffer_free(&text);
    json_decref(report);
    return status;
}

static GmStatus extract(const GmAzulBoard *board, uint64_t index, GmError *error)
{
    GmAzulSplit split = {0};
    GmAzulBoard part = {0};
    GmBuffer text = {0};
    GmStatus status = gm_azul_split(board, &split, error);
    if (status == GM_OK)
        status = index < split.count ? azul_board_with(split.components[index].shape, &part, error)
                                     : gm_fail(error, GM_BAD_INPUT,
                                               "there is no component %" PRIu64
                                               ": the board has %zu, counted from 0",
                                               index, split.count);
    if (status == GM_OK) {
        gm_azul_board_format(&part, &text);
        status = file_write_stdout(&text, error);
    }
    gm_buffer_free(&text);
    gm_azul_board_free(&part);
    gm_azul_split_free(&split);
    return status;
}

static GmStatus read_input(const Stage *stage, const char *name, GmAzulBoard *board, GmError *error)
{
    const InputFile *input = input_files_named(&stage->inputs, name);
    if (!input)
        return gm_fail(error, GM_BAD_INPUT,
                       "%s: there is no such file, and no input of that name in %s", name,
                       stage->inputs.place.text);
    FILE *stream;
    GmStatus status = input_open(input, &stream, error);
    if (status == GM_OK) {
        status = gm_azul_board_read(stream, input->path, board, error);
        fclose(stream);
    }
    return status;
}

// The operand is a file, or else the name of one of the folder's inputs.
static GmStatus find_board(const Options *options, GmAzulBoard *board, GmError *error)
{
    const char *name = options->operands[0];
    if ((file_exists(name) && !file_is_folder(name)) || strcmp(name, "-") == 0 || strchr(name, '/'))
        return operand_azul_board(options, board, error);
    Manifest manifest;
    Stage stage = {&AZUL_PUZZLE, options, .manifest = &manifest};
    GmStatus status = folder_recall(&manifest, options->outputs, PUZZLES, error);
    if (status == GM_OK)
        status = batch_find(&stage, true, is_puzzle_name, error);
    if (status == GM_OK)
        status = read_input(&stage, name, board, error);
    stage_free(&stage);
    manifest_close(&manifest);
    return status;
}

// It takes no lock and writes nothing, so it works beside a live run.
static ExitStatus inspect(const Options *options)
{
    const OwnValue index = options_own(options, &EXTRACT);
    GmAzulBoard board = {0};
    GmError error;
    GmStatus status =
        options->given & OPTION(OUTPUTS) && !file_is_folder(options->outputs)
            ? gm_fail(&error, GM_IO_FAILURE, "%s: there is no such folder", options->outputs)
            : find_board(options, &board, &error);
    if (status == GM_OK && index.is_given) {
        status = extract(&board, index.number, &error);
        gm_azul_board_free(&board);
    } else if (status == GM_OK) {
        status = azul_search_alone(&board, options->outputs, options, list, &error);
    }
    return command_result(status, &error);
}

const Command AZUL_INSPECT_COMMAND = {
    .name = "azul inspect",
    .operands = "BOARD",
    .least_operands = 1,
    .most_operands = 1,
    .syntax = {OPTION(INPUTS) | OPTION(OUTPUTS) | OPTION(JSON), .own = {&EXTRACT}},
    .summary = "list a board's open components",
    .details =
        "Lists the components whose score is below their bound, largest gap first, by the state\n"
        "saved in --outputs. BOARD is a file, or the name of one of the folder's inputs.\n"
        "--extract prints the component of that index as a board of its own.",
    .run = inspect,
};
