#include "sat/analyze.h"

#include <string.h>

enum { UNMARKED, SEEN, IMPLIED, NOT_IMPLIED };

bool gm_lemma_init(GmLemma *lemma, GmTrail *trail)
{
    const uint32_t count = trail->variable_count;
    GmArena *arena = &trail->arena;
    *lemma = (GmLemma){
        .trail = trail,
        .premises = gm_arena_array(arena, count / GM_PREMISES_PER_WORD + 1, sizeof(uint32_t)),
        .bit_of = gm_arena_array(arena, count, sizeof *lemma->bit_of),
        .marks = gm_arena_array(arena, count, sizeof *lemma->marks),
        .level_seen = gm_arena_array(arena, count, sizeof *lemma->level_seen),
    };
    // No list outgrows this, so deriving a lemma cannot fail halfway.
    return gm_meter_allocated(trail->meter, arena) &&
           gm_list_reserve(&lemma->literals, count, trail->meter) &&
           gm_list_reserve(&lemma->marked, count, trail->meter) &&
           gm_list_reserve(&lemma->path, 2 * count, trail->meter);
}

void gm_lemma_free(GmLemma *lemma)
{
    gm_list_free(&lemma->literals);
    gm_list_free(&lemma->marked);
    gm_list_free(&lemma->path);
}

static uint32_t level_of(const GmLemma *lemma, GmLiteral literal)
{
    return lemma->trail->assignments[literal / 2].level;
}

static inline void mark(GmLemma *lemma, uint32_t variable, uint8_t value)
{
    if (lemma->marks[variable] == UNMARKED)
        lemma->marked.items[lemma->marked.count++] = variable;
    lemma->marks[variable] = value;
}

static void clear_marks(GmLemma *lemma)
{
    lemma->trail->meter->ticks += 2 * lemma->marked.count;
    while (lemma->marked.count > 0)
        lemma->marks[gm_list_pop(&lemma->marked)] = UNMARKED;
}

// Resolves the conflict with reasons until one literal of the present level is left.
static void resolve(GmLemma *lemma, uint32_t conflict)
{
    GmTrail *trail = lemma->trail;
    GmList *literals = &lemma->literals;
    literals->count = 1;
    uint32_t position = trail->size;
    uint32_t unresolved = 0;
    uint32_t reason = conflict;
    do {
        const GmClause *clause = gm_trail_clause(trail, reason);
        for (uint32_t i = 0; i < clause->size; i++) {
            const GmLiteral literal = clause->words[i];
            if (lemma->marks[literal / 2] || level_of(lemma, literal) == 0)
                continue;
            mark(lemma, literal / 2, SEEN);
            gm_trail_wake(trail, literal / 2);
            gm_vsids_bump(&trail->vsids, literal / 2, 1);
            if (level_of(lemma, literal) == trail->level)
                unresolved++;
            else
                literals->items[literals->count++] = literal;
        }
        do
            position--;
        while (!lemma->marks[trail->literals[position] / 2]);
        reason = trail->assignments[trail->literals[position] / 2].reason;
    } while (--unresolved > 0);
    literals->items[0] = gm_not(trail->literals[position]);
}

// Whether the lemma's other literals imply this variable's value. It searches the reasons depth
// first; `path` holds, for each variable on the way, the variable and its place in its reason.
static bool is_implied(GmLemma *lemma, uint32_t root)
{
    const GmTrail *trail = lemma->trail;
    if (trail->assignments[root].reason == GM_DECIDED)
        return false;
    uint32_t *path = lemma->path.items;
    uint32_t depth = 0;
    path[0] = root;
    path[1] = 0;
    for (;;) {
        const uint32_t variable = path[depth];
        const GmClause *reason = gm_trail_clause(trail, trail->assignments[variable].reason);
        if (path[depth + 1] == reason->size) {
            if (depth == 0)
                return true;
            mark(lemma, variable, IMPLIED);
            depth -= 2;
            continue;
        }
        const uint32_t cause = reason->words[path[depth + 1]++] / 2;
        const GmAssignment assignment = trail->assignments[cause];
        const uint8_t known = lemma->marks[cause];
        if (cause == variable || assignment.level == 0 || known == SEEN || known == IMPLIED)
            continue;
        if (known == NOT_IMPLIED || assignment.reason == GM_DECIDED ||
            !lemma->level_seen[assignment.level])
            break;
        depth += 2;
        path[depth] = cause;
        path[depth + 1] = 0;
    }
    for (; depth > 0; depth -= 2)
        mark(lemma, path[depth], NOT_IMPLIED);
    return false;
}

// Drops the literals that the others imply, and counts the levels.
static void minimise(GmLemma *lemma)
{
    GmLiteral *literals = lemma->literals.items;
    lemma->glue = 1;
    for (uint32_t i = 1; i < lemma->literals.count; i++) {
        lemma->glue += !lemma->level_seen[level_of(lemma, literals[i])];
        lemma->level_seen[level_of(lemma, literals[i])] = true;
    }
    uint32_t kept = 1;
    for (uint32_t i = 1; i < lemma->literals.count; i++) {
        const GmLiteral literal = literals[i];
        if (is_implied(lemma, literal / 2))
            continue;
        literals[kept++] = literal;
        if (level_of(lemma, literal) > level_of(lemma, literals[1])) {
            literals[kept - 1] = literals[1];
            literals[1] = literal;
        }
    }
    lemma->literals.count = kept;
    memset(lemma->level_seen, 0, lemma->trail->level * sizeof *lemma->level_seen);
}

static void rest_on(GmLemma *lemma, uint32_t reason)
{
    GmClause *clause = gm_trail_clause(lemma->trail, reason);
    clause->used = true;
    for (uint32_t i = 0; i < clause->size; i++)
        mark(lemma, clause->words[i] / 2, SEEN);
    const uint32_t count = clause->premise_words;
    const uint32_t *restrict inherited = clause->words + clause->size;
    uint32_t *restrict premises = lemma->premises;
    for (uint32_t i = 0; i < count; i++)
        premises[i] |= inherited[i];
}

// Follows the reasons from the conflict back to the lemma's literals and to assumptions.
static void collect_premises(GmLemma *lemma, uint32_t conflict)
{
    memset(lemma->premises, 0, gm_lemma_premise_words(lemma) * sizeof *lemma->premises);
    for (uint32_t i = 0; i < lemma->literals.count; i++)
        mark(lemma, lemma->literals.items[i] / 2, SEEN);
    rest_on(lemma, conflict);
    for (uint32_t i = lemma->literals.count; i < lemma->marked.count; i++) {
        const uint32_t variable = lemma->marked.items[i];
        const uint32_t reason = lemma->trail->assignments[variable].reason;
        if (!lemma->has_assumptions && lemma->trail->assignments[variable].level == 0)
            continue;
        if (reason != GM_ASSUMED) {
            rest_on(lemma, reason);
            continue;
        }
        if (!lemma->bit_of[variable])
            lemma->bit_of[variable] = ++lemma->last_bit;
        gm_premises_add(lemma->premises, lemma->bit_of[variable]);
    }
    lemma->proof_words += lemma->marked.count;
    clear_marks(lemma);
}

void gm_lemma_derive(GmLemma *lemma, uint32_t conflict)
{
    lemma->literals.count = 0;
    if (lemma->trail->level > 0) {
        resolve(lemma, conflict);
        minimise(lemma);
        clear_marks(lemma);
    }
    collect_premises(lemma, conflict);
}
