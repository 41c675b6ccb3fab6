// The three render commands.

#include "cli/command.h"
#include "engine/files.h"
#include "report/report.h"

typedef GmStatus Draw(const Options *options, GmBuffer *picture, GmError *error);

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

static GmStatus draw_sokoban(const Options *options, GmBuffer *svg, GmError *error)
{
    GmSokobanGrid grid;
    GmBuffer path = {0};
    uint32_t moves;
    GmStatus status = operand_sokoban_solved(options, &grid, &moves, &path, error);
    if (status == GM_OK)
        status = picture_sokoban(&grid, gm_buffer_text(&path), svg, error);
    gm_buffer_free(&path);
    return status;
}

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

static ExitStatus render(const Command *command, const Options *options, Draw *draw)
{
    if (!options->output)
        return command_misused(command->name, "the picture needs -o FILE");
    GmBuffer picture = {0};
    GmError error;
    GmStatus status = draw(options, &picture, &error);
    if (status == GM_OK)
        status = file_write_named(options->output, &picture, &error);
    gm_buffer_free(&picture);
    return command_result(status, &error);
}

static ExitStatus render_azul(const Options *options)
{
    return render(&AZUL_RENDER_COMMAND, options, draw_azul);
}

static ExitStatus render_sokoban(const Options *options)
{
    return render(&SOKOBAN_RENDER_COMMAND, options, draw_sokoban);
}

static ExitStatus render_checkers(const Options *options)
{
    return render(&CHECKERS_RENDER_COMMAND, options, draw_checkers);
}

const Command AZUL_RENDER_COMMAND = {
    .name = "azul render",
    .operands = "BOARD [ORDER] -o FILE.png",
    .least_operands = 1,
    .most_operands = 2,
    .options = OPTION(OUTPUT),
    .summary = "draw an order as a PNG",
    .details = "Colours each cell by when it is placed, and marks the seeds.",
    .run = render_azul,
};

const Command SOKOBAN_RENDER_COMMAND = {
    .name = "sokoban render",
    .operands = "[GRID] -o FILE.svg",
    .most_operands = 1,
    .options = OPTION(OUTPUT),
    .summary = "draw a grid and its solution as an SVG",
    .details = "Draws the walls, the box, the storage, the box's route and the player's loop.",
    .run = render_sokoban,
};

const Command CHECKERS_RENDER_COMMAND = {
    .name = "checkers render",
    .operands = "[BOARD] -o FILE.svg",
    .most_operands = 1,
    .options = OPTION(OUTPUT),
    .summary = "draw a board and its answer as an SVG",
    .details = "Draws the board and the winning king's path.",
    .run = render_checkers,
};
