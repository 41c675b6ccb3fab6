#include "sokoban/search/forecast.h"

#include <string.h>

// The steps that each feature adds to the loop, and how far one route's model may differ. They are
// rounded from a least-squares fit to the exact counts of some 800 sketches; the corridor's pull on
// straights and the cut-off rooms are set lower, since annealing seeks out whatever is overrated.
// A zigzag adds about four steps a room, the player cuts the corner of a U-turn, and a margin lets
// a straight hold a gadget.
static const struct {
    double steps;
    double doubt;
} WEIGHTS[FEATURES] = {
    [TURN] = {3.73, 0.1},
    [TURN_BY_BORDER] = {-1.1, 0.15},
    [TURN_BY_MARGIN] = {2.1, 0.2},
    [TURN_BY_WIDE_MARGIN] = {2.0, 0.3},
    [U_TURN] = {-2.6, 0.25},
    [U_TURN_BY_MARGIN] = {1.0, 0.2},
    [STRAIGHT] = {2.2, 0.5},
    [STRAIGHT_BY_BORDER] = {-1.4, 0.5},
    [STRAIGHT_BY_MARGIN] = {4.8, 0.5},
    [STRAIGHT_BY_WIDE_MARGIN] = {2.3, 0.8},
    [STRAIGHT_BY_CORRIDOR] = {2.2, 0.6},
    [CORRIDOR_ROOM] = {10.9, 0.1},
    [CORRIDOR_BY_MARGIN] = {2.9, 0.3},
    [CORRIDOR_BY_WIDE_MARGIN] = {3.0, 0.3},
    [CORRIDOR_BY_WIDEST_MARGIN] = {2.8, 0.3},
    [CORRIDOR_SIDE] = {-1.9, 0.2},
    [CORRIDOR_CORNER] = {2.4, 0.3},
    [CORRIDOR_NECK] = {1.3, 0.3},
    [CUT_OFF_ROOM] = {1.5, 1},
};

// While no spare rooms join the ends. It is small, so that the annealing can pass through.
static const double STEPS_FOR_OPEN_LOOP = -8;

// The rooms of a set whose neighbour on that side is not in it.
static inline RoomSet along(RoomSet set, Direction side)
{
    return without(set, facing(set, side));
}

Model gm_sokoban_model(Lattice lattice, GmRandom *random)
{
    Model model = {.rooms = all_rooms(lattice)};
    for (Feature feature = 0; feature < FEATURES; feature++)
        model.steps[feature] =
            WEIGHTS[feature].steps + WEIGHTS[feature].doubt * (2 * gm_random_unit(random) - 1);
    for (Direction side = UP; side <= LEFT; side++)
        for (uint32_t width = 0; width <= lattice.margins[side]; width++)
            model.by_margin[width] = in_either(model.by_margin[width], along(model.rooms, side));
    return model;
}

static RoomSet flood(Room room, RoomSet within)
{
    RoomSet set = {{0}};
    toggle_room(&set, room);
    for (RoomSet old = {{0}}; memcmp(&set, &old, sizeof set) != 0;) {
        old = set;
        set = in_either(set, in_both(neighbours_of(set), within));
    }
    return set;
}

static bool borders_on(const RoomSet *set, Room room)
{
    bool borders = false;
    for (Direction side = UP; side <= LEFT; side++)
        borders |= has_room(set, room_toward(room, side));
    return borders;
}

// The largest region of unused rooms beside the route's first room. The start and the finish leave
// no space to pass through their rooms. False if the region does not reach the last room too.
static bool find_corridor(const Route *route, RoomSet *corridor)
{
    *corridor = (RoomSet){{0}};
    for (Direction side = UP; side <= LEFT; side++) {
        const Room room = room_toward(route->rooms[0], side);
        if (!has_room(&route->unused, room) || has_room(corridor, room))
            continue;
        const RoomSet region = flood(room, route->unused);
        if (count_rooms(region) > count_rooms(*corridor))
            *corridor = region;
    }
    return borders_on(corridor, route->rooms[route->length - 1]);
}

static int32_t count_by_margin(const Model *model, RoomSet rooms, uint32_t width)
{
    return count_rooms(in_both(rooms, model->by_margin[width]));
}

static void count_corridor(const Model *model, RoomSet corridor, int32_t counts[FEATURES])
{
    const RoomSet top = along(corridor, UP);
    const RoomSet bottom = along(corridor, DOWN);
    const RoomSet left = along(corridor, LEFT);
    const RoomSet right = along(corridor, RIGHT);
    counts[CORRIDOR_ROOM] = count_rooms(corridor);
    counts[CORRIDOR_SIDE] = 2 * (count_rooms(top) + count_rooms(left));
    counts[CORRIDOR_CORNER] = count_rooms(in_both(in_either(top, bottom), in_either(left, right)));
    counts[CORRIDOR_NECK] = count_rooms(in_either(in_both(top, bottom), in_both(left, right)));
    counts[CORRIDOR_BY_MARGIN] = count_by_margin(model, corridor, 1);
    counts[CORRIDOR_BY_WIDE_MARGIN] = count_by_margin(model, corridor, 2);
    counts[CORRIDOR_BY_WIDEST_MARGIN] = count_by_margin(model, corridor, 3);
}

// Two steps in a row go straight if they are equal; three make a U if the third undoes the first.
static void count_track(const Model *model, const Route *route, RoomSet track, RoomSet corridor,
                        int32_t counts[FEATURES])
{
    const Room *rooms = route->rooms;
    RoomSet straights = {{0}};
    RoomSet u_turns = {{0}};
    for (uint32_t i = 1; i + 1 < route->length; i++) {
        const int32_t in = rooms[i] - rooms[i - 1];
        const int32_t out = rooms[i + 1] - rooms[i];
        if (in == out) {
            toggle_room(&straights, rooms[i]);
        } else if (i > 1 && rooms[i - 2] - rooms[i - 1] == out) {
            toggle_room(&u_turns, rooms[i - 1]);
            toggle_room(&u_turns, rooms[i]);
            counts[U_TURN]++;
        }
    }
    const RoomSet turns = without(track, straights);
    counts[TURN] = count_rooms(turns);
    counts[TURN_BY_MARGIN] = count_by_margin(model, turns, 1);
    counts[TURN_BY_BORDER] = count_by_margin(model, turns, 0);
    counts[TURN_BY_WIDE_MARGIN] = count_by_margin(model, turns, 2);
    counts[U_TURN_BY_MARGIN] = count_by_margin(model, u_turns, 1);
    counts[STRAIGHT] = count_rooms(straights);
    counts[STRAIGHT_BY_BORDER] = count_by_margin(model, straights, 0);
    counts[STRAIGHT_BY_MARGIN] = count_by_margin(model, straights, 1);
    counts[STRAIGHT_BY_WIDE_MARGIN] = count_by_margin(model, straights, 2);
    counts[STRAIGHT_BY_CORRIDOR] = count_rooms(in_both(straights, neighbours_of(corridor)));
}

// On the staircases, a room's two neighbours lie below and left of it, or above and right of it,
// by its colour on a chessboard.
static int32_t count_on_staircases(const Route *route)
{
    uint8_t count = 0; // bytes throughout, so that the loop vectorizes well
    for (uint32_t i = 1; i + 1 < route->length; i++) {
        const Room room = route->rooms[i];
        const Room bend = (Room)(route->rooms[i - 1] + route->rooms[i + 1] - 2 * room);
        const bool dark = (room ^ room / ROOM_STRIDE) & 1;
        const Room wanted = (Room)(dark ? ROOM_STRIDE - 1 : 1 - ROOM_STRIDE);
        count = (uint8_t)(count + (bend == wanted));
    }
    return count;
}

Forecast gm_sokoban_forecast(const Model *model, const Route *route)
{
    RoomSet corridor;
    const bool closed = find_corridor(route, &corridor);
    const RoomSet cut_off = without(route->unused, corridor);
    toggle_room(&corridor, route->rooms[0]);
    toggle_room(&corridor, route->rooms[route->length - 1]);
    const RoomSet track = without(model->rooms, in_either(corridor, cut_off));

    int32_t counts[FEATURES] = {[CUT_OFF_ROOM] = count_rooms(cut_off)};
    count_corridor(model, corridor, counts);
    count_track(model, route, track, corridor, counts);
    double steps = closed ? 0 : STEPS_FOR_OPEN_LOOP;
    for (Feature feature = 0; feature < FEATURES; feature++)
        steps += model->steps[feature] * counts[feature];
    // Refining finds room for a gadget in about half of the straights.
    const double walk_arounds = 1 + counts[TURN] + counts[STRAIGHT] / 2.0;
    return (Forecast){walk_arounds * steps, closed && counts[TURN] >= 2,
                      counts[TURN] - count_on_staircases(route), cut_off};
}
