// A strand is a staircase of the first gadget. The next is the same staircase turned half round, so
// that their niches interlock. This is the tile of the first lattice, with its strands a and b. It
// repeats sideways, and four rows down with a shift of four columns.
//
//     a a a a a a a # b b b b b b b #
//     a a a a a a a # b b # b b b # #
//     # # # # a a a # # # # # b b b #
//     b b b # # a a a # a a # b b b b
//
// The second has a lane in each period, and packs tighter for it. Both spend ten cells on a
// walk-around, beyond what their steps would take as corridor; the next best known spends 10.5.
#include "sokoban/search/lattice.h"

#include "sokoban/search/chance.h"

enum {
    MAX_PERIOD = 3,
    ROOM_PITCH = 4,      // of the first lattice, whose rooms are 3x3 cells with a wall between them
    MAX_BARE_MARGIN = 1, // more spare lines than this are wasted on a side that has no corridor
};

typedef struct {
    // The box's heading after each piece of a period: a gadget if it turns, or else a lane.
    uint32_t length;
    Direction headings[MAX_PERIOD];
    Point period;
    // The first cells of the entries of the next two strands, when this one's is (0, 0).
    Point next;
    Point next_but_one;
} Lattice;

static const Lattice lattices[LATTICES] = {
    {2, {DOWN, RIGHT}, {4, 4}, {-1, 6}, {0, 16}},
    {3, {DOWN, DOWN, RIGHT}, {5, 4}, {0, 6}, {2, 15}},
};

static bool suits_bare_sides(const Crop *crop)
{
    const uint32_t top = (crop->shift.row + ROOM_PITCH - 1) % ROOM_PITCH;
    const uint32_t left = crop->shift.column % ROOM_PITCH;
    const uint32_t bottom = (crop->rows + 1 - top) % ROOM_PITCH;
    const uint32_t right = (GM_SOKOBAN_MAX_SIDE_SUM - crop->rows + 1 - left) % ROOM_PITCH;
    return crop->returns_above ? bottom <= MAX_BARE_MARGIN && right <= MAX_BARE_MARGIN
                               : top <= MAX_BARE_MARGIN && left <= MAX_BARE_MARGIN;
}

Crop gm_sokoban_crop_draw(GmRandom *random)
{
    Crop crop = {.lattice = gm_random_below(random, LATTICES)};
    do {
        crop.rows = (uint32_t)random_in(random, (Range){MIN_CROP_ROWS, MAX_CROP_ROWS});
        crop.shift.row = gm_random_below(random, ROOM_PITCH);
        crop.shift.column = gm_random_below(random, MAX_CROP_SHIFT + 1);
        crop.returns_above = happens(random, 50);
    } while (crop.lattice == 0 && !suits_bare_sides(&crop));
    return crop;
}

static uint16_t first_shape(const Catalog *catalog, Direction in, Direction out)
{
    const Role role = in == out ? ROLE_LANE : ROLE_GADGET;
    uint16_t i = 0;
    while (catalog->shapes[i].role != role || inward(&catalog->shapes[i].ports[ENTRY]) != in ||
           catalog->shapes[i].ports[EXIT].outward != out)
        i++;
    return i;
}

static Point scaled(Point point, int32_t factor)
{
    return (Point){point.row * factor, point.column * factor};
}

void gm_sokoban_strand(const Crop *crop, uint32_t number, const Catalog *catalog,
                       Piece pieces[STRAND_PIECES])
{
    const Lattice *lattice = &lattices[crop->lattice];
    const bool climbs = number % 2;
    const int32_t half_length = (int32_t)(STRAND_PIECES / lattice->length / 2);
    Point entry = point_plus(point_of(crop->shift), scaled(lattice->next, climbs));
    entry = point_plus(entry, scaled(lattice->next_but_one, (int32_t)number / 2 - STRANDS / 4));
    entry = point_plus(entry, scaled(lattice->period, climbs ? half_length : -half_length));

    Direction heading = climbs ? LEFT : RIGHT;
    for (uint32_t i = 0; i < STRAND_PIECES; i++) {
        const Direction falling = lattice->headings[i % lattice->length];
        const Direction next = climbs ? reverse_of(falling) : falling;
        const uint16_t shape = first_shape(catalog, heading, next);
        pieces[i] = (Piece){anchor_for(&catalog->shapes[shape].ports[ENTRY], entry), shape, ENTRY};
        entry = placed_port(catalog, &pieces[i], EXIT).outer;
        heading = next;
    }
}
