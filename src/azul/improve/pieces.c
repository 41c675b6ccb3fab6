// The shape is covered with numbered square tiles. A cell belongs to the piece of its tile, or of
// the highest tile that holds a cell that must be placed before it. So arrows between pieces all
// lead to the higher number, and no change within a piece can close a cycle through another.
#include "azul/improve/pieces.h"

#include "azul/improve/local_search.h"

#include <string.h>

enum {
    // Short walks between many cuts do better than long ones: the cuts are what holds them back.
    TICKS_PER_CELL = 250,
    MAX_TILES_PER_PIECE = 16,
};

typedef struct {
    GmSolver *solver;
    uint32_t side;
    uint32_t tile_rows;
    uint32_t tile_columns;
    uint32_t *seeds;
    GmSides *arrows;
    uint32_t *order;
    uint32_t *piece_of;   // by cell
    uint32_t *next_cell;  // by cell: the next of its piece in row-major order, or GM_NONE
    uint32_t *first_cell; // by piece
    uint32_t *members;    // the cells of the piece in hand
    GmCell *places;       // and where they are
} Cutter;

// Numbers the tiles from one of the four corners, and returns how many cells leave their tile.
static uint32_t assign_pieces(Cutter *cutter, GmCell shift, unsigned corner)
{
    const GmGraph *graph = &cutter->solver->graph;
    uint32_t strays = 0;
    for (uint32_t i = 0; i < graph->cell_count && gm_meter_tick(&cutter->solver->meter, 2); i++) {
        const uint32_t cell = cutter->order[i];
        const uint32_t row = (graph->cells[cell].row + shift.row) / cutter->side;
        const uint32_t column = (graph->cells[cell].column + shift.column) / cutter->side;
        const uint32_t tile =
            (corner / 2 ? cutter->tile_rows - 1 - row : row) * cutter->tile_columns +
            (corner % 2 ? cutter->tile_columns - 1 - column : column);
        uint32_t piece = tile;
        for (unsigned side = 0; side < GM_SIDES; side++)
            if (gm_sides_have(cutter->arrows[cell], side) &&
                cutter->piece_of[graph->neighbour[cell][side]] > piece)
                piece = cutter->piece_of[graph->neighbour[cell][side]];
        cutter->piece_of[cell] = piece;
        strays += piece != tile;
    }
    return strays;
}

// Lays the tiles with a random shift, and numbers them the way that most arrows go.
static void cut(Cutter *cutter)
{
    GmSolver *solver = cutter->solver;
    const GmGraph *graph = &solver->graph;
    GmCell shift;
    shift.row = gm_random_below(&solver->random, cutter->side);
    shift.column = gm_random_below(&solver->random, cutter->side);
    unsigned best_corner = 0;
    uint32_t fewest_strays = GM_NONE;
    for (unsigned corner = 0; corner < 4; corner++) {
        const uint32_t strays = assign_pieces(cutter, shift, corner);
        if (strays < fewest_strays) {
            fewest_strays = strays;
            best_corner = corner;
        }
    }
    assign_pieces(cutter, shift, best_corner);
    memset(cutter->first_cell, UINT8_MAX,
           (size_t)cutter->tile_rows * cutter->tile_columns * sizeof *cutter->first_cell);
    for (uint32_t cell = graph->cell_count; cell-- > 0 && gm_meter_tick(&solver->meter, 1);) {
        cutter->next_cell[cell] = cutter->first_cell[cutter->piece_of[cell]];
        cutter->first_cell[cutter->piece_of[cell]] = cell;
    }
}

// The slot in the whole shape that a slot of the piece stands for.
static uint32_t whole_slot(const Cutter *cutter, const GmSolver *piece, uint32_t slot)
{
    const unsigned axis = slot < piece->graph.cell_count ? GM_AXIS_ROW : GM_AXIS_COLUMN;
    return gm_runs_slot(&cutter->solver->runs, cutter->members[piece->runs.cell_at[slot]], axis);
}

// A run that grows in from an earlier piece is pinned at the end where it enters.
static void walk_piece(Cutter *cutter, GmSolver *piece)
{
    const GmRuns *whole = &cutter->solver->runs;
    const GmRuns *runs = &piece->runs;
    bool *pinned = gm_arena_array(&piece->arena, runs->count, sizeof *pinned);
    const GmWalk walk = {
        .pinned = pinned,
        .heat = gm_arena_array(&piece->arena, runs->count, sizeof *walk.heat),
        .seeds = gm_arena_array(&piece->arena, runs->count, sizeof *walk.seeds),
        .ticks = (uint64_t)TICKS_PER_CELL * piece->graph.cell_count,
    };
    if (!gm_meter_allocated(&piece->meter, &piece->arena))
        return;
    for (uint32_t run = 0; run < runs->count; run++) {
        const uint32_t first = whole_slot(cutter, piece, runs->first_slot[run]);
        const uint32_t last = first + gm_runs_length(runs, run) - 1;
        const uint32_t seed = cutter->seeds[whole->run_at[first]];
        const uint32_t nearest = seed < first ? first : seed > last ? last : seed;
        pinned[run] = nearest != seed;
        walk.seeds[run] = runs->first_slot[run] + nearest - first;
    }
    if (!gm_walk(piece, walk))
        return;
    for (uint32_t run = 0; run < runs->count; run++) {
        const uint32_t seed = whole_slot(cutter, piece, walk.seeds[run]);
        if (!pinned[run])
            cutter->seeds[whole->run_at[seed]] = seed;
    }
}

static void improve_piece(Cutter *cutter, uint32_t first_cell)
{
    GmSolver *solver = cutter->solver;
    uint32_t count = 0;
    for (uint32_t cell = first_cell; cell != GM_NONE; cell = cutter->next_cell[cell]) {
        if (count == MAX_TILES_PER_PIECE * cutter->side * cutter->side)
            return;
        cutter->members[count] = cell;
        cutter->places[count++] = solver->graph.cells[cell];
    }
    if (count == 0)
        return;
    GmSolver piece;
    const GmAzulShape shape = {count, cutter->places};
    if (gm_solver_init(&piece, shape, gm_random_next(&solver->random), solver->meter.stop))
        walk_piece(cutter, &piece);
    solver->meter.ticks += piece.meter.ticks;
    solver->meter.status = piece.meter.status;
    gm_solver_free(&piece);
}

static void improve(Cutter *cutter, uint64_t deadline)
{
    GmSolver *solver = cutter->solver;
    GmMeter *meter = &solver->meter;
    const uint32_t piece_count = cutter->tile_rows * cutter->tile_columns;
    gm_arrows_to_seeds(&solver->runs, solver->best, cutter->seeds, meter);
    for (;;) {
        gm_arrows_from_seeds(&solver->graph, &solver->runs, cutter->seeds, cutter->arrows, meter);
        // Only an order with peaks can have seeds that close a cycle.
        if (!gm_solver_offer_arrows(solver, cutter->arrows) || !gm_solver_open(solver) ||
            meter->ticks >= deadline)
            return;
        gm_arrows_score(&solver->graph, cutter->arrows, cutter->order, meter);
        cut(cutter);
        const uint32_t start = gm_random_below(&solver->random, piece_count);
        for (uint32_t i = 0; i < piece_count && gm_meter_before(meter, deadline); i++)
            improve_piece(cutter, cutter->first_cell[(start + i) % piece_count]);
    }
}

void gm_walk_in_pieces(GmSolver *solver, uint32_t side, uint64_t ticks)
{
    const GmGraph *graph = &solver->graph;
    uint32_t last_column = 0;
    for (uint32_t cell = 0; cell < graph->cell_count; cell++)
        if (graph->cells[cell].column > last_column)
            last_column = graph->cells[cell].column;
    const uint32_t tile_rows = graph->cells[graph->cell_count - 1].row / side + 2;
    const uint32_t tile_columns = last_column / side + 2;
    const uint32_t piece_cells = MAX_TILES_PER_PIECE * side * side;
    GmArena arena = {0};
    Cutter cutter = {
        .solver = solver,
        .side = side,
        .tile_rows = tile_rows,
        .tile_columns = tile_columns,
        .seeds = gm_arena_array(&arena, solver->runs.count, sizeof(uint32_t)),
        .arrows = gm_arena_array(&arena, graph->cell_count, sizeof(GmSides)),
        .order = gm_arena_array(&arena, graph->cell_count, sizeof(uint32_t)),
        .piece_of = gm_arena_array(&arena, graph->cell_count, sizeof(uint32_t)),
        .next_cell = gm_arena_array(&arena, graph->cell_count, sizeof(uint32_t)),
        .first_cell = gm_arena_array(&arena, tile_rows, tile_columns * sizeof(uint32_t)),
        .members = gm_arena_array(&arena, piece_cells, sizeof(uint32_t)),
        .places = gm_arena_array(&arena, piece_cells, sizeof(GmCell)),
    };
    if (gm_meter_allocated(&solver->meter, &arena))
        improve(&cutter, solver->meter.ticks + ticks);
    gm_arena_free(&arena);
}
