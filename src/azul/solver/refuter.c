#include "azul/solver/refuter.h"

#include <string.h>

enum {
    // Conflicts between thinnings. Few, because propagation is most of the time.
    THINNING_INTERVAL = 1000,
    LASTING_GLUE = 3, // clauses up to this glue are always kept
    USEFUL_GLUE = 12, // and up to this, for as long as they are used
    MAX_GLUE = 63,
    // The search restarts when the recent glue is this many percent of the usual.
    RESTART_PERCENT = 115,
    RECENT_CONFLICTS = 32,
    USUAL_CONFLICTS = 4096,
    MIN_RESTART_INTERVAL = 10,
};

static void attach(GmRefuter *refuter, uint32_t clause)
{
    GmTrail *trail = &refuter->trail;
    if (gm_trail_clause(trail, clause)->glue > 0 || refuter->late.count > 0)
        gm_list_push(&refuter->late, clause, trail->meter);
    if (gm_trail_clause(trail, clause)->size > 1)
        gm_trail_watch(trail, clause);
    else
        gm_list_push(&refuter->units, clause, trail->meter);
}

void gm_refuter_update(GmRefuter *refuter, const GmFormula *formula)
{
    GmTrail *trail = &refuter->trail;
    while (refuter->words_taken < formula->words.count && gm_meter_tick(trail->meter, 3)) {
        const uint32_t *words = formula->words.items + refuter->words_taken;
        const uint32_t size = words[0];
        const uint32_t clause = trail->pool.count;
        refuter->words_taken += 1 + size;
        if (!gm_trail_store(trail, words + 1, size, 0))
            return;
        // Watching a literal that holds at home lets the clause's variables sleep.
        GmLiteral *literals = gm_trail_clause(trail, clause)->words;
        for (uint32_t i = 1; i < size && !gm_holds_at_home(literals[0]); i++) {
            literals[i] = literals[0];
            literals[0] = words[1 + i];
        }
        attach(refuter, clause);
    }
}

bool gm_refuter_init(GmRefuter *refuter, const GmFormula *formula)
{
    *refuter = (GmRefuter){.next_thinning = THINNING_INTERVAL};
    GmTrail *trail = &refuter->trail;
    if (!gm_trail_init(trail, formula->last_variable + 1, formula->meter))
        return false;
    refuter->assumed = gm_arena_array(
        &trail->arena, trail->variable_count / GM_PREMISES_PER_WORD + 1, sizeof(uint32_t));
    if (gm_lemma_init(&refuter->lemma, trail))
        gm_refuter_update(refuter, formula);
    return gm_meter_ok(formula->meter);
}

void gm_refuter_free(GmRefuter *refuter)
{
    gm_list_free(&refuter->late);
    gm_list_free(&refuter->units);
    gm_lemma_free(&refuter->lemma);
    gm_trail_free(&refuter->trail);
}

void gm_refuter_grant(GmRefuter *refuter, GmLiteral literal)
{
    GmTrail *trail = &refuter->trail;
    gm_trail_clear(trail);
    // It stays off the trail, so nothing undoes it.
    trail->values[literal] = 1;
    trail->values[gm_not(literal)] = -1;
}

static bool is_safe(const GmClause *clause)
{
    return clause->glue <= LASTING_GLUE || (clause->used && clause->glue <= USEFUL_GLUE);
}

// The glue below which lies the best third of the clauses that are not safe.
static uint32_t glue_limit(const GmRefuter *refuter)
{
    uint32_t counts[MAX_GLUE + 1] = {0};
    uint32_t total = 0;
    for (uint32_t i = 0; i < refuter->late.count; i++) {
        const GmClause *clause = gm_trail_clause(&refuter->trail, refuter->late.items[i]);
        counts[clause->glue] += !is_safe(clause);
        total += !is_safe(clause);
    }
    uint32_t limit = 0;
    for (uint32_t sum = counts[0]; sum < total / 3; sum += counts[limit])
        limit++;
    return limit;
}

// Forgets the learnt clauses that promise least. The trail must be clear.
static void thin_out(GmRefuter *refuter)
{
    GmTrail *trail = &refuter->trail;
    const uint32_t limit = glue_limit(refuter);
    const uint32_t end = trail->pool.count;
    const uint32_t first = refuter->late.items[0];
    gm_trail_unwatch(trail, first);
    while (refuter->units.count > 0 && refuter->units.items[refuter->units.count - 1] >= first)
        refuter->units.count--;
    refuter->late.count = 0;
    trail->pool.count = first;
    for (uint32_t next = first; next < end && gm_meter_tick(trail->meter, 4);) {
        GmClause *clause = gm_trail_clause(trail, next);
        const uint32_t length = gm_clause_length(clause);
        next += length;
        if (!is_safe(clause) && clause->glue >= limit)
            continue;
        clause->used = false;
        memmove(gm_trail_clause(trail, trail->pool.count), clause, length * sizeof(uint32_t));
        attach(refuter, trail->pool.count);
        trail->pool.count += length;
    }
    refuter->next_thinning = refuter->conflicts + THINNING_INTERVAL + refuter->late.count / 4;
}

// Learnt clauses hold only under their premises.
static void rouse_clauses(GmRefuter *refuter, const GmList *assumptions)
{
    const GmLemma *lemma = &refuter->lemma;
    memset(refuter->assumed, 0, gm_lemma_premise_words(lemma) * sizeof *refuter->assumed);
    for (uint32_t i = 0; i < assumptions->count; i++)
        gm_premises_add(refuter->assumed, lemma->bit_of[assumptions->items[i] / 2]);
    for (uint32_t i = 0; i < refuter->late.count; i++) {
        GmClause *clause = gm_trail_clause(&refuter->trail, refuter->late.items[i]);
        const uint32_t *premises = clause->words + clause->size;
        uint32_t missing = 0;
        for (uint32_t word = 0; word < clause->premise_words; word++)
            missing |= premises[word] & ~refuter->assumed[word];
        clause->dormant = missing != 0;
    }
    refuter->trail.meter->ticks += 2 * refuter->late.count;
}

// Starts the trail afresh with the assumptions and the unit clauses. False on a conflict.
static bool start_over(GmRefuter *refuter, const GmList *assumptions, uint32_t *conflict)
{
    GmTrail *trail = &refuter->trail;
    gm_trail_clear(trail);
    if (refuter->conflicts >= refuter->next_thinning)
        thin_out(refuter);
    for (uint32_t i = 0; i < assumptions->count; i++)
        gm_trail_assign(trail, assumptions->items[i], GM_ASSUMED);
    for (uint32_t i = 0; i < refuter->units.count; i++) {
        *conflict = refuter->units.items[i];
        const GmClause *unit = gm_trail_clause(trail, *conflict);
        if (unit->dormant || trail->values[unit->words[0]] > 0)
            continue;
        if (trail->values[unit->words[0]] < 0)
            return false;
        gm_trail_assign(trail, unit->words[0], *conflict);
    }
    return true;
}

static void learn(GmRefuter *refuter)
{
    GmTrail *trail = &refuter->trail;
    const GmLemma *lemma = &refuter->lemma;
    const GmLiteral *literals = lemma->literals.items;
    const uint32_t size = lemma->literals.count;
    const uint32_t offset = trail->pool.count;
    if (!gm_trail_store(trail, literals, size, gm_lemma_premise_words(lemma)))
        return;
    GmClause *clause = gm_trail_clause(trail, offset);
    clause->glue = (uint16_t)(lemma->glue < MAX_GLUE ? lemma->glue : MAX_GLUE);
    clause->used = true;
    memcpy(clause->words + size, lemma->premises, clause->premise_words * sizeof(uint32_t));
    attach(refuter, offset);
    gm_trail_backtrack(trail, size > 1 ? trail->assignments[literals[1] / 2].level : 0);
    gm_trail_assign(trail, literals[0], offset);
    gm_agenda_age(&trail->agenda);

    const uint64_t count = ++refuter->conflicts;
    refuter->recent_glue += (lemma->glue - refuter->recent_glue) / RECENT_CONFLICTS;
    refuter->usual_glue += (lemma->glue - refuter->usual_glue) /
                           (double)(count < USUAL_CONFLICTS ? count : USUAL_CONFLICTS);
}

GmAnswer gm_refuter_solve(GmRefuter *refuter, const GmList *assumptions, uint64_t deadline)
{
    GmTrail *trail = &refuter->trail;
    if (!gm_meter_ok(trail->meter))
        return GM_UNDECIDED;
    rouse_clauses(refuter, assumptions);
    uint32_t conflict = 0;
    bool fine = start_over(refuter, assumptions, &conflict);
    uint64_t next_restart = refuter->conflicts + MIN_RESTART_INTERVAL;
    while (gm_meter_tick(trail->meter, 1) && trail->meter->ticks < deadline) {
        if (!fine || !gm_trail_propagate(trail, &conflict)) {
            gm_lemma_derive(&refuter->lemma, conflict);
            if (trail->level == 0)
                return GM_REFUTED;
            learn(refuter);
        } else if (refuter->conflicts >= refuter->next_thinning) {
            fine = start_over(refuter, assumptions, &conflict);
        } else if (refuter->conflicts >= next_restart &&
                   100 * refuter->recent_glue > RESTART_PERCENT * refuter->usual_glue) {
            next_restart = refuter->conflicts + MIN_RESTART_INTERVAL;
            gm_trail_backtrack(trail, 0);
        } else if (!gm_trail_decide(trail)) {
            return GM_SATISFIED;
        }
    }
    return GM_UNDECIDED;
}

bool gm_refuter_blames(const GmRefuter *refuter, GmLiteral assumption)
{
    return gm_premises_have(refuter->lemma.premises, refuter->lemma.bit_of[assumption / 2]);
}

bool gm_refuter_holds(const GmRefuter *refuter, GmLiteral literal)
{
    const int8_t value = refuter->trail.values[literal];
    return value == 0 ? gm_holds_at_home(literal) : value > 0;
}
