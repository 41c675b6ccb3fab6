#include "sat/trail.h"

#include <assert.h>
#include <string.h>

enum {
    FIRST_WATCHES = 4,
    WATCHES_PER_BLOCK = 1 << 13, // lists are cut from blocks: there are too many for malloc()
};

// Marks the watch of a given clause with two literals. The blocker then says all there is to know,
// and these clauses make two thirds of all assignments.
#define BINARY (UINT32_C(1) << 31)

bool gm_trail_init(GmTrail *trail, uint32_t variable_count, GmMeter *meter)
{
    *trail = (GmTrail){.meter = meter, .variable_count = variable_count};
    GmArena *arena = &trail->arena;
    trail->watches = gm_arena_array(arena, variable_count, 2 * sizeof *trail->watches);
    trail->awake = gm_arena_array(arena, variable_count, sizeof *trail->awake);
    trail->values = gm_arena_array(arena, variable_count, 2 * sizeof *trail->values);
    trail->assignments = gm_arena_array(arena, variable_count, sizeof *trail->assignments);
    trail->literals = gm_arena_array(arena, variable_count, sizeof *trail->literals);
    trail->level_ends = gm_arena_array(arena, variable_count, sizeof *trail->level_ends);
    gm_vsids_init(&trail->vsids, variable_count, arena);
    gm_meter_tick(meter, variable_count);
    return gm_meter_allocated(meter, arena);
}

void gm_trail_free(GmTrail *trail)
{
    gm_list_free(&trail->pool);
    gm_arena_free(&trail->arena);
}

bool gm_trail_store(GmTrail *trail, const GmLiteral *literals, uint32_t size,
                    uint32_t premise_words)
{
    const GmClause header = {.size = size, .premise_words = premise_words};
    if (!gm_list_reserve(&trail->pool, gm_clause_length(&header), trail->meter))
        return false;
    GmClause *clause = gm_trail_clause(trail, trail->pool.count);
    *clause = header;
    memcpy(clause->words, literals, size * sizeof *literals);
    trail->pool.count += gm_clause_length(&header);
    return true;
}

static bool grow_watches(GmTrail *trail, GmWatches *list)
{
    const uint32_t capacity = list->capacity ? 2 * list->capacity : FIRST_WATCHES;
    if (capacity > trail->spare_count) {
        const uint32_t count = capacity + WATCHES_PER_BLOCK;
        GmWatch *block = gm_arena_array(&trail->arena, count, sizeof *block);
        if (!gm_meter_allocated(trail->meter, &trail->arena))
            return false;
        trail->spare_watches = block;
        trail->spare_count = count;
    }
    trail->spare_count -= capacity;
    GmWatch *items = trail->spare_watches + trail->spare_count;
    for (uint32_t i = 0; i < list->count; i++)
        items[i] = list->items[i];
    *list = (GmWatches){items, list->count, capacity};
    return true;
}

static inline void add_watch(GmTrail *trail, GmLiteral literal, GmWatch watch)
{
    GmWatches *list = &trail->watches[literal];
    if (list->count < list->capacity || grow_watches(trail, list))
        list->items[list->count++] = watch;
}

void gm_trail_watch(GmTrail *trail, uint32_t clause)
{
    assert(clause < BINARY);
    const GmClause *watched = gm_trail_clause(trail, clause);
    const GmLiteral *literals = watched->words;
    const uint32_t flag = watched->size == 2 && watched->glue == 0 ? BINARY : 0;
    add_watch(trail, literals[0], (GmWatch){literals[1], clause | flag});
    add_watch(trail, literals[1], (GmWatch){literals[0], clause | flag});
    if (!gm_holds_at_home(literals[0]) && !gm_holds_at_home(literals[1]))
        gm_trail_wake(trail, literals[0] / 2);
}

void gm_trail_unwatch(GmTrail *trail, uint32_t first_clause)
{
    for (GmLiteral literal = 0; literal < 2 * trail->variable_count; literal++) {
        GmWatches *list = &trail->watches[literal];
        uint32_t kept = 0;
        for (uint32_t i = 0; i < list->count; i++)
            if ((list->items[i].clause & ~BINARY) < first_clause)
                list->items[kept++] = list->items[i];
        list->count = kept;
    }
    gm_meter_tick(trail->meter, trail->variable_count);
}

void gm_trail_wake(GmTrail *trail, uint32_t variable)
{
    if (!trail->awake[variable]) {
        trail->awake[variable] = true;
        gm_vsids_add(&trail->vsids, variable);
    }
}

bool gm_trail_decide(GmTrail *trail)
{
    for (uint32_t variable; (variable = gm_vsids_next(&trail->vsids)) != 0;) {
        trail->meter->ticks += 4;
        if (trail->values[2 * variable] == 0) {
            trail->level_ends[trail->level++] = trail->size;
            gm_trail_assign(trail, 2 * variable, GM_DECIDED);
            return true;
        }
    }
    return false;
}

// Looks at a clause whose watched literal has become false. If it has another one to watch, the
// watch moves there and this returns true. Otherwise the blocker is the clause's last hope.
static inline bool move_watch(GmTrail *trail, GmLiteral falsified, GmWatch *watch, GmClause *clause,
                              uint64_t *ticks)
{
    const int8_t *values = trail->values;
    GmLiteral *literals = clause->words;
    const GmLiteral other = literals[0] ^ literals[1] ^ falsified;
    watch->blocker = other;
    if (values[other] > 0)
        return false;
    uint32_t i = 2;
    while (i < clause->size && values[literals[i]] < 0)
        i++;
    *ticks += 1 + i / 8;
    if (i == clause->size)
        return false;
    const GmLiteral successor = literals[i];
    literals[0] = other;
    literals[1] = successor;
    literals[i] = falsified;
    add_watch(trail, successor, *watch);
    if (!gm_holds_at_home(successor) && !gm_holds_at_home(other))
        gm_trail_wake(trail, successor / 2);
    return true;
}

static inline bool visit_watches(GmTrail *trail, GmLiteral falsified, uint32_t *conflict,
                                 uint64_t *ticks)
{
    GmWatches *list = &trail->watches[falsified];
    const int8_t *values = trail->values;
    const GmWatch *next = list->items;
    const GmWatch *const end = next + list->count;
    GmWatch *kept = list->items;
    bool fine = true;
    *ticks += 2 + list->count / 2;
    while (next < end) {
        GmWatch watch = *kept++ = *next++;
        if (values[watch.blocker] > 0)
            continue;
        if (watch.clause & BINARY) {
            ++*ticks;
        } else {
            GmClause *clause = gm_trail_clause(trail, watch.clause);
            if (clause->dormant)
                continue;
            if (move_watch(trail, falsified, &watch, clause, ticks)) {
                kept--;
                continue;
            }
            kept[-1] = watch;
        }
        if (values[watch.blocker] == 0) {
            gm_trail_assign(trail, watch.blocker, watch.clause & ~BINARY);
            __builtin_prefetch(trail->watches[gm_not(watch.blocker)].items);
        } else if (values[watch.blocker] < 0) {
            *conflict = watch.clause & ~BINARY;
            fine = false;
            break;
        }
    }
    while (next < end)
        *kept++ = *next++;
    list->count = (uint32_t)(kept - list->items);
    return fine;
}

bool gm_trail_propagate(GmTrail *trail, uint32_t *conflict)
{
    uint64_t ticks = 0;
    bool fine = true;
    while (fine && trail->propagated < trail->size)
        fine = visit_watches(trail, gm_not(trail->literals[trail->propagated++]), conflict, &ticks);
    trail->meter->ticks += ticks;
    return fine;
}

static void undo(GmTrail *trail, uint32_t size)
{
    while (trail->size > size) {
        const GmLiteral literal = trail->literals[--trail->size];
        trail->values[literal] = trail->values[gm_not(literal)] = 0;
        if (trail->awake[literal / 2])
            gm_vsids_add(&trail->vsids, literal / 2);
    }
    trail->propagated = size;
    if (trail->approved > size)
        trail->approved = size;
}

void gm_trail_backtrack(GmTrail *trail, uint32_t level)
{
    if (level < trail->level) {
        undo(trail, trail->level_ends[level]);
        trail->level = level;
    }
}

void gm_trail_clear(GmTrail *trail)
{
    undo(trail, 0);
    trail->level = 0;
}
