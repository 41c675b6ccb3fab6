#include "puzzles/azul/azul.h"

#include "os/console.h"

enum { MOST_BLOCKS = 8000 };

static const Option BLOCKS = {"blocks",           "N", "blocks along each side of the board",
                              option_number,      "1", 1,
                              .most = MOST_BLOCKS};
static const Option SIZE = {
    "size", "N", "squares along each side of a block", option_number, "58", 1, .most = MOST_BLOCKS};
static const Option DENSITY = {"density", "LOW,HIGH", "a block's share of cells, or a range",
                               option_range, .fallback = "0.55,0.66"};
static const Option NAME = {"name", "NAME", "call the board NAME.in", option_text,
                            .fallback = "custom"};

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

// Under a name that no run takes for an input.
static GmStatus back_up(const char *path, GmError *error)
{
    Path backup;
    unsigned number = 0;
    do
        backup = path_of("%s.~%u~", path, ++number);
    while (file_exists(backup.text));
    const GmStatus status = file_copy(path, backup.text, error);
    if (status == GM_OK)
        console_warning("%s held another board, which is now %s", path, backup.text);
    return status;
}

static GmStatus save(const GmAzulRecipe *recipe, const GmAzulBoard *board, const GmBuffer *text,
                     const char *folder, GmError *error)
{
    const Path path = path_of("%s/%s.in", folder, recipe->name);
    if (is_official(path.text)) {
        console_warning("%s stays: it has a target score, so it is no generated board", path.text);
        return GM_OK;
    }
    GmStatus status = file_check_writable(path.text, error);
    if (status == GM_OK && !text->failed && file_exists(path.text) && !file_holds(path.text, text))
        status = back_up(path.text, error);
    if (status == GM_OK)
        status = file_replace(path.text, text, FILE_DURABLE, error);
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
    const OwnValue blocks = options_own(options, &BLOCKS);
    const OwnValue size = options_own(options, &SIZE);
    const OwnValue density = options_own(options, &DENSITY);
    const OwnValue name = options_own(options, &NAME);
    if (blocks.is_given || size.is_given || density.is_given || name.is_given) {
        const GmAzulRecipe recipe = {
            .name = name.text,
            .seed = options->seed,
            .blocks = (uint32_t)blocks.number,
            .block_size = (uint32_t)size.number,
            .density_low = density.range.low,
            .density_high = density.range.high,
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
    .syntax.shared = OPTION(OUTPUTS) | OPTION(SEED),
    .syntax.own = {&BLOCKS, &SIZE, &DENSITY, &NAME},
    .syntax.without_default = OPTION(OUTPUTS) | OPTION(SEED),
    .summary = "make the ten boards, or one of your own",
    .details =
        "Writes the statement's ten boards to --outputs, which must be given. A --seed is added\n"
        "to the seed of each. With --blocks, --size, --density or --name it makes one board\n"
        "from that very seed, or from 1, and prints it unless --outputs is given.\n"
        "A file that holds another board is kept as NAME.in.~1~.",
    .run = generate,
};
