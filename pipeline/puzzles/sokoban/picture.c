// A Sokoban grid with its solution: the box's route, every step that the player ever takes, and
// the player's loop, which is the longest walk between two pushes.
//
// view.js animates the elements of class "box" and "player", and view.css has the legend.
#include "puzzles/sokoban/sokoban.h"

#include "report/picture.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    WALL_COLOUR = 0x3a4763,
    STEP_COLOUR = 0x1b4a63,
    LOOP_COLOUR = 0x2cc4d9,
    BOX_COLOUR = 0xffb63d,
    STORAGE_COLOUR = 0x6fdc8c,
};

enum { STEP_RIGHT = 1, STEP_DOWN = 2 };

typedef struct {
    GmCell *player; // where it stands after each number of moves
    GmCell *box;    // where its centre lies after each number of pushes
    size_t pushes;
    size_t loop_start; // the moves before the loop
    size_t loop_length;
    uint8_t steps[GM_SOKOBAN_MAX_AREA]; // which of a cell's two onward edges are ever walked
} Replay;

static GmCell moved(GmCell cell, char move)
{
    const int direction = tolower((unsigned char)move);
    return (GmCell){cell.row + (direction == 'd') - (direction == 'u'),
                    cell.column + (direction == 'r') - (direction == 'l')};
}

static GmStatus replay_path(const GmSokobanGrid *grid, const char *path, Replay *replay,
                            GmError *error)
{
    replay->player[0] = grid->player;
    replay->box[0] = (GmCell){grid->box.row + 1, grid->box.column + 1};
    for (size_t move = 0, walk_start = 0; path[move]; move++) {
        const GmCell from = replay->player[move];
        const GmCell to = replay->player[move + 1] = moved(from, path[move]);
        if (!strchr("lurdLURD", path[move]) || to.row >= grid->rows || to.column >= grid->columns ||
            grid->wall[to.row * grid->columns + to.column])
            return gm_fail(error, GM_BAD_INPUT, "move %zu of the solution is not legal", move + 1);

        const GmCell first = to.row < from.row || to.column < from.column ? to : from;
        replay->steps[first.row * grid->columns + first.column] |=
            to.row == from.row ? STEP_RIGHT : STEP_DOWN;
        if (isupper((unsigned char)path[move])) {
            replay->box[replay->pushes + 1] = moved(replay->box[replay->pushes], path[move]);
            replay->pushes++;
            walk_start = move + 1;
        } else if (move + 1 - walk_start > replay->loop_length) {
            replay->loop_start = walk_start;
            replay->loop_length = move + 1 - walk_start;
        }
    }
    return GM_OK;
}

static void draw_walls(GmBuffer *svg, const GmSokobanGrid *grid)
{
    gm_buffer_printf(svg, "<path class=\"walls\" fill=\"#%06x\" d=\"", WALL_COLOUR);
    for (uint32_t row = 0; row < grid->rows; row++) {
        const bool *wall = &grid->wall[row * grid->columns];
        for (uint32_t column = 0; column < grid->columns; column++) {
            const uint32_t first = column;
            while (column < grid->columns && wall[column])
                column++;
            if (column > first)
                gm_buffer_printf(svg, "M%" PRIu32 " %" PRIu32 "H%" PRIu32 "v1H%" PRIu32 "z", first,
                                 row, column, first);
        }
    }
    gm_buffer_puts(svg, "\"/>\n");
}

static void open_line(GmBuffer *svg, const char *name, unsigned colour, const char *width)
{
    gm_buffer_printf(svg,
                     "<path class=\"%s\" fill=\"none\" stroke=\"#%06x\" stroke-width=\"%s\" d=\"",
                     name, colour, width);
}

static void draw_routes(GmBuffer *svg, const GmSokobanGrid *grid, const Replay *replay)
{
    gm_buffer_puts(svg, "<g transform=\"translate(.5 .5)\">\n");
    open_line(svg, "steps", STEP_COLOUR, ".12");
    for (uint32_t cell = 0; cell < grid->rows * grid->columns; cell++) {
        const uint8_t steps = replay->steps[cell];
        if (steps)
            gm_buffer_printf(svg, "M%" PRIu32 " %" PRIu32 "%s%s", cell % grid->columns,
                             cell / grid->columns, steps & STEP_RIGHT ? "h1h-1" : "",
                             steps & STEP_DOWN ? "v1" : "");
    }
    gm_buffer_puts(svg, "\"/>\n");
    open_line(svg, "loop", LOOP_COLOUR, ".16");
    markup_line(svg, replay->player + replay->loop_start, replay->loop_length + 1);
    gm_buffer_puts(svg, "\"/>\n</g>\n");
    open_line(svg, "route", BOX_COLOUR, ".22");
    markup_line(svg, replay->box, replay->pushes + 1);
    gm_buffer_puts(svg, "\"/>\n");
}

static void draw_pieces(GmBuffer *svg, const GmSokobanGrid *grid)
{
    gm_buffer_printf(svg,
                     "<rect class=\"storage\" x=\"%" PRIu32 ".1\" y=\"%" PRIu32
                     ".1\" width=\"1.8\" "
                     "height=\"1.8\" rx=\".2\" fill=\"#%06x\" fill-opacity=\".3\" stroke=\"#%06x\" "
                     "stroke-width=\".16\"/>\n",
                     grid->storage.column, grid->storage.row, STORAGE_COLOUR, STORAGE_COLOUR);
    gm_buffer_printf(svg,
                     "<rect class=\"box\" x=\"%" PRIu32 ".1\" y=\"%" PRIu32 ".1\" width=\"1.8\" "
                     "height=\"1.8\" rx=\".2\" fill=\"#%06x\"/>\n",
                     grid->box.column, grid->box.row, BOX_COLOUR);
    gm_buffer_printf(svg,
                     "<circle class=\"player\" cx=\"%" PRIu32 ".5\" cy=\"%" PRIu32 ".5\" r=\".44\" "
                     "fill=\"#%06x\"/>\n",
                     grid->player.column, grid->player.row, PALETTE_MARK);
}

GmStatus picture_sokoban(const GmSokobanGrid *grid, const char *path, GmBuffer *svg, GmError *error)
{
    const size_t moves = strlen(path);
    Replay replay = {
        .player = calloc(moves + 1, sizeof *replay.player),
        .box = calloc(moves + 1, sizeof *replay.box),
    };
    GmStatus status = replay.player && replay.box ? replay_path(grid, path, &replay, error)
                                                  : gm_fail_memory(error);
    if (status == GM_OK) {
        markup_open_svg(svg, grid->rows, grid->columns,
                        moves > 0 ? "Sokoban grid with the box's route and the player's loop"
                                  : "Sokoban grid with no solution");
        draw_walls(svg, grid);
        draw_routes(svg, grid, &replay);
        draw_pieces(svg, grid);
        gm_buffer_puts(svg, "</svg>\n");
        status = gm_buffer_status(svg, error);
    }
    free(replay.player);
    free(replay.box);
    return status;
}
