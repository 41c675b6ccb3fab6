// The exact solver: a bidirectional search over (box, player).
//
// One half pushes the box forward from the start, and the other pulls it backward from the storage.
// Both take their states in order of distance. Three things keep them small:
//
// - Only the eight contact cells round the box are states, and of those only the ones from which it
//   can be moved. A walk carries the player from one to the others.
// - A state reached by a walk starts no walk of its own, since two shortest walks in a row never
//   beat one.
// - The box stays on live positions: those that lie on a way from the start to the storage, even if
//   the player could appear wherever he is needed.
//
// The first meeting of the halves need not be the best, because edges differ in length. The search
// ends when the two nearest unexpanded states are together no nearer than the best meeting: any
// solution not yet seen would have to pass through a state at least that far on each side.
#include "sokoban/model/solve.h"

#include "sokoban/model/walk.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_STATES = MAX_BOARD_CELLS * CONTACTS, // a state is box * CONTACTS + contact
    NO_STATE = UINT16_MAX,
    FULL_MARKS = 63000,
};

// Marks on a box position.
enum { FROM_START = 1, FROM_STORAGE = 2, LIVE = FROM_START | FROM_STORAGE };

// One half of the search.
typedef struct {
    bool pulls;
    uint32_t distance[MAX_STATES];
    uint16_t parent[MAX_STATES]; // NO_STATE at a root
    uint16_t heap[MAX_STATES];   // the unexpanded states, nearest first
    uint16_t place[MAX_STATES];  // where a state stands in the heap
    uint32_t heap_size;
} Half;

struct GmSokobanSolver {
    Board board;
    Walker walker;
    uint8_t marks[MAX_BOARD_CELLS];

    Half forward;
    Half backward;
    uint32_t best;    // the shortest solution seen
    uint32_t meeting; // the state where its halves meet
    uint16_t trail[MAX_STATES];
};

GmSokobanSolver *gm_sokoban_solver_new(void)
{
    return calloc(1, sizeof(GmSokobanSolver));
}

void gm_sokoban_solver_free(GmSokobanSolver *solver)
{
    free(solver);
}

uint64_t gm_sokoban_solver_work(const GmSokobanSolver *solver)
{
    return (uint64_t)solver->board.cell_count + solver->walker.work;
}

double gm_sokoban_points(uint32_t moves)
{
    if (moves == GM_SOKOBAN_UNSOLVABLE)
        return 0;
    return moves >= FULL_MARKS ? 100 : 100.0 * moves / FULL_MARKS;
}

// ---- Where the box can go

// Marks where pushes, or pulls, could take the box from `origin` if the player were never shut out.
static void mark_positions(GmSokobanSolver *solver, int32_t origin, bool pulls)
{
    const uint8_t mark = pulls ? FROM_STORAGE : FROM_START;
    uint32_t pending = 0;
    solver->marks[origin] |= mark;
    solver->trail[pending++] = (uint16_t)origin;
    while (pending > 0) {
        const int32_t box = solver->trail[--pending];
        for (Direction side = UP; side <= LEFT; side++) {
            const int32_t next = box + solver->board.step[side];
            if (solver->marks[next] & mark || floor_beside(&solver->board, box, side) < 2)
                continue;
            if (pulls ? floor_beside(&solver->board, next, side)
                      : floor_beside(&solver->board, box, reverse_of(side))) {
                solver->marks[next] |= mark;
                solver->trail[pending++] = (uint16_t)next;
            }
        }
    }
}

// Where a push or a pull from a contact cell takes the box; 0 if that is illegal or not live.
static int32_t moved_box(const GmSokobanSolver *solver, int32_t box, uint32_t contact, bool pulls)
{
    const int32_t outward = solver->board.step[side_of(contact)];
    const int32_t next = pulls ? box + outward : box - outward;
    if (solver->marks[next] != LIVE)
        return 0;
    return solver->board.floor[(pulls ? next : box) + solver->board.contact[contact]] ? next : 0;
}

// ---- The two halves

static void heap_put(Half *half, uint32_t place, uint32_t state)
{
    half->heap[place] = (uint16_t)state;
    half->place[state] = (uint16_t)place;
}

static void heap_lift(Half *half, uint32_t place, uint32_t state)
{
    while (place > 0 && half->distance[half->heap[(place - 1) / 2]] > half->distance[state]) {
        heap_put(half, place, half->heap[(place - 1) / 2]);
        place = (place - 1) / 2;
    }
    heap_put(half, place, state);
}

static uint32_t heap_pop(Half *half)
{
    const uint32_t nearest = half->heap[0];
    const uint32_t size = --half->heap_size;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < size; child = 2 * hole + 1) {
        if (child + 1 < size &&
            half->distance[half->heap[child + 1]] < half->distance[half->heap[child]])
            child++;
        heap_put(half, hole, half->heap[child]);
        hole = child;
    }
    heap_lift(half, hole, half->heap[size]);
    return nearest;
}

static uint32_t nearest_distance(const Half *half)
{
    return half->distance[half->heap[0]];
}

static bool same_box(uint32_t state, uint32_t other)
{
    return state / CONTACTS == other / CONTACTS;
}

static void reach(GmSokobanSolver *solver, Half *half, uint32_t state, uint32_t distance,
                  uint32_t parent)
{
    const uint32_t known = half->distance[state];
    // On a tie a walk wins, because it spares the state a walk of its own.
    if (distance == known && same_box(state, parent))
        half->parent[state] = (uint16_t)parent;
    if (distance >= known)
        return;
    half->distance[state] = distance;
    half->parent[state] = (uint16_t)parent;
    heap_lift(half, known == UNREACHED ? half->heap_size++ : half->place[state], state);

    const uint32_t rest = (half->pulls ? &solver->forward : &solver->backward)->distance[state];
    if (rest != UNREACHED && distance + rest < solver->best) {
        solver->best = distance + rest;
        solver->meeting = state;
    }
}

// Reaches the contact cells that can move the box, on foot from the cell `from`.
static void reach_on_foot(GmSokobanSolver *solver, Half *half, int32_t box, int32_t from,
                          uint32_t distance, uint32_t parent)
{
    uint32_t sought = 0;
    for (uint32_t contact = 0; contact < CONTACTS; contact++)
        if (half->distance[(uint32_t)box * CONTACTS + contact] > distance &&
            moved_box(solver, box, contact, half->pulls))
            sought |= 1U << contact;
    if (!sought)
        return;
    uint32_t steps[CONTACTS];
    gm_sokoban_walk(&solver->walker, box, from, sought, steps);
    for (uint32_t contact = 0; contact < CONTACTS; contact++)
        if (steps[contact] != UNREACHED)
            reach(solver, half, (uint32_t)box * CONTACTS + contact, distance + steps[contact],
                  parent);
}

static int32_t player_cell(const GmSokobanSolver *solver, uint32_t state)
{
    return (int32_t)(state / CONTACTS) + solver->board.contact[state % CONTACTS];
}

static void expand_nearest(GmSokobanSolver *solver, Half *half)
{
    const uint32_t state = heap_pop(half);
    const uint32_t distance = half->distance[state];
    const uint32_t parent = half->parent[state];
    const int32_t box = (int32_t)(state / CONTACTS);
    const int32_t next = moved_box(solver, box, state % CONTACTS, half->pulls);
    if (next)
        reach(solver, half, (uint32_t)next * CONTACTS + state % CONTACTS, distance + 1, state);
    if (parent != NO_STATE && !same_box(state, parent))
        reach_on_foot(solver, half, box, player_cell(solver, state), distance, state);
}

static void reset_half(Half *half, int32_t cell_count, bool pulls)
{
    half->pulls = pulls;
    half->heap_size = 0;
    memset(half->distance, 0xff, (size_t)cell_count * CONTACTS * sizeof half->distance[0]);
}

static void search(GmSokobanSolver *solver, int32_t player, int32_t box, int32_t storage)
{
    Half *forward = &solver->forward;
    Half *backward = &solver->backward;
    reset_half(forward, solver->board.cell_count, false);
    reset_half(backward, solver->board.cell_count, true);
    solver->best = GM_SOKOBAN_UNSOLVABLE;
    memset(solver->marks, 0, sizeof solver->marks);
    mark_positions(solver, box, false);
    mark_positions(solver, storage, true);

    reach_on_foot(solver, forward, box, player, 0, NO_STATE);
    for (uint32_t contact = 0; contact < CONTACTS; contact++)
        if (solver->board.floor[storage + solver->board.contact[contact]])
            reach(solver, backward, (uint32_t)storage * CONTACTS + contact, 0, NO_STATE);

    while (forward->heap_size > 0 && backward->heap_size > 0 &&
           nearest_distance(forward) + nearest_distance(backward) < solver->best)
        expand_nearest(solver, nearest_distance(forward) <= nearest_distance(backward) ? forward
                                                                                       : backward);
}

// ---- The solution as text

static void spell_edge(GmSokobanSolver *solver, uint32_t from, uint32_t to, GmBuffer *path)
{
    if (same_box(from, to))
        gm_sokoban_spell_walk(&solver->walker, (int32_t)(from / CONTACTS),
                              player_cell(solver, from), player_cell(solver, to), path);
    else
        gm_buffer_append(path, &"URDL"[reverse_of(side_of(from % CONTACTS))], 1);
}

static void spell_solution(GmSokobanSolver *solver, int32_t player, GmBuffer *path)
{
    uint32_t count = 0;
    uint32_t state = solver->meeting;
    for (; solver->forward.parent[state] != NO_STATE; state = solver->forward.parent[state])
        solver->trail[count++] = (uint16_t)state;
    gm_sokoban_spell_walk(&solver->walker, (int32_t)(state / CONTACTS), player,
                          player_cell(solver, state), path);
    for (; count > 0; state = solver->trail[--count])
        spell_edge(solver, state, solver->trail[count - 1], path);
    for (; solver->backward.parent[state] != NO_STATE; state = solver->backward.parent[state])
        spell_edge(solver, state, solver->backward.parent[state], path);
}

GmStatus gm_sokoban_solve(GmSokobanSolver *solver, const GmSokobanGrid *grid, uint32_t *moves,
                          GmBuffer *path, GmError *error)
{
    const GmStatus status = gm_sokoban_grid_check(grid, error);
    if (status != GM_OK)
        return status;
    gm_sokoban_board_load(&solver->board, grid);
    gm_sokoban_walker_reset(&solver->walker, &solver->board);
    const int32_t player = board_cell(&solver->board, grid->player);
    search(solver, player, board_cell(&solver->board, grid->box),
           board_cell(&solver->board, grid->storage));
    *moves = solver->best;
    if (!path || solver->best == GM_SOKOBAN_UNSOLVABLE)
        return GM_OK;
    spell_solution(solver, player, path);
    return gm_buffer_status(path, error);
}

GmStatus gm_sokoban_count(const GmSokobanGrid *grid, uint32_t *moves, GmBuffer *path,
                          GmError *error)
{
    GmSokobanSolver *solver = gm_sokoban_solver_new();
    if (!solver)
        return gm_fail_memory(error);
    const GmStatus status = gm_sokoban_solve(solver, grid, moves, path, error);
    gm_sokoban_solver_free(solver);
    return status;
}
