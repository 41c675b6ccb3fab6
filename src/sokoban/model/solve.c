// The exact solver: a bidirectional search over (box, player).
//
// One half pushes the box forward from the start, and the other pulls it backward from the storage.
// Both take their states in order of distance. Three things keep them small:
//
// - Only the eight contact cells round the box are states. A breadth-first walk over the cells
//   carries the player from one to the others, and ends once it has found those that can move the
//   box.
//
//           0 1
//         6 B B 2
//         7 B B 3
//           4 5
//
// - A state reached by a walk starts no walk of its own, since two shortest walks in a row never
//   beat one.
// - The box stays on live positions: those that lie on a way from the start to the storage, even if
//   the player could appear wherever he is needed.
//
// The first meeting of the halves need not be the best, because edges differ in length. The search
// ends when the two nearest unexpanded states are together no nearer than the best meeting: any
// solution not yet seen would have to pass through a state at least that far on each side.
#include "sokoban/model/solve.h"

#include <stdlib.h>
#include <string.h>

enum {
    // The grid with two rings of wall round it is largest when it is square.
    MARGIN = 2,
    MAX_SIDE = GM_SOKOBAN_MAX_SIDE_SUM / 2 + 2 * MARGIN,
    MAX_CELLS = MAX_SIDE * MAX_SIDE,
    SIDES = 4, // up, right, down, left
    CONTACTS = 2 * SIDES,
    MAX_STATES = MAX_CELLS * CONTACTS, // a state is box * CONTACTS + contact
    NO_STATE = UINT16_MAX,
    FULL_MARKS = 63000,
};

#define UNREACHED UINT32_MAX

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

// A cell that a walk has reached.
typedef struct {
    uint16_t cell;
    uint16_t steps;
} Visit;

struct GmSokobanSolver {
    int32_t cell_count;
    int32_t step[SIDES];       // from a cell to its neighbour
    int32_t contact[CONTACTS]; // from the box's top left cell to a contact cell
    uint8_t floor[MAX_CELLS];
    uint8_t marks[MAX_CELLS];

    uint8_t unvisited[MAX_CELLS];
    uint8_t sought[MAX_CELLS]; // all zero between walks
    Visit visits[MAX_CELLS];   // of the last walk, nearest first

    Half forward;
    Half backward;
    uint32_t best;    // the shortest solution seen
    uint32_t meeting; // the state where its halves meet
    uint16_t trail[MAX_STATES];
    uint64_t work;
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
    return solver->work;
}

double gm_sokoban_points(uint32_t moves)
{
    if (moves == GM_SOKOBAN_UNSOLVABLE)
        return 0;
    return moves >= FULL_MARKS ? 100 : 100.0 * moves / FULL_MARKS;
}

// ---- The board

static int32_t cell_at(const GmSokobanSolver *solver, GmCell cell)
{
    return ((int32_t)cell.row + MARGIN) * solver->step[2] + (int32_t)cell.column + MARGIN;
}

static void load_board(GmSokobanSolver *solver, const GmSokobanGrid *grid)
{
    const int32_t down = (int32_t)grid->columns + 2 * MARGIN;
    const int32_t step[SIDES] = {-down, 1, down, -1};
    const int32_t contact[CONTACTS] = {-down,    1 - down,     2,  down + 2,
                                       2 * down, 2 * down + 1, -1, down - 1};
    memcpy(solver->step, step, sizeof step);
    memcpy(solver->contact, contact, sizeof contact);
    solver->cell_count = ((int32_t)grid->rows + 2 * MARGIN) * down;
    solver->work = (uint64_t)solver->cell_count;
    memset(solver->floor, 0, sizeof solver->floor);
    memset(solver->marks, 0, sizeof solver->marks);
    for (GmCell at = {0, 0}; at.row < grid->rows; at.row++)
        for (at.column = 0; at.column < grid->columns; at.column++)
            solver->floor[cell_at(solver, at)] = !grid->wall[at.row * grid->columns + at.column];
}

static uint32_t opposite(uint32_t side)
{
    return side ^ 2;
}

// How many of the two contact cells on a side are floor.
static int32_t floor_beside(const GmSokobanSolver *solver, int32_t box, uint32_t side)
{
    return solver->floor[box + solver->contact[2 * side]] +
           solver->floor[box + solver->contact[2 * side + 1]];
}

// Marks where pushes, or pulls, could take the box from `origin` if the player were never shut out.
static void mark_positions(GmSokobanSolver *solver, int32_t origin, bool pulls)
{
    const uint8_t mark = pulls ? FROM_STORAGE : FROM_START;
    uint32_t pending = 0;
    solver->marks[origin] |= mark;
    solver->trail[pending++] = (uint16_t)origin;
    while (pending > 0) {
        const int32_t box = solver->trail[--pending];
        for (uint32_t side = 0; side < SIDES; side++) {
            const int32_t next = box + solver->step[side];
            if (solver->marks[next] & mark || floor_beside(solver, box, side) < 2)
                continue;
            if (pulls ? floor_beside(solver, next, side)
                      : floor_beside(solver, box, opposite(side))) {
                solver->marks[next] |= mark;
                solver->trail[pending++] = (uint16_t)next;
            }
        }
    }
}

// Where a push or a pull from a contact cell takes the box; 0 if that is illegal or not live.
static int32_t moved_box(const GmSokobanSolver *solver, int32_t box, uint32_t contact, bool pulls)
{
    const int32_t outward = solver->step[contact / 2];
    const int32_t next = pulls ? box + outward : box - outward;
    if (solver->marks[next] != LIVE)
        return 0;
    return solver->floor[(pulls ? next : box) + solver->contact[contact]] ? next : 0;
}

// ---- Walks

static uint32_t word_of(Visit visit)
{
    uint32_t word;
    memcpy(&word, &visit, sizeof word);
    return word;
}

// Walks from `from` round the box until `sought_count` cells marked in `sought` are found, and
// copies their visits to `found`. Returns how many it found; `*last` is the last one's index.
static uint32_t walk(GmSokobanSolver *solver, int32_t box, int32_t from, uint32_t sought_count,
                     Visit *found, uint32_t *last)
{
    uint8_t *restrict unvisited = solver->unvisited;
    Visit *restrict visits = solver->visits;
    const int32_t down = solver->step[2];
    const int32_t step[SIDES] = {-down, 1, down, -1};
    uint32_t strides[SIDES]; // what a step adds to a visit's word, in either byte order
    for (uint32_t side = 0; side < SIDES; side++)
        strides[side] = word_of((Visit){(uint16_t)(from + step[side]), 1}) -
                        word_of((Visit){(uint16_t)from, 0});
    memcpy(unvisited, solver->floor, (size_t)solver->cell_count);
    unvisited[box] = unvisited[box + 1] = unvisited[box + down] = unvisited[box + down + 1] = 0;
    unvisited[from] = 0;
    visits[0] = (Visit){(uint16_t)from, 0};

    uint32_t found_count = 0;
    uint32_t tail = 1;
    for (uint32_t head = 0; head < tail && found_count < sought_count; head++) {
        const Visit visit = visits[head];
        if (solver->sought[visit.cell]) {
            found[found_count++] = visit;
            *last = head;
        }
        // No branches here: in a maze they could not be predicted. Adding to the visit as one word
        // leaves a single store for the next round to wait for.
        const uint32_t word = word_of(visit);
#pragma GCC unroll 4
        for (uint32_t side = 0; side < SIDES; side++) {
            const int32_t next = visit.cell + step[side];
            const uint32_t next_word = word + strides[side];
            memcpy(&visits[tail], &next_word, sizeof next_word);
            tail += unvisited[next];
            unvisited[next] = 0;
        }
    }
    solver->work += tail;
    return found_count;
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
    uint32_t sought_count = 0;
    for (uint32_t contact = 0; contact < CONTACTS; contact++) {
        const uint32_t state = (uint32_t)box * CONTACTS + contact;
        if (half->distance[state] > distance && moved_box(solver, box, contact, half->pulls)) {
            solver->sought[box + solver->contact[contact]] = (uint8_t)(contact + 1);
            sought_count++;
        }
    }
    if (sought_count == 0)
        return;
    Visit found[CONTACTS];
    uint32_t last;
    const uint32_t found_count = walk(solver, box, from, sought_count, found, &last);
    for (uint32_t i = 0; i < found_count; i++) {
        const uint32_t state = (uint32_t)box * CONTACTS + solver->sought[found[i].cell] - 1;
        reach(solver, half, state, distance + found[i].steps, parent);
    }
    for (uint32_t contact = 0; contact < CONTACTS; contact++)
        solver->sought[box + solver->contact[contact]] = 0;
}

static int32_t player_cell(const GmSokobanSolver *solver, uint32_t state)
{
    return (int32_t)(state / CONTACTS) + solver->contact[state % CONTACTS];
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
    reset_half(forward, solver->cell_count, false);
    reset_half(backward, solver->cell_count, true);
    solver->best = GM_SOKOBAN_UNSOLVABLE;
    mark_positions(solver, box, false);
    mark_positions(solver, storage, true);

    reach_on_foot(solver, forward, box, player, 0, NO_STATE);
    for (uint32_t contact = 0; contact < CONTACTS; contact++)
        if (solver->floor[storage + solver->contact[contact]])
            reach(solver, backward, (uint32_t)storage * CONTACTS + contact, 0, NO_STATE);

    while (forward->heap_size > 0 && backward->heap_size > 0 &&
           nearest_distance(forward) + nearest_distance(backward) < solver->best)
        expand_nearest(solver, nearest_distance(forward) <= nearest_distance(backward) ? forward
                                                                                       : backward);
}

// ---- The solution as text

// Appends a shortest walk. It searches from the far end, so that reading the visits backward
// gives the steps in order.
static void spell_walk(GmSokobanSolver *solver, int32_t box, int32_t from, int32_t to,
                       GmBuffer *path)
{
    Visit at = {0};
    uint32_t index = 0;
    solver->sought[from] = 1;
    walk(solver, box, to, 1, &at, &index);
    solver->sought[from] = 0;
    while (at.steps > 0) {
        const Visit next = solver->visits[--index];
        for (uint32_t side = 0; side < SIDES; side++) {
            if (next.steps + 1 == at.steps && next.cell == at.cell + solver->step[side]) {
                gm_buffer_append(path, &"urdl"[side], 1);
                at = next;
            }
        }
    }
}

static void spell_edge(GmSokobanSolver *solver, uint32_t from, uint32_t to, GmBuffer *path)
{
    if (same_box(from, to))
        spell_walk(solver, (int32_t)(from / CONTACTS), player_cell(solver, from),
                   player_cell(solver, to), path);
    else
        gm_buffer_append(path, &"URDL"[opposite(from % CONTACTS / 2)], 1);
}

static void spell_solution(GmSokobanSolver *solver, int32_t player, GmBuffer *path)
{
    uint32_t count = 0;
    uint32_t state = solver->meeting;
    for (; solver->forward.parent[state] != NO_STATE; state = solver->forward.parent[state])
        solver->trail[count++] = (uint16_t)state;
    spell_walk(solver, (int32_t)(state / CONTACTS), player, player_cell(solver, state), path);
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
    load_board(solver, grid);
    const int32_t player = cell_at(solver, grid->player);
    search(solver, player, cell_at(solver, grid->box), cell_at(solver, grid->storage));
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
