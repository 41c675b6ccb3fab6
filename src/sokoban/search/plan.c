// Simulated annealing of a self-avoiding path, judged by the forecast.
#include "sokoban/search/plan.h"

#include "sokoban/search/chance.h"
#include "sokoban/search/forecast.h"

enum {
    PROPOSALS_PER_END = 16,
    PROPOSALS_PER_MILLISECOND = 3000,
    NARROW_PERCENT = 70,      // of new routes give up a column of rooms for wider margins
    NEW_MARGINS_PERCENT = 25, // of variants move a spare line to another side
};

// In moves. Hotter than the first, the zigzags melt; colder than the last, little changes.
static const double FIRST_TEMPERATURE = 280;
static const double LAST_TEMPERATURE = 130;
// Cool enough that a variant keeps most of its parent.
static const Range VARYING_TEMPERATURE = {130, 210};
// Staircases on two diagonals pack badly where they meet, so a young route is pulled toward one.
static const Range FIRST_STRAY_COST = {60, 180};

static void widen_a_margin(Lattice *lattice, GmRandom *random)
{
    Direction side = gm_random_below(random, DIRECTIONS);
    while (lattice->margins[side] == MAX_MARGIN)
        side = (side + 1) % DIRECTIONS;
    lattice->margins[side]++;
}

static void narrow_a_margin(Lattice *lattice, GmRandom *random)
{
    Direction side = gm_random_below(random, DIRECTIONS);
    while (lattice->margins[side] == 0)
        side = (side + 1) % DIRECTIONS;
    lattice->margins[side]--;
}

static Lattice draw_lattice(GmRandom *random)
{
    Lattice lattice = {{0}};
    const uint32_t lines = FEWEST_SPARE_LINES + (happens(random, NARROW_PERCENT) ? ROOM_PITCH : 0);
    for (uint32_t line = 0; line < lines; line++)
        widen_a_margin(&lattice, random);
    return lattice;
}

// The shortest buildable route: a zigzag in the middle of the lattice.
static Route first_route(Lattice lattice)
{
    static const Point zigzag[MIN_ROUTE_LENGTH] = {{0, 0}, {0, 1}, {1, 1}, {1, 2}};
    Route route = {.lattice = lattice, .unused = all_rooms(lattice)};
    const Point middle = {ROOM_ROWS / 2, ROOM_ROWS / 2};
    for (uint32_t i = 0; i < MIN_ROUTE_LENGTH; i++)
        gm_sokoban_route_extend(&route, room_at(point_plus(middle, zigzag[i])));
    return route;
}

// In moves.
typedef struct {
    double temperature;
    double stray_cost;
} Heat;

typedef struct {
    Model model;
    Heat heat;
    Route current;
    Forecast forecast; // of the current route
    Route best;
    double best_moves;
    double known_moves; // a route with this very forecast is taken to be nothing new
} Planner;

static void try_proposal(Planner *planner, GmRandom *random)
{
    Route next;
    if (!gm_sokoban_route_propose(&planner->current, &next, random))
        return;
    const Forecast forecast = gm_sokoban_forecast(&planner->model, &next);
    const double loss = planner->forecast.moves - forecast.moves +
                        planner->heat.stray_cost * (forecast.strays - planner->forecast.strays);
    if (loss > tolerated_loss(random, planner->heat.temperature))
        return;
    planner->current = next;
    planner->forecast = forecast;
    if (forecast.buildable && forecast.moves > planner->best_moves &&
        forecast.moves != planner->known_moves) {
        planner->best = next;
        planner->best.cut_off = forecast.cut_off;
        planner->best_moves = forecast.moves;
    }
}

// Proposals move only the last room, so the two ends take turns.
static void turn_round(Planner *planner)
{
    gm_sokoban_route_reverse(&planner->current);
    planner->forecast = gm_sokoban_forecast(&planner->model, &planner->current);
}

static Planner begin_planning(const Route *start, GmRandom *random)
{
    Planner planner = {.model = gm_sokoban_model(start->lattice, random),
                       .current = *start,
                       .best = first_route(start->lattice)};
    planner.forecast = gm_sokoban_forecast(&planner.model, start);
    return planner;
}

static bool anneal(Planner *planner, Heat first, uint32_t milliseconds, GmRandom *random,
                   const GmStop *stop)
{
    for (uint32_t done = 0; done < milliseconds; done++) {
        if (gm_stop_requested(stop))
            return false;
        const double left = 1 - (double)done / milliseconds;
        planner->heat = (Heat){LAST_TEMPERATURE + (first.temperature - LAST_TEMPERATURE) * left,
                               first.stray_cost * left};
        for (uint32_t proposal = 0; proposal < PROPOSALS_PER_MILLISECOND; proposal++) {
            if (proposal % PROPOSALS_PER_END == 0)
                turn_round(planner);
            try_proposal(planner, random);
        }
    }
    return true;
}

bool gm_sokoban_plan(Route *route, uint32_t milliseconds, GmRandom *random, const GmStop *stop)
{
    *route = first_route(draw_lattice(random));
    Planner planner = begin_planning(route, random);
    const Heat heat = {FIRST_TEMPERATURE, random_in(random, FIRST_STRAY_COST)};
    const bool finished = anneal(&planner, heat, milliseconds, random, stop);
    *route = planner.best;
    return finished;
}

bool gm_sokoban_replan(Route *route, uint32_t milliseconds, GmRandom *random, const GmStop *stop)
{
    const bool new_margins = happens(random, NEW_MARGINS_PERCENT);
    if (new_margins) {
        narrow_a_margin(&route->lattice, random);
        widen_a_margin(&route->lattice, random);
    }
    Planner planner = begin_planning(route, random);
    planner.known_moves = new_margins ? 0 : planner.forecast.moves;
    const Heat heat = {random_in(random, VARYING_TEMPERATURE), 0};
    const bool finished = anneal(&planner, heat, milliseconds, random, stop);
    *route = planner.best;
    return finished;
}
