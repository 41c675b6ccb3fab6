// Dynamic programming over a broken profile, cut down to a beam.
//
// The sweep visits the window's cells in reading order. At a vacant cell a state either leaves a
// wall or anchors a piece. What matters for the future is only the frontier and which open ends
// belong to the same strand, so states that agree in those are merged. A piece may begin a strand,
// lengthen one or join two. It may close a strand on itself only if that is the last one.
#include "sokoban/search/sweep.h"

#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

enum {
    RANKS = 1024,           // children are sorted by counting, in this many classes
    RANK_HEADROOM = 200,    // the classes that lie above the best parent
    CHILDREN_PER_STATE = 4, // room for those that are admitted early and outranked later
    NO_END = UINT8_MAX,
    // The time for a state, a shape tried and a child, in proportion.
    STATE_WORK = 4,
    SHAPE_WORK = 1,
    CHILD_WORK = 4,
};

// Values, in the units of STEP_VALUE.
enum {
    // Open ground comes to two thirds of a step a cell, like the densest corridor. A thin strip has
    // fewer pairs of neighbours and comes to more, since the walls beside it are paid for.
    VACANT_CELL_VALUE = 80,
    VACANT_PAIR_VALUE = -20,
    // An open end looks cheap until it has to be met. Without these costs the beam fills up with
    // scraps that can never join the ring, and half of all sweeps find no filling of their own.
    STRAND_COST = 65,
    NEEDED_CELL_COST = 25,
    // Among equal fillings the leaner track wins, which leaves room for a later window to use.
    BULK_COST = 4,
    SMALLEST_GADGET = 11,
    // Enough noise to break ties at random, and too little to lose a step.
    TIE_NOISE = 2,
    // Every filling has the same start and finish. This only makes up for the room they take, so
    // that the beam does not put them off until it is too late.
    TERMINAL_CELL_VALUE = STEP_VALUE * 3 / 4,
};

typedef struct {
    Frontier frontier;
    uint64_t strands_hash;
    int32_t value;
    uint32_t last_placement;
    uint8_t strand_count; // 0 once the ring is closed
    uint8_t missing;      // as in a window
    bool is_old;          // the old filling passes through this state
    End ends[2 * MAX_STRANDS];
} State;

// A state's successor, before it is known to be worth writing out.
typedef struct {
    Frontier frontier;
    uint64_t key;
    uint64_t strands_hash;
    int32_t value;
    uint32_t parent;
    uint16_t rank;
    uint16_t shape;     // NO_SHAPE for a wall
    uint8_t met[PORTS]; // where in its parent's ends each port found its match, or NO_END
    End opened[PORTS];  // the ends of the strand that the piece is now part of
    bool is_old;
} Child;

// The pieces of all states form a tree. Number 0 is its root.
typedef struct {
    uint32_t before;
    uint16_t cell;
    uint16_t shape;
} Placement;

struct Sweeper {
    GmArena arena;
    const Catalog *catalog;

    const Window *window;
    SweepPlan plan;
    uint64_t work;
    int32_t cell;
    int32_t values[MAX_SHAPES]; // of each shape at this cell

    State *states; // best first
    State *spare_states;
    uint32_t state_count;
    Placement *placements;
    uint32_t placement_count;

    Child *children;
    uint32_t child_count;
    uint16_t *table; // open addressing by key; an entry is a child's index plus 1
    uint32_t table_mask;
    int32_t rank_zero;   // the promise that has rank 0
    int32_t lowest_rank; // that is still admitted
    uint32_t admitted;   // children of that rank or higher
    uint32_t tally[RANKS];
};

static uint32_t child_capacity(uint32_t beam_width)
{
    return CHILDREN_PER_STATE * beam_width + MAX_SHAPES;
}

static uint32_t table_size(uint32_t beam_width)
{
    uint32_t size = 1;
    while (size < 4 * child_capacity(beam_width))
        size *= 2;
    return size;
}

Sweeper *gm_sokoban_sweeper_new(const Catalog *catalog, uint32_t max_beam_width)
{
    Sweeper *sweeper = calloc(1, sizeof *sweeper);
    if (!sweeper)
        return NULL;
    GmArena *arena = &sweeper->arena;
    const size_t states = (size_t)max_beam_width + 1; // the old filling comes on top
    sweeper->catalog = catalog;
    sweeper->states = gm_arena_array(arena, states, sizeof(State));
    sweeper->spare_states = gm_arena_array(arena, states, sizeof(State));
    sweeper->placements = gm_arena_array(arena, states * MAX_WINDOW_CELLS, sizeof(Placement));
    sweeper->children = gm_arena_array(arena, child_capacity(max_beam_width) + 1, sizeof(Child));
    sweeper->table = gm_arena_array(arena, table_size(max_beam_width), sizeof(uint16_t));
    if (arena->failed) {
        gm_sokoban_sweeper_free(sweeper);
        return NULL;
    }
    return sweeper;
}

void gm_sokoban_sweeper_free(Sweeper *sweeper)
{
    if (sweeper)
        gm_arena_free(&sweeper->arena);
    free(sweeper);
}

// ---- Judging a state

static int32_t count_cells(Frame frame)
{
    return __builtin_popcountll((uint64_t)frame) + __builtin_popcountll((uint64_t)(frame >> 64));
}

static uint32_t stride_of(const Sweeper *sweeper)
{
    return (uint32_t)sweeper->window->stride % 64; // the % spares the shifts a test
}

// Walls up the vacant cells that could only be dead ends. False if one of them is needed.
static bool erode(const Sweeper *sweeper, Frontier *frontier)
{
    const Frame vacant = frontier->vacant;
    const Frame left = vacant << 1;
    const Frame right = vacant >> 1;
    const Frame above = vacant << stride_of(sweeper);
    const Frame below = vacant >> stride_of(sweeper);
    const Frame one_way_on = left | right | above | below;
    const Frame two_ways_on = (left & right) | (above & below) | ((left | right) & (above | below));
    const Frame last_row = ~(Frame)0 << (FRAME_BITS - MAX_STRIDE); // what is below it is not known
    frontier->vacant &= two_ways_on | (frontier->needed & one_way_on) | frontier->shared | last_row;
    return !(frontier->needed & ~frontier->vacant);
}

// What the vacant cells may still earn, less what it will cost to join the strands.
static int32_t outlook_of(const Sweeper *sweeper, const Frontier *frontier, int32_t strand_count)
{
    const Frame vacant = frontier->vacant;
    const int32_t pairs =
        count_cells(vacant & vacant >> 1) + count_cells(vacant & vacant >> stride_of(sweeper));
    return VACANT_CELL_VALUE * count_cells(vacant) + VACANT_PAIR_VALUE * pairs -
           NEEDED_CELL_COST * count_cells(frontier->needed) - STRAND_COST * strand_count;
}

static int32_t rank_of(const Sweeper *sweeper, int32_t promise)
{
    const int32_t rank = promise - sweeper->rank_zero;
    return rank < 0 ? 0 : rank < RANKS ? rank : RANKS - 1;
}

static uint64_t scramble(uint64_t bits)
{
    bits *= UINT64_C(0x9e3779b97f4a7c15);
    return bits ^ bits >> 32;
}

static uint64_t strand_hash(End a, End b)
{
    return scramble(scramble(a) * scramble(b));
}

// ---- Admitting children

static void count_rank(Sweeper *sweeper, int32_t rank, int32_t change)
{
    sweeper->tally[rank] += (uint32_t)change;
    if (rank >= sweeper->lowest_rank)
        sweeper->admitted += (uint32_t)change;
}

// Adds a child, or merges it with its like. The bar rises as soon as the beam is full without the
// lowest rank.
static void admit(Sweeper *sweeper, Child *child)
{
    const Frame vacant = child->frontier.vacant;
    sweeper->work += CHILD_WORK;
    child->key =
        scramble(scramble((uint64_t)vacant) + (uint64_t)(vacant >> 64)) ^ child->strands_hash;
    uint32_t slot = (uint32_t)child->key & sweeper->table_mask;
    while (sweeper->table[slot] && sweeper->children[sweeper->table[slot] - 1].key != child->key)
        slot = (slot + 1) & sweeper->table_mask;

    if (sweeper->table[slot]) {
        Child *like = &sweeper->children[sweeper->table[slot] - 1];
        like->is_old = child->is_old |= like->is_old;
        if (child->value <= like->value)
            return;
        count_rank(sweeper, like->rank, -1);
        *like = *child;
    } else if (sweeper->child_count < child_capacity(sweeper->plan.beam_width) || child->is_old) {
        sweeper->children[sweeper->child_count++] = *child;
        sweeper->table[slot] = (uint16_t)sweeper->child_count;
    } else {
        return;
    }
    count_rank(sweeper, child->rank, 1);
    while (sweeper->admitted - sweeper->tally[sweeper->lowest_rank] >= sweeper->plan.beam_width)
        sweeper->admitted -= sweeper->tally[sweeper->lowest_rank++];
}

// ---- Making children

// Where a state has this end, in either file, or NO_END. With no early exit the loop vectorizes.
static uint8_t find_end(const State *state, int32_t wanted)
{
    uint16_t found = 0;
    for (uint16_t i = 0; i < (uint16_t)(2 * MAX_STRANDS); i++)
        found |=
            (End)(state->ends[i] | END_FILE) == (End)(wanted | END_FILE) ? (uint16_t)(i + 1) : 0;
    return (uint8_t)(found - 1);
}

// Links a piece to the strands that it meets. False if that is impossible.
static bool link_strands(const Sweeper *sweeper, const State *state, const bool meets[PORTS],
                         Child *child)
{
    const PortMask *ports = sweeper->window->masks[child->shape].ports;
    const int32_t base = sweeper->cell * END_CELL;
    uint32_t files[PORTS] = {(uint32_t)ports[ENTRY].leaves & END_FILE,
                             (uint32_t)ports[EXIT].leaves & END_FILE};
    const bool is_lane = sweeper->catalog->shapes[child->shape].role == ROLE_LANE;
    for (uint32_t port = 0; port < PORTS; port++) {
        if (!meets[port])
            continue;
        const uint8_t at = child->met[port] = find_end(state, base + ports[port].takes);
        if (at == NO_END)
            return false;
        const uint32_t file = state->ends[at] & END_FILE;
        if (is_lane && (port == ENTRY || !meets[ENTRY]))
            files[ENTRY] = files[EXIT] = file;
        child->value += file != files[port] ? STEP_VALUE : 0;
        child->opened[port] = state->ends[at ^ 1];
        child->strands_hash -= strand_hash(state->ends[at], state->ends[at ^ 1]);
    }
    for (uint32_t port = 0; port < PORTS; port++)
        if (!meets[port])
            child->opened[port] =
                (End)((uint32_t)((base + ports[port].leaves) & ~END_FILE) | files[port]);
    child->strands_hash += strand_hash(child->opened[ENTRY], child->opened[EXIT]);

    if (!meets[ENTRY] && !meets[EXIT])
        return !is_lane && state->strand_count < MAX_STRANDS; // a lane follows what it lengthens
    return (child->met[ENTRY] ^ 1) != child->met[EXIT] || state->strand_count == 1;
}

static Frontier frontier_after(const Frontier *before, const ShapeMask *mask,
                               const bool meets[PORTS])
{
    Frontier after = {before->vacant & ~(mask->cells | mask->walls), before->needed & ~mask->cells,
                      before->shared & ~mask->cells};
    for (uint32_t port = 0; port < PORTS; port++) {
        const Frame outer = meets[port] ? 0 : mask->ports[port].outer;
        after.shared |= after.needed & outer;
        after.needed |= outer;
    }
    return after;
}

static void try_piece(Sweeper *sweeper, uint32_t parent, uint32_t shape, bool is_old)
{
    const State *state = &sweeper->states[parent];
    const Frontier *frontier = &state->frontier;
    const ShapeMask *mask = &sweeper->window->masks[shape];
    sweeper->work += SHAPE_WORK;
    if (mask->walls & frontier->needed)
        return;

    // A port that faces no vacant cells has to meet an end, and the piece has to meet every end
    // that faces it.
    bool meets[PORTS];
    Frame met[PORTS];
    for (uint32_t port = 0; port < PORTS; port++) {
        const Frame outer = mask->ports[port].outer;
        meets[port] = !outer || outer & (~frontier->vacant | frontier->shared);
        met[port] = meets[port] ? mask->ports[port].inner : 0;
    }
    if ((mask->cells & frontier->needed) != (met[ENTRY] | met[EXIT]) ||
        (mask->cells & frontier->shared) != (met[ENTRY] & met[EXIT]))
        return;

    const Shape *piece = &sweeper->catalog->shapes[shape];
    if (is_terminal(piece->role) && !(state->missing >> piece->role & 1))
        return;
    const int32_t value = state->value + sweeper->values[shape];
    int32_t file_changes = 0; // at most
    for (uint32_t port = 0; port < PORTS; port++)
        file_changes += piece->ports[port].flow != FLOW_PLAYER && meets[port];
    Frontier after = frontier_after(frontier, mask, meets);
    if (!erode(sweeper, &after))
        return;
    const int32_t prospects =
        outlook_of(sweeper, &after, state->strand_count + 1 - meets[ENTRY] - meets[EXIT]);
    if (rank_of(sweeper, value + file_changes * STEP_VALUE + prospects) < sweeper->lowest_rank &&
        !is_old)
        return;

    Child child = {.frontier = after,
                   .strands_hash =
                       state->strands_hash + (is_terminal(piece->role) ? piece->role : 0),
                   .value = value,
                   .parent = parent,
                   .shape = (uint16_t)shape,
                   .met = {NO_END, NO_END},
                   .is_old = is_old};
    if (!link_strands(sweeper, state, meets, &child))
        return;
    child.rank = (uint16_t)rank_of(sweeper, child.value + prospects);
    if (child.rank >= sweeper->lowest_rank || is_old)
        admit(sweeper, &child);
}

static void try_no_piece(Sweeper *sweeper, uint32_t parent, bool is_old)
{
    const State *state = &sweeper->states[parent];
    Child child = {.frontier = state->frontier,
                   .strands_hash = state->strands_hash,
                   .value = state->value,
                   .parent = parent,
                   .shape = NO_SHAPE,
                   .is_old = is_old};
    child.frontier.vacant &= ~(Frame)1;
    if (state->frontier.vacant & 1 && !erode(sweeper, &child.frontier))
        return;
    child.rank = (uint16_t)rank_of(
        sweeper, state->value + outlook_of(sweeper, &child.frontier, state->strand_count));
    if (child.rank >= sweeper->lowest_rank || is_old)
        admit(sweeper, &child);
}

static void make_children(Sweeper *sweeper, uint32_t parent)
{
    const State *state = &sweeper->states[parent];
    const Window *window = sweeper->window;
    const uint32_t old_shape = state->is_old ? window->old_shapes[sweeper->cell] : NO_SHAPE + 1;
    sweeper->work += STATE_WORK;
    if (!(state->frontier.needed & 1))
        try_no_piece(sweeper, parent, old_shape == NO_SHAPE);
    if (!(state->frontier.vacant & 1) || state->strand_count == 0)
        return;

    ShapeSet shapes = window->viable[sweeper->cell];
    if (!window->plan.keeps_track) // a corridor cell always fits
        shapes = fitting_shapes(window, sweeper->catalog, shapes, state->frontier.vacant);
    for (uint32_t word = 0; word < SHAPE_WORDS; word++) {
        for (uint64_t left = shapes.words[word]; left; left &= left - 1) {
            const uint32_t shape = word * 64 + (uint32_t)__builtin_ctzll(left);
            try_piece(sweeper, parent, shape, shape == old_shape);
        }
    }
}

// ---- From children to states

static void drop_strand(State *state, uint32_t strand)
{
    const uint32_t last = --state->strand_count;
    state->ends[2 * strand] = state->ends[2 * last];
    state->ends[2 * strand + 1] = state->ends[2 * last + 1];
    state->ends[2 * last] = state->ends[2 * last + 1] = 0;
}

static void place_piece(Sweeper *sweeper, const Child *child, State *state)
{
    // The piece's strand takes the place of the first strand that it met, if any.
    const bool entry_first = child->met[ENTRY] < child->met[EXIT];
    const uint32_t first = child->met[entry_first ? ENTRY : EXIT];
    const uint32_t second = child->met[entry_first ? EXIT : ENTRY];
    const uint32_t strand = first == NO_END ? state->strand_count++ : first / 2;
    state->ends[2 * strand] = child->opened[ENTRY];
    state->ends[2 * strand + 1] = child->opened[EXIT];
    if (second != NO_END)
        drop_strand(state, second / 2);

    state->missing &= (uint8_t) ~(1U << sweeper->catalog->shapes[child->shape].role);
    sweeper->placements[sweeper->placement_count] =
        (Placement){state->last_placement, (uint16_t)sweeper->cell, child->shape};
    state->last_placement = sweeper->placement_count++;
}

// The next cell that the rest of the ring leaves vacant, or the end of the window.
static int32_t next_cell(const Window *window, int32_t cell)
{
    do
        cell++;
    while (cell < window->cell_count && !(window->frontiers[cell].vacant & 1));
    return cell;
}

// Writes out the best children as the new states, best first, with their frames at the next cell.
static void keep_best_children(Sweeper *sweeper)
{
    const int32_t next = next_cell(sweeper->window, sweeper->cell);
    const uint32_t shift = next - sweeper->cell < FRAME_BITS ? (uint32_t)(next - sweeper->cell) : 0;
    const Frame known = shift ? ~(Frame)0 >> shift : 0;
    const Frontier *fixed = &sweeper->window->frontiers[next];

    const uint32_t width = sweeper->plan.beam_width;
    uint32_t *places = sweeper->tally;
    for (uint32_t rank = RANKS, place = 0; rank-- > (uint32_t)sweeper->lowest_rank;) {
        place += places[rank];
        places[rank] = place - places[rank];
    }
    uint32_t count = sweeper->admitted < width ? sweeper->admitted : width;
    for (uint32_t i = 0; i < sweeper->child_count; i++) {
        const Child *child = &sweeper->children[i];
        const bool in_beam = child->rank >= sweeper->lowest_rank && places[child->rank] < width;
        if (!in_beam && !child->is_old)
            continue;
        State *state = &sweeper->spare_states[in_beam ? places[child->rank]++ : count++];
        *state = sweeper->states[child->parent];
        state->strands_hash = child->strands_hash;
        state->value = child->value;
        state->is_old = child->is_old;
        if (child->shape != NO_SHAPE)
            place_piece(sweeper, child, state);
        const Frontier *frontier = &child->frontier;
        state->frontier =
            (Frontier){(frontier->vacant >> shift & known) | (fixed->vacant & ~known),
                       (frontier->needed >> shift & known) | (fixed->needed & ~known),
                       (frontier->shared >> shift & known) | (fixed->shared & ~known)};
    }
    State *parents = sweeper->states;
    sweeper->states = sweeper->spare_states;
    sweeper->spare_states = parents;
    sweeper->state_count = count;
    sweeper->cell = next;
}

// ---- The sweep

static int32_t noise(GmRandom *random, int32_t limit)
{
    return random_in(random, (Range){-limit, limit});
}

static int32_t value_of(const Shape *shape, const SweepPlan *plan)
{
    const int32_t walk = (int32_t)shape->steps * STEP_VALUE;
    const int32_t cells = (int32_t)shape->cell_count;
    switch (shape->role) {
    case ROLE_CORRIDOR:
        return walk;
    case ROLE_LANE:
        return walk - BULK_COST;
    case ROLE_GADGET:
        return walk + plan->gadget_value - (cells - SMALLEST_GADGET) * BULK_COST;
    default:
        return walk + cells * TERMINAL_CELL_VALUE;
    }
}

static void value_shapes(Sweeper *sweeper, GmRandom *random)
{
    const SweepPlan *plan = &sweeper->plan;
    const int32_t corridor_noise = noise(random, TIE_NOISE); // whichever way it bends
    for (uint32_t word = 0; word < SHAPE_WORDS; word++) {
        for (uint64_t left = sweeper->window->viable[sweeper->cell].words[word]; left;
             left &= left - 1) {
            const uint32_t i = word * 64 + (uint32_t)__builtin_ctzll(left);
            const Shape *shape = &sweeper->catalog->shapes[i];
            sweeper->values[i] =
                value_of(shape, plan) + (shape->role == ROLE_CORRIDOR
                                             ? corridor_noise
                                             : noise(random, TIE_NOISE + plan->track_noise));
        }
    }
}

static void advance(Sweeper *sweeper)
{
    const State *best = &sweeper->states[0];
    const int32_t promise = best->value + outlook_of(sweeper, &best->frontier, best->strand_count);
    sweeper->rank_zero = promise + RANK_HEADROOM - RANKS;
    sweeper->lowest_rank = RANKS - RANK_HEADROOM - sweeper->plan.beam_depth;
    sweeper->admitted = 0;
    sweeper->child_count = 0;
    memset(sweeper->tally, 0, sizeof sweeper->tally);
    memset(sweeper->table, 0, (sweeper->table_mask + 1) * sizeof *sweeper->table);
    for (uint32_t parent = 0; parent < sweeper->state_count; parent++)
        make_children(sweeper, parent);
    keep_best_children(sweeper);
}

static void begin(Sweeper *sweeper, const Window *window, const SweepPlan *plan)
{
    sweeper->window = window;
    sweeper->plan = *plan;
    sweeper->work = 0;
    sweeper->cell = next_cell(window, 0);
    sweeper->table_mask = table_size(plan->beam_width) - 1;
    sweeper->placement_count = 1;
    sweeper->state_count = 1;
    sweeper->states[0] = (State){.frontier = window->frontiers[sweeper->cell],
                                 .strand_count = (uint8_t)window->strand_count,
                                 .missing = (uint8_t)window->missing,
                                 .is_old = true};
    memcpy(sweeper->states[0].ends, window->ends, sizeof window->ends);
}

static bool carve_best(const Sweeper *sweeper, GmSokobanGrid *grid)
{
    const State *best = NULL;
    bool has_old = false; // it is lost if it ever has more strands than a state can hold
    for (uint32_t i = 0; i < sweeper->state_count; i++) {
        const State *state = &sweeper->states[i];
        has_old |= state->is_old;
        if (state->strand_count == 0 && !state->missing && (!best || state->value > best->value))
            best = state;
    }
    if (!best || !has_old)
        return false;
    *grid = sweeper->window->rest;
    for (uint32_t i = best->last_placement; i > 0; i = sweeper->placements[i].before) {
        const Placement *placement = &sweeper->placements[i];
        gm_sokoban_carve(grid, &sweeper->catalog->shapes[placement->shape],
                         gm_sokoban_window_point(sweeper->window, placement->cell));
    }
    return true;
}

__attribute__((flatten)) static void advance_portably(Sweeper *sweeper)
{
    advance(sweeper);
}

#if defined(__x86_64__)
// The same code, with the population counts and wide compares that it spends its time on.
__attribute__((flatten, target("avx2,bmi,bmi2,popcnt"))) static void advance_avx2(Sweeper *sweeper)
{
    advance(sweeper);
}
#endif

bool gm_sokoban_sweep(Sweeper *sweeper, const Window *window, const SweepPlan *plan,
                      GmRandom *random, GmSokobanGrid *grid, uint64_t *work)
{
    void (*advance_here)(Sweeper *) = advance_portably;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        advance_here = advance_avx2;
#endif
    begin(sweeper, window, plan);
    while (sweeper->cell < window->cell_count && sweeper->state_count > 0) {
        value_shapes(sweeper, random);
        advance_here(sweeper);
    }
    *work += sweeper->work;
    return carve_best(sweeper, grid);
}
