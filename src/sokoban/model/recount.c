// The second opinion: a forward breadth-first search over every (box, player), straight from the
// rules. It prunes nothing and shares no search code with solve.c.
#include "sokoban/model/solve.h"

#include <stdlib.h>

// Cells of the grid with one ring of wall round it.
enum { MAX_CELLS = (GM_SOKOBAN_MAX_SIDE_SUM / 2 + 2) * (GM_SOKOBAN_MAX_SIDE_SUM / 2 + 2) };

typedef struct {
    uint16_t box; // its top left cell
    uint16_t player;
} State;

typedef struct {
    int32_t width;
    bool floor[MAX_CELLS];
    bool box_fits[MAX_CELLS];
    uint8_t *seen; // a bit for each state
    State *queue;  // room for every state
    size_t queued;
} Search;

static uint16_t cell_index(const Search *search, GmCell cell)
{
    return (uint16_t)((cell.row + 1) * (uint32_t)search->width + cell.column + 1);
}

// Returns the number of floor cells.
static size_t load(Search *search, const GmSokobanGrid *grid)
{
    const int32_t width = search->width = (int32_t)grid->columns + 2;
    size_t floor_count = 0;
    for (uint32_t i = 0; i < grid->rows * grid->columns; i++) {
        const GmCell cell = {i / grid->columns, i % grid->columns};
        search->floor[cell_index(search, cell)] = !grid->wall[i];
        floor_count += !grid->wall[i];
    }
    for (int32_t cell = 0; cell + width + 1 < MAX_CELLS; cell++)
        search->box_fits[cell] = search->floor[cell] && search->floor[cell + 1] &&
                                 search->floor[cell + width] && search->floor[cell + width + 1];
    return floor_count;
}

static void visit(Search *search, int32_t box, int32_t player)
{
    const size_t index = (size_t)box * MAX_CELLS + (size_t)player;
    const uint8_t bit = (uint8_t)(1U << index % 8);
    if (search->seen[index / 8] & bit)
        return;
    search->seen[index / 8] |= bit;
    search->queue[search->queued++] = (State){(uint16_t)box, (uint16_t)player};
}

static void try_move(Search *search, State state, int32_t step)
{
    const int32_t player = state.player + step;
    if (!search->floor[player])
        return;
    const int32_t offset = player - state.box;
    if (offset != 0 && offset != 1 && offset != search->width && offset != search->width + 1)
        visit(search, state.box, player);
    else if (search->box_fits[state.box + step])
        visit(search, state.box + step, player);
}

static uint32_t count_moves(Search *search, const GmSokobanGrid *grid)
{
    const uint16_t storage = cell_index(search, grid->storage);
    const int32_t steps[] = {-search->width, 1, search->width, -1};
    visit(search, cell_index(search, grid->box), cell_index(search, grid->player));
    size_t next = 0;
    for (uint32_t moves = 0; next < search->queued; moves++) {
        for (const size_t layer_end = search->queued; next < layer_end; next++) {
            const State state = search->queue[next];
            if (state.box == storage)
                return moves;
            for (size_t i = 0; i < sizeof steps / sizeof steps[0]; i++)
                try_move(search, state, steps[i]);
        }
    }
    return GM_SOKOBAN_UNSOLVABLE;
}

GmStatus gm_sokoban_recount(const GmSokobanGrid *grid, uint32_t *moves, GmError *error)
{
    GmStatus status = gm_sokoban_grid_check(grid, error);
    if (status != GM_OK)
        return status;
    Search search = {0};
    const size_t floor_count = load(&search, grid);
    const size_t cell_count = (grid->rows + 2) * (size_t)search.width;
    search.seen = calloc(cell_count, MAX_CELLS / 8);
    search.queue = calloc(floor_count * floor_count + 1, sizeof *search.queue);
    if (search.seen && search.queue)
        *moves = count_moves(&search, grid);
    else
        status = gm_fail_memory(error);
    free(search.seen);
    free(search.queue);
    return status;
}
