// Two grids from one crop agree on the lattice and on much of the borders. They differ in separate
// regions, and each has had luck in some of them.
#include "sokoban/search/cross.h"

#include "sokoban/search/counted_grid.h"
#include "sokoban/search/estimate.h"

#include <assert.h>

// Differences this close belong to one region. Wide regions go first, and then their parts.
enum { WIDEST_GAP = 2 };

typedef struct {
    const GmSokobanGrid *own;
    const GmSokobanGrid *donor;
    bool is_left[GM_SOKOBAN_MAX_AREA]; // a difference that is in no region yet
    uint32_t size;
    Point region[GM_SOKOBAN_MAX_AREA];
} Partition;

static uint32_t worth_of(const GmSokobanGrid *grid)
{
    if (!is_legal(grid))
        return 0;
    Board board;
    uint64_t work = 0;
    gm_sokoban_board_load(&board, grid);
    const Estimate estimate = gm_sokoban_estimate(&board, grid, &work);
    return estimated_moves(&estimate) == GM_SOKOBAN_UNSOLVABLE ? 0 : estimated_moves(&estimate);
}

static void add_to_region(Partition *partition, Point cell)
{
    if (is_inside(partition->own, cell) && partition->is_left[index_in(partition->own, cell)]) {
        partition->is_left[index_in(partition->own, cell)] = false;
        partition->region[partition->size++] = cell;
    }
}

// A box or storage that has moved ties its two places into one region. True if `cell` is one.
static bool tie(Partition *partition, Point cell, GmCell own, GmCell donors)
{
    if (!same_point(cell, point_of(own)) && !same_point(cell, point_of(donors)))
        return false;
    add_to_region(partition, point_of(own));
    add_to_region(partition, point_of(donors));
    return true;
}

// Copies the donor's version of the region that holds `first`.
static void graft(Partition *partition, Point first, int32_t gap, GmSokobanGrid *child)
{
    const GmSokobanGrid *donor = partition->donor;
    partition->size = 0;
    add_to_region(partition, first);
    for (uint32_t i = 0; i < partition->size; i++) {
        const Point cell = partition->region[i];
        child->wall[index_in(child, cell)] = donor->wall[index_in(donor, cell)];
        if (tie(partition, cell, partition->own->box, donor->box)) {
            child->box = donor->box;
            child->player = donor->player;
        }
        if (tie(partition, cell, partition->own->storage, donor->storage))
            child->storage = donor->storage;
        for (Point near = {-gap, 0}; near.row <= gap; near.row++)
            for (near.column = -gap; near.column <= gap; near.column++)
                add_to_region(partition, point_plus(cell, near));
    }
}

static void mark_if_moved(Partition *partition, GmCell own, GmCell donors)
{
    if (!same_point(point_of(own), point_of(donors))) {
        partition->is_left[index_in(partition->own, point_of(own))] = true;
        partition->is_left[index_in(partition->own, point_of(donors))] = true;
    }
}

void gm_sokoban_cross(GmSokobanGrid *grid, const GmSokobanGrid *donor)
{
    assert(grid->rows == donor->rows && grid->columns == donor->columns);
    const uint32_t area = grid->rows * grid->columns;
    uint32_t worth = worth_of(grid);
    for (int32_t gap = WIDEST_GAP; gap > 0; gap--) {
        const GmSokobanGrid own = *grid;
        Partition partition = {.own = &own, .donor = donor};
        for (uint32_t i = 0; i < area; i++)
            partition.is_left[i] = own.wall[i] != donor->wall[i];
        mark_if_moved(&partition, own.box, donor->box);
        mark_if_moved(&partition, own.storage, donor->storage);
        for (uint32_t i = 0; i < area; i++) {
            if (!partition.is_left[i])
                continue;
            GmSokobanGrid child = *grid;
            graft(&partition, point_of((GmCell){i / own.columns, i % own.columns}), gap, &child);
            const uint32_t child_worth = worth_of(&child);
            if (child_worth > worth) {
                worth = child_worth;
                *grid = child;
            }
        }
    }
}
