// A coarse view of the grid: a lattice of rooms, each 3x3 cells with a line of wall between them.
#ifndef GM_SOKOBAN_ROOMS_H
#define GM_SOKOBAN_ROOMS_H

#include "sokoban/model/geometry.h"

enum {
    ROOM_PITCH = 4,
    ROOM_ROWS = 12,
    MAX_ROOM_COLUMNS = 13,
    ROOMS = ROOM_ROWS * MAX_ROOM_COLUMNS,
    // With the most rooms, the statement's limit leaves this many lines of cells for margins.
    FEWEST_SPARE_LINES = GM_SOKOBAN_MAX_SIDE_SUM + 2 - (ROOM_ROWS + MAX_ROOM_COLUMNS) * ROOM_PITCH,
    MAX_MARGIN = ROOM_PITCH - 1,
    // Rooms are numbered with a blank border, so that each has four neighbours.
    ROOM_STRIDE = 16,
    ROOM_WORDS = ROOM_STRIDE * ROOM_STRIDE / 64,
};

// Margins give the gadgets at the border space to bulge into, which can be worth a column of rooms.
typedef struct {
    uint8_t margins[DIRECTIONS]; // the spare lines of cells on each side
} Lattice;

static inline int32_t spare_lines(Lattice lattice)
{
    return lattice.margins[UP] + lattice.margins[RIGHT] + lattice.margins[DOWN] +
           lattice.margins[LEFT];
}

static inline int32_t room_columns(Lattice lattice)
{
    return MAX_ROOM_COLUMNS - spare_lines(lattice) / ROOM_PITCH;
}

typedef uint8_t Room;

typedef struct {
    uint64_t words[ROOM_WORDS];
} RoomSet;

static inline Room room_at(Point place)
{
    return (Room)((place.row + 1) * ROOM_STRIDE + place.column + 1);
}

static inline Point place_of(Room room)
{
    return (Point){room / ROOM_STRIDE - 1, room % ROOM_STRIDE - 1};
}

static inline Room room_toward(Room room, Direction direction)
{
    static const int32_t step[DIRECTIONS] = {-ROOM_STRIDE, 1, ROOM_STRIDE, -1};
    return (Room)(room + step[direction]);
}

// `to` must be a neighbour of `from`.
static inline Direction direction_between(Room from, Room to)
{
    Direction direction = UP;
    while (room_toward(from, direction) != to)
        direction++;
    return direction;
}

static inline bool has_room(const RoomSet *set, Room room)
{
    return set->words[room / 64] >> room % 64 & 1;
}

static inline void toggle_room(RoomSet *set, Room room)
{
    set->words[room / 64] ^= UINT64_C(1) << room % 64;
}

static inline RoomSet all_rooms(Lattice lattice)
{
    RoomSet set = {{0}};
    for (Point place = {0, 0}; place.row < ROOM_ROWS; place.row++)
        for (place.column = 0; place.column < room_columns(lattice); place.column++)
            toggle_room(&set, room_at(place));
    return set;
}

static inline RoomSet in_both(RoomSet a, RoomSet b)
{
    for (uint32_t i = 0; i < ROOM_WORDS; i++)
        a.words[i] &= b.words[i];
    return a;
}

static inline RoomSet in_either(RoomSet a, RoomSet b)
{
    for (uint32_t i = 0; i < ROOM_WORDS; i++)
        a.words[i] |= b.words[i];
    return a;
}

static inline RoomSet without(RoomSet a, RoomSet b)
{
    for (uint32_t i = 0; i < ROOM_WORDS; i++)
        a.words[i] &= ~b.words[i];
    return a;
}

// The rooms whose neighbour on that side is in the set.
static inline RoomSet facing(RoomSet set, Direction side)
{
    RoomSet result;
    for (uint32_t i = 0; i < ROOM_WORDS; i++) {
        const uint64_t word = set.words[i];
        const uint64_t before = i > 0 ? set.words[i - 1] : 0;
        const uint64_t after = i + 1 < ROOM_WORDS ? set.words[i + 1] : 0;
        result.words[i] = side == UP     ? word << ROOM_STRIDE | before >> (64 - ROOM_STRIDE)
                          : side == DOWN ? word >> ROOM_STRIDE | after << (64 - ROOM_STRIDE)
                          : side == LEFT ? word << 1
                                         : word >> 1;
    }
    return result;
}

static inline RoomSet neighbours_of(RoomSet set)
{
    return in_either(in_either(facing(set, UP), facing(set, DOWN)),
                     in_either(facing(set, LEFT), facing(set, RIGHT)));
}

// Adds bits up in parallel, because not every x86-64 has an instruction that counts them.
static inline int32_t count_rooms(RoomSet set)
{
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < ROOM_WORDS; i++) {
        const uint64_t pairs = set.words[i] - (set.words[i] >> 1 & UINT64_MAX / 3);
        const uint64_t nibbles = (pairs & UINT64_MAX / 5) + (pairs >> 2 & UINT64_MAX / 5);
        bytes += (nibbles + (nibbles >> 4)) & UINT64_MAX / 17;
    }
    return (int32_t)(bytes * (UINT64_MAX / 255) >> 56);
}

#endif
