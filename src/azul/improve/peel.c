// Takes the finished shape apart, one corner at a time: a corner is a cell that ends what is left
// of both its lines, and there always is one. A line's last cell is its start. Corners that start
// two lines are kept as long as possible; when only they are left, one moves its pair elsewhere
// along an augmenting path, and if none can, one gives its pair up.
#include "azul/improve/peel.h"

#include "base/list.h"

#include <string.h>

typedef struct {
    const GmLines *lines;
    GmMeter *meter;
    uint32_t *starts;    // GM_NONE for a line that is free to end anywhere
    uint32_t (*ends)[2]; // by line: the first and the last slot left
    bool *gone;          // by cell
    GmList fresh;        // cells that may have become corners
    GmList kept;         // corners that were passed over for their pair
    GmList stuck;        // kept corners whose pair could not be moved
    GmRandom *random;
    uint64_t deadline; // for moving pairs
    uint32_t *entry;   // by line: the slot of a suitor by which a search reached it, or GM_NONE
    GmList reached;    // the suitors of that search
} Peeler;

static bool ends_line(const Peeler *peeler, uint32_t slot)
{
    const uint32_t *ends = peeler->ends[peeler->lines->line_at[slot]];
    return slot == ends[0] || slot == ends[1];
}

static bool is_last(const Peeler *peeler, uint32_t slot)
{
    const uint32_t *ends = peeler->ends[peeler->lines->line_at[slot]];
    return ends[0] == ends[1];
}

static void shorten_line(Peeler *peeler, uint32_t slot)
{
    const GmLines *lines = peeler->lines;
    const uint32_t line = lines->line_at[slot];
    uint32_t *ends = peeler->ends[line];
    if (is_last(peeler, slot)) {
        peeler->starts[line] = slot;
        return;
    }
    if (peeler->starts[line] == slot)
        peeler->starts[line] = GM_NONE;
    const uint32_t next = slot == ends[0] ? ++ends[0] : --ends[1];
    gm_list_push(&peeler->fresh, lines->cell_at[next], peeler->meter);
}

static void remove_cell(Peeler *peeler, uint32_t cell)
{
    peeler->gone[cell] = true;
    shorten_line(peeler, peeler->lines->crossing[cell]);
    shorten_line(peeler, cell);
}

static void visit(Peeler *peeler, uint32_t cell)
{
    const GmLines *lines = peeler->lines;
    const uint32_t slot = lines->crossing[cell];
    if (peeler->gone[cell] || !ends_line(peeler, cell) || !ends_line(peeler, slot))
        return;
    const bool paired = peeler->starts[lines->line_at[cell]] == cell;
    if (paired && !(is_last(peeler, cell) && is_last(peeler, slot)))
        gm_list_push(&peeler->kept, cell, peeler->meter);
    else
        remove_cell(peeler, cell);
}

// Pairs the slot's lines, and so on back along the search's path.
static void augment(Peeler *peeler, uint32_t slot)
{
    const GmLines *lines = peeler->lines;
    while (slot != GM_NONE) {
        const uint32_t suitor = lines->line_at[slot];
        if (peeler->starts[suitor] != GM_NONE)
            gm_list_push(&peeler->fresh, lines->cell_at[peeler->starts[suitor]], peeler->meter);
        peeler->starts[suitor] = slot;
        peeler->starts[gm_lines_across(lines, slot)] = lines->crossing[slot];
        slot = peeler->entry[suitor];
    }
}

// Looks for an augmenting path from the line of a corner's slot that avoids the corner.
static bool find_partner(Peeler *peeler, uint32_t corner_slot)
{
    const GmLines *lines = peeler->lines;
    const uint32_t root = lines->line_at[corner_slot];
    GmList *reached = &peeler->reached;
    gm_list_push(reached, root, peeler->meter);
    bool found = false;
    for (uint32_t head = 0; head < reached->count && !found; head++) {
        const uint32_t *ends = peeler->ends[reached->items[head]];
        const uint32_t length = ends[1] - ends[0] + 1;
        if (!gm_meter_tick(peeler->meter, length))
            break;
        const uint32_t shift = gm_random_below(peeler->random, length);
        for (uint32_t i = 0; i < length && !found; i++) {
            const uint32_t slot = ends[0] + (i + shift) % length;
            if (slot == corner_slot)
                continue;
            const uint32_t held = peeler->starts[gm_lines_across(lines, slot)];
            found = held == GM_NONE;
            if (found) {
                augment(peeler, slot);
            } else if (peeler->entry[gm_lines_across(lines, held)] == GM_NONE) {
                peeler->entry[gm_lines_across(lines, held)] = slot;
                gm_list_push(reached, gm_lines_across(lines, held), peeler->meter);
            }
        }
    }
    while (reached->count > 0)
        peeler->entry[gm_list_pop(reached)] = GM_NONE;
    return found;
}

// Tries to take the pair off a kept corner without losing one.
static bool move_pair(Peeler *peeler, uint32_t cell)
{
    const GmLines *lines = peeler->lines;
    const uint32_t slot = lines->crossing[cell];
    if (peeler->starts[lines->line_at[cell]] != cell)
        return true; // another corner's path has moved it
    peeler->starts[lines->line_at[cell]] = peeler->starts[lines->line_at[slot]] = GM_NONE;
    if (find_partner(peeler, cell) || find_partner(peeler, slot))
        return true;
    peeler->starts[lines->line_at[cell]] = cell;
    peeler->starts[lines->line_at[slot]] = slot;
    return false;
}

static void clear_corner(Peeler *peeler)
{
    const bool last_resort = peeler->kept.count == 0;
    const uint32_t cell = gm_list_pop(last_resort ? &peeler->stuck : &peeler->kept);
    if (peeler->gone[cell])
        return;
    if (last_resort || peeler->meter->ticks >= peeler->deadline || move_pair(peeler, cell))
        remove_cell(peeler, cell);
    else
        gm_list_push(&peeler->stuck, cell, peeler->meter);
}

static void free_unpaired_lines(const GmLines *lines, uint32_t *starts)
{
    for (uint32_t line = 0; line < lines->count; line++) {
        const uint32_t slot = starts[line];
        if (slot != GM_NONE && starts[gm_lines_across(lines, slot)] != lines->crossing[slot])
            starts[line] = GM_NONE;
    }
}

static void take_apart(Peeler *peeler)
{
    const GmLines *lines = peeler->lines;
    for (uint32_t line = 0; line < lines->count; line++) {
        peeler->ends[line][0] = lines->first_slot[line];
        peeler->ends[line][1] = lines->first_slot[line + 1] - 1;
    }
    for (uint32_t row = 0; row < lines->row_count; row++) {
        gm_list_push(&peeler->fresh, peeler->ends[row][0], peeler->meter);
        gm_list_push(&peeler->fresh, peeler->ends[row][1], peeler->meter);
    }
    while (peeler->fresh.count + peeler->kept.count + peeler->stuck.count > 0 &&
           gm_meter_tick(peeler->meter, 2)) {
        if (peeler->fresh.count > 0)
            visit(peeler, gm_list_pop(&peeler->fresh));
        else
            clear_corner(peeler);
    }
}

void gm_peel(const GmLines *lines, uint32_t *starts, GmRandom *random, uint64_t ticks,
             GmMeter *meter)
{
    GmArena arena = {0};
    Peeler peeler = {
        .lines = lines,
        .meter = meter,
        .starts = starts,
        .random = random,
        .deadline = meter->ticks + ticks,
        .entry = gm_arena_array(&arena, lines->count, sizeof *peeler.entry),
        .ends = gm_arena_array(&arena, lines->count, sizeof *peeler.ends),
        .gone = gm_arena_array(&arena, lines->first_slot[lines->row_count], sizeof(bool)),
    };
    if (gm_meter_allocated(meter, &arena)) {
        memset(peeler.entry, UINT8_MAX, lines->count * sizeof *peeler.entry);
        free_unpaired_lines(lines, starts);
        take_apart(&peeler);
    }
    gm_list_free(&peeler.fresh);
    gm_list_free(&peeler.kept);
    gm_list_free(&peeler.stuck);
    gm_list_free(&peeler.reached);
    gm_arena_free(&arena);
}
