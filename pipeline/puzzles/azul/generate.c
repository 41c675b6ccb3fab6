#include "os/console.h"
#include "os/files.h"
#include "puzzles/azul/commands.h"

static const OptionSet ONE_BOARD = OPTION(BLOCKS) | OPTION(SIZE) | OPTION(DENSITY) | OPTION(NAME);

// The generator never knows a target, so a board that has one cannot be made again.
static bool is_official(const char *path)
{
    FILE *stream;
    GmError ignored;
    if (file_open(path, &stream, &ignored) != GM_OK)
        return false;
    GmAzulBoard board = {0};
    const bool official = gm_azul_board_read(stream, path, &board, &ignored) == GM_OK &&
                          board.target > board.baseline;
    gm_azul_board_free(&board);
    fclose(stream);
    return official;
}

static GmStatus save(const GmAzulRecipe *recipe, const GmAzulBoard *board, const GmBuffer *text,
                     const char *folder, GmError *error)
{
    const Path path = path_of("%s/%s.in", folder, recipe->name);
    if (is_official(path.text)) {
        console_warning("%s stays: it has a target score, so it is no generated board", path.text);
        return GM_OK;
    }
    const GmStatus status = file_replace(path.text, text, FILE_DURABLE, error);
    if (status == GM_OK)
        console_note("%s: %u by %u, %zu cells", path.text, board->rows, board->columns,
                     board->cell_count);
    return status;
}

// `folder` is NULL for standard output.
static GmStatus make(const GmAzulRecipe *recipe, const char *folder, GmError *error)
{
    GmAzulBoard board;
    GmStatus status = gm_azul_generate(recipe, &board, error);
    if (status != GM_OK)
        return status;
    GmBuffer text = {0};
    gm_azul_board_format(&board, &text);
    status = folder ? save(recipe, &board, &text, folder, error) : file_write_stdout(&text, error);
    gm_buffer_free(&text);
    gm_azul_board_free(&board);
    return status;
}

static ExitStatus generate(const Options *options)
{
    const char *folder = options->given & OPTION(OUTPUTS) ? options->outputs : NULL;
    GmError error;
    if (options->given & ONE_BOARD) {
        const GmAzulRecipe recipe = {
            .name = options->name,
            .seed = options->seed,
            .blocks = (uint32_t)options->blocks,
            .block_size = (uint32_t)options->size,
            .density_low = options->density.low,
            .density_high = options->density.high,
        };
        return command_result(make(&recipe, folder, &error), &error);
    }
    if (!folder)
        return command_misused(AZUL_GENERATE_COMMAND.name, "the ten boards need --outputs DIR");

    GmStatus status = GM_OK;
    for (size_t i = 0; status == GM_OK && i < GM_AZUL_RECIPE_COUNT; i++) {
        GmAzulRecipe recipe = *gm_azul_recipe(i);
        recipe.seed += options->given & OPTION(SEED) ? options->seed : 0;
        status = make(&recipe, folder, &error);
    }
    return command_result(status, &error);
}

const Command AZUL_GENERATE_COMMAND = {
    .name = "azul generate",
    .operands = "",
    .options = OPTION(OUTPUTS) | OPTION(SEED) | ONE_BOARD,
    .without_default = OPTION(OUTPUTS) | OPTION(SEED),
    .summary = "make the ten boards, or one of your own",
    .details =
        "Writes the statement's ten boards to --outputs, which must be given. A --seed is added\n"
        "to the seed of each. With --blocks, --size, --density or --name it makes one board\n"
        "from that very seed, or from 1, and prints it unless --outputs is given.",
    .run = generate,
};
