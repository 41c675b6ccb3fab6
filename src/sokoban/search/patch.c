#include "sokoban/search/patch.h"

static const Patch RIM = UINT64_C(0x7f41414141417f);

Patch gm_sokoban_patch_at(const GmSokobanGrid *grid, Point middle)
{
    Patch patch = 0;
    for (Point at = {-PATCH_RADIUS, 0}; at.row <= PATCH_RADIUS; at.row++)
        for (at.column = -PATCH_RADIUS; at.column <= PATCH_RADIUS; at.column++)
            patch |= is_floor(grid, point_plus(middle, at)) * patch_bit(at);
    return patch;
}

static Patch flood(Patch cells, Patch floor)
{
    for (Patch old = 0; cells != old;) {
        old = cells;
        cells |= (cells << 1 | cells >> 1 | cells << PATCH_STRIDE | cells >> PATCH_STRIDE) & floor;
    }
    return cells;
}

static bool links_alike(Patch before, Patch after)
{
    for (Patch left = before & RIM; left;) {
        const Patch linked = flood(left & -left, before) & RIM;
        if (linked != (flood(left & -left, after) & RIM))
            return false;
        left &= ~linked;
    }
    return true;
}

static Patch without_dead_ends(Patch floor)
{
    for (Patch old = 0; floor != old;) {
        old = floor;
        const Patch left = floor << 1;
        const Patch right = floor >> 1;
        const Patch above = floor << PATCH_STRIDE;
        const Patch below = floor >> PATCH_STRIDE;
        floor &= RIM | (left & right) | (above & below) | ((left | right) & (above | below));
    }
    return floor;
}

static bool fits_box(Patch floor)
{
    const Patch pairs = floor & floor >> 1;
    return pairs & pairs >> PATCH_STRIDE;
}

Effect gm_sokoban_patch_effect(Patch before, Patch after)
{
    if (!links_alike(before, after))
        return CHANGES_LINKS;
    if (without_dead_ends(before) == without_dead_ends(after))
        return CHANGES_DEAD_ENDS;
    return fits_box(before) || fits_box(after) ? CHANGES_ROOM : CHANGES_CORRIDOR;
}
