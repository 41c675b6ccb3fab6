// Simulated annealing of a self-avoiding path, judged by a model of the grid it would become.
#include "sokoban/route.h"

#include <math.h>
#include <string.h>

enum {
    // A room is numbered (row + 1) * STRIDE + column + 1, so that it always has four neighbours.
    STRIDE = MAX_LATTICE_SIDE + 2,
    WORDS = STRIDE * STRIDE / 64,
    MIN_LENGTH = 4,
    MAX_END_MOVES = 4,    // in one proposal
    MAX_CUT = 7,          // rooms that a detour replaces
    MAX_DETOUR = 10,      // rooms that it may visit
    STRAIGHT_ODDS = 6,    // a detour goes straight once in so many rooms
    MOVES_PER_POLL = 4096 // also how often the temperature falls
};

// The loop steps that a room adds. The player cuts the corner between two turns the same way.
static const double STEPS_PER_ZIGZAG = 4;
static const double STEPS_PER_U_TURN = 2;
static const double STEPS_PER_SPARE_ROOM = ROOM_PITCH * ROOM_PITCH * 2 / 3.0;
static const double STEPS_FOR_OPEN_LOOP = -24; // while no spare rooms join the ends

// In moves. Above the first, the zigzags melt; below the second, nothing changes any more.
#define FIRST_TEMPERATURE 260
#define LAST_TEMPERATURE 140

// The uncertain part of the model, drawn afresh for each route so that routes differ.
typedef struct {
    double steps_per_straight;
    double steps_per_exposed_side; // of the corridor's rooms: it packs badly along an edge
    double steps_per_cut_off_room; // the gadgets round it can stretch into it
} Model;

typedef struct {
    uint64_t words[WORDS];
} RoomSet;

typedef struct {
    RoomSet unused;
    uint32_t length;
    uint8_t rooms[MAX_ROOMS];
} Path;

static const int32_t STEP[DIRECTIONS] = {-STRIDE, 1, STRIDE, -1};

static bool has_room(const RoomSet *set, int32_t room)
{
    return set->words[room / 64] >> room % 64 & 1;
}

static void toggle_room(RoomSet *set, int32_t room)
{
    set->words[room / 64] ^= UINT64_C(1) << room % 64;
}

static uint64_t word_shifted_up(const RoomSet *set, int32_t word)
{
    return set->words[word] >> STRIDE |
           (word + 1 < WORDS ? set->words[word + 1] << (64 - STRIDE) : 0);
}

static RoomSet flood(int32_t room, const RoomSet *within)
{
    RoomSet set = {{0}};
    toggle_room(&set, room);
    for (uint64_t grown = 1; grown;) {
        grown = 0;
        for (int32_t i = 0; i < WORDS; i++) {
            const uint64_t old = set.words[i];
            const uint64_t above = old << STRIDE | (i > 0 ? set.words[i - 1] >> (64 - STRIDE) : 0);
            set.words[i] |=
                (old << 1 | old >> 1 | above | word_shifted_up(&set, i)) & within->words[i];
            grown |= set.words[i] ^ old;
        }
    }
    return set;
}

// The steps that the spare rooms add to the loop.
static double corridor_steps(const Path *path, const Model *model, bool *closed)
{
    const int32_t last = path->rooms[path->length - 1];
    RoomSet spare = path->unused;
    toggle_room(&spare, path->rooms[0]);
    toggle_room(&spare, last);
    const RoomSet corridor = flood(path->rooms[0], &spare);
    int32_t rooms = 0;
    int32_t exposed = 0;
    int32_t cut_off = 0;
    for (int32_t i = 0; i < WORDS; i++) {
        const uint64_t word = corridor.words[i];
        rooms += __builtin_popcountll(word);
        exposed += 2 * (__builtin_popcountll(word & ~(word >> 1)) +
                        __builtin_popcountll(word & ~word_shifted_up(&corridor, i)));
        cut_off += __builtin_popcountll(spare.words[i] & ~word);
    }
    *closed = has_room(&corridor, last);
    return rooms * STEPS_PER_SPARE_ROOM + exposed * model->steps_per_exposed_side +
           cut_off * model->steps_per_cut_off_room + (*closed ? 0 : STEPS_FOR_OPEN_LOOP);
}

// The moves that the model expects. `*buildable` says whether the path is a valid route.
static double judge(const Path *path, const Model *model, bool *buildable)
{
    // Two steps in a row turn if they differ; three make a U if the third undoes the first.
    const uint8_t *rooms = path->rooms;
    uint32_t turns = 0;
    uint32_t u_turns = 0;
    for (uint32_t i = 2; i < path->length; i++)
        turns += (uint8_t)(rooms[i] - rooms[i - 1]) != (uint8_t)(rooms[i - 1] - rooms[i - 2]);
    for (uint32_t i = 3; i < path->length; i++)
        u_turns += (uint8_t)(rooms[i] - rooms[i - 1]) == (uint8_t)(rooms[i - 3] - rooms[i - 2]);
    const uint32_t straights = path->length - 2 - turns;
    const double steps = (turns - u_turns) * STEPS_PER_ZIGZAG + u_turns * STEPS_PER_U_TURN +
                         straights * model->steps_per_straight +
                         corridor_steps(path, model, buildable);
    *buildable &= turns >= 2;
    return (turns + 1) * steps;
}

static void reverse_rooms(uint8_t *first, uint8_t *last)
{
    for (; first < last; first++, last--) {
        const uint8_t room = *first;
        *first = *last;
        *last = room;
    }
}

static void append_room(Path *path, int32_t room)
{
    toggle_room(&path->unused, room);
    path->rooms[path->length++] = (uint8_t)room;
}

// Retracts the last room, or steps on from it. A step onto the path itself is a backbite: it makes
// a loop, which is opened at its other link.
static bool move_end(Path *path, GmRandom *random)
{
    uint8_t *last = &path->rooms[path->length - 1];
    if (gm_random_below(random, 4) == 0) {
        if (path->length <= MIN_LENGTH)
            return false;
        toggle_room(&path->unused, *last);
        path->length--;
        return true;
    }
    const int32_t next = *last + STEP[gm_random_below(random, DIRECTIONS)];
    if (has_room(&path->unused, next)) {
        append_room(path, next);
        return true;
    }
    uint8_t *bitten = memchr(path->rooms, next, path->length - 2);
    if (bitten)
        reverse_rooms(bitten + 1, last);
    return bitten != NULL;
}

// Replaces a short stretch by a random walk that mostly turns. False if the walk gets lost.
static bool make_detour(const Path *old, Path *path, GmRandom *random)
{
    const uint32_t from = gm_random_below(random, old->length - 1);
    const uint32_t to = from + 1 + gm_random_below(random, MAX_CUT);
    if (to >= old->length)
        return false;
    for (uint32_t i = from + 1; i < to; i++)
        toggle_room(&path->unused, old->rooms[i]);
    path->length = from + 1;
    uint32_t heading = gm_random_below(random, DIRECTIONS);
    for (uint32_t step = 0; step < MAX_DETOUR; step++) {
        const int32_t room = path->rooms[path->length - 1];
        if (gm_random_below(random, STRAIGHT_ODDS) > 0)
            heading = (heading + 1 + 2 * gm_random_below(random, 2)) % DIRECTIONS;
        if (room + STEP[heading] != old->rooms[to] &&
            !has_room(&path->unused, room + STEP[heading]))
            heading ^= 2;
        if (room + STEP[heading] == old->rooms[to]) {
            memcpy(path->rooms + path->length, old->rooms + to, old->length - to);
            path->length += old->length - to;
            return path->length >= MIN_LENGTH && memcmp(path->rooms, old->rooms, to + 1) != 0;
        }
        if (!has_room(&path->unused, room + STEP[heading]))
            return false;
        append_room(path, room + STEP[heading]);
    }
    return false;
}

// False if `path` came out broken, or the same as `old`.
static bool propose(const Path *old, Path *path, GmRandom *random)
{
    *path = *old;
    if (gm_random_below(random, 2))
        return make_detour(old, path, random);
    bool changed = false;
    for (uint32_t left = 1 + gm_random_below(random, MAX_END_MOVES); left > 0; left--)
        changed |= move_end(path, random);
    return changed;
}

// The shortest valid route: a zigzag in the middle of the lattice.
static Path first_path(Point size)
{
    Path path = {.length = 0};
    for (int32_t row = 1; row <= size.row; row++)
        for (int32_t column = 1; column <= size.column; column++)
            toggle_room(&path.unused, row * STRIDE + column);
    const int32_t middle = size.row / 2 * STRIDE + size.column / 2;
    const int32_t zigzag[MIN_LENGTH] = {0, 1, STRIDE + 1, STRIDE + 2};
    for (uint32_t i = 0; i < MIN_LENGTH; i++)
        append_room(&path, middle + zigzag[i]);
    return path;
}

static double between(GmRandom *random, double low, double high)
{
    return low + (high - low) * gm_random_unit(random);
}

bool gm_sokoban_route_plan(Route *route, uint32_t moves, GmRandom *random, const GmStop *stop)
{
    route->size.row = LATTICE_SIDE_SUM / 2 - (gm_random_below(random, 100) < 20);
    route->size.column = LATTICE_SIDE_SUM - route->size.row;
    Model model;
    model.steps_per_straight = between(random, 5, 7.5);
    model.steps_per_exposed_side = -between(random, 0.8, 1.8);
    model.steps_per_cut_off_room = between(random, 0, 4);

    bool buildable;
    Path current = first_path(route->size);
    Path best = current;
    double score = judge(&current, &model, &buildable);
    double best_score = score;
    double temperature = FIRST_TEMPERATURE;
    for (uint32_t move = 0; move < moves; move++) {
        if (move % MOVES_PER_POLL == 0) {
            if (gm_stop_requested(stop))
                return false;
            temperature =
                FIRST_TEMPERATURE + (double)(LAST_TEMPERATURE - FIRST_TEMPERATURE) * move / moves;
        }
        if (move % 16 == 0) {
            reverse_rooms(current.rooms, current.rooms + current.length - 1);
            score = judge(&current, &model, &buildable);
        }
        Path next;
        if (!propose(&current, &next, random))
            continue;
        const double next_score = judge(&next, &model, &buildable);
        if (next_score < score && gm_random_unit(random) >= exp((next_score - score) / temperature))
            continue;
        current = next;
        score = next_score;
        if (buildable && score > best_score) {
            best = current;
            best_score = score;
        }
    }
    route->length = best.length;
    for (uint32_t i = 0; i < best.length; i++)
        route->rooms[i] = (Point){best.rooms[i] / STRIDE - 1, best.rooms[i] % STRIDE - 1};
    return true;
}
