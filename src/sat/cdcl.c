#include "sat/cdcl.h"

#include <assert.h>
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
    MIN_RESTART_INTERVAL = 200,
    THEORY_INTERVAL = 16, // decisions: about two conflicts
};

static void attach(GmCdcl *cdcl, uint32_t clause)
{
    GmTrail *trail = &cdcl->trail;
    if (gm_trail_clause(trail, clause)->glue > 0 || cdcl->late.count > 0)
        gm_list_push(&cdcl->late, clause, trail->meter);
    if (gm_trail_clause(trail, clause)->size > 1)
        gm_trail_watch(trail, clause);
    else
        gm_list_push(&cdcl->units, clause, trail->meter);
}

// How fit a literal is to be watched. One that holds at home lets the clause's variables sleep. One
// that is false rates its level, since that must be undone.
#define FIT (UINT32_MAX - 1)
#define FITTEST UINT32_MAX

static uint32_t fitness(const GmTrail *trail, GmLiteral literal)
{
    if (trail->values[literal] < 0)
        return trail->assignments[literal / 2].level;
    return gm_holds_at_home(literal) ? FITTEST : FIT;
}

static void bring_forward(const GmTrail *trail, GmLiteral *literals, uint32_t size, uint32_t enough)
{
    for (uint32_t i = 1; i < size && fitness(trail, literals[0]) < enough; i++) {
        const GmLiteral literal = literals[i];
        if (fitness(trail, literal) > fitness(trail, literals[0])) {
            literals[i] = literals[0];
            literals[0] = literal;
        }
    }
}

// Backtracks until each new clause has two watches that are not false. False if that would take
// undoing level 0.
static bool take_clauses(GmCdcl *cdcl)
{
    GmTrail *trail = &cdcl->trail;
    const GmList *formula = &cdcl->formula->words;
    bool may_stand = true;
    while (cdcl->words_taken < formula->count && gm_meter_tick(trail->meter, 3)) {
        const uint32_t *words = formula->items + cdcl->words_taken;
        const uint32_t size = words[0];
        const uint32_t clause = trail->pool.count;
        assert(size > 0);
        cdcl->words_taken += 1 + size;
        if (!gm_trail_store(trail, words + 1, size, 0))
            break;
        if (cdcl->trace)
            gm_trace_given(cdcl->trace, trail, clause, words + 1);
        GmLiteral *literals = gm_trail_clause(trail, clause)->words;
        bring_forward(trail, literals, size, FITTEST);
        bring_forward(trail, literals + 1, size - 1, FIT);
        const uint32_t level = size > 1 ? fitness(trail, literals[1]) : 0;
        if (level > 0)
            gm_trail_backtrack(trail, level - 1);
        may_stand &= level > 0;
        attach(cdcl, clause);
    }
    return may_stand;
}

void gm_cdcl_update(GmCdcl *cdcl)
{
    gm_trail_clear(&cdcl->trail);
    take_clauses(cdcl);
}

bool gm_cdcl_init_traced(GmCdcl *cdcl, const GmFormula *formula, GmTrace *trace)
{
    *cdcl = (GmCdcl){.formula = formula,
                     .max_proof_words = UINT64_MAX,
                     .trace = trace,
                     .next_thinning = THINNING_INTERVAL};
    GmTrail *trail = &cdcl->trail;
    if (!gm_trail_init(trail, formula->last_variable + 1, formula->meter))
        return false;
    cdcl->assumed = gm_arena_array(&trail->arena, trail->variable_count / GM_PREMISES_PER_WORD + 1,
                                   sizeof(uint32_t));
    if (gm_lemma_init(&cdcl->lemma, trail) && (!trace || gm_trace_init(trace, trail)))
        take_clauses(cdcl);
    return gm_meter_ok(formula->meter);
}

bool gm_cdcl_init(GmCdcl *cdcl, const GmFormula *formula)
{
    return gm_cdcl_init_traced(cdcl, formula, NULL);
}

void gm_cdcl_free(GmCdcl *cdcl)
{
    gm_list_free(&cdcl->late);
    gm_list_free(&cdcl->units);
    gm_lemma_free(&cdcl->lemma);
    gm_trail_free(&cdcl->trail);
}

void gm_cdcl_grant(GmCdcl *cdcl, GmLiteral literal)
{
    GmTrail *trail = &cdcl->trail;
    gm_trail_clear(trail);
    // It stays off the trail, so nothing undoes it.
    trail->values[literal] = 1;
    trail->values[gm_not(literal)] = -1;
}

void gm_cdcl_prefer(GmCdcl *cdcl, GmLiteral literal, double conflicts)
{
    gm_vsids_bump(&cdcl->trail.vsids, literal / 2, conflicts);
}

static bool is_safe(const GmClause *clause)
{
    return clause->glue <= LASTING_GLUE || (clause->used && clause->glue <= USEFUL_GLUE);
}

// The glue below which lies the best third of the clauses that are not safe.
static uint32_t glue_limit(const GmCdcl *cdcl)
{
    uint32_t counts[MAX_GLUE + 1] = {0};
    uint32_t total = 0;
    for (uint32_t i = 0; i < cdcl->late.count; i++) {
        const GmClause *clause = gm_trail_clause(&cdcl->trail, cdcl->late.items[i]);
        counts[clause->glue] += !is_safe(clause);
        total += !is_safe(clause);
    }
    uint32_t limit = 0;
    for (uint32_t sum = counts[0]; sum < total / 3; sum += counts[limit])
        limit++;
    return limit;
}

// Forgets the learnt clauses that promise least. The trail must be clear.
static void thin_out(GmCdcl *cdcl)
{
    GmTrail *trail = &cdcl->trail;
    const uint32_t limit = glue_limit(cdcl);
    const uint32_t end = trail->pool.count;
    const uint32_t first = cdcl->late.items[0];
    gm_trail_unwatch(trail, first);
    while (cdcl->units.count > 0 && cdcl->units.items[cdcl->units.count - 1] >= first)
        cdcl->units.count--;
    cdcl->late.count = 0;
    trail->pool.count = first;
    for (uint32_t next = first; next < end && gm_meter_tick(trail->meter, 4);) {
        GmClause *clause = gm_trail_clause(trail, next);
        const uint32_t length = gm_clause_length(clause);
        next += length;
        if (!is_safe(clause) && clause->glue >= limit)
            continue;
        clause->used = false;
        if (cdcl->trace)
            gm_trace_moved(cdcl->trace, next - length, trail->pool.count);
        memmove(gm_trail_clause(trail, trail->pool.count), clause, length * sizeof(uint32_t));
        attach(cdcl, trail->pool.count);
        trail->pool.count += length;
    }
    cdcl->next_thinning = cdcl->conflicts + THINNING_INTERVAL + cdcl->late.count / 4;
}

// Learnt clauses hold only under their premises.
static void rouse_clauses(GmCdcl *cdcl, const GmList *assumptions)
{
    const GmLemma *lemma = &cdcl->lemma;
    memset(cdcl->assumed, 0, gm_lemma_premise_words(lemma) * sizeof *cdcl->assumed);
    for (uint32_t i = 0; i < assumptions->count; i++)
        gm_premises_add(cdcl->assumed, lemma->bit_of[assumptions->items[i] / 2]);
    for (uint32_t i = 0; i < cdcl->late.count; i++) {
        GmClause *clause = gm_trail_clause(&cdcl->trail, cdcl->late.items[i]);
        const uint32_t *premises = clause->words + clause->size;
        uint32_t missing = 0;
        for (uint32_t word = 0; word < clause->premise_words; word++)
            missing |= premises[word] & ~cdcl->assumed[word];
        clause->dormant = missing != 0;
    }
    cdcl->trail.meter->ticks += 2 * cdcl->late.count;
}

// Starts the trail afresh with the assumptions and the unit clauses. False on a conflict.
static bool start_over(GmCdcl *cdcl, const GmList *assumptions, uint32_t *conflict)
{
    GmTrail *trail = &cdcl->trail;
    gm_trail_clear(trail);
    if (cdcl->conflicts >= cdcl->next_thinning)
        thin_out(cdcl);
    for (uint32_t i = 0; i < assumptions->count; i++)
        if (trail->values[assumptions->items[i]] == 0)
            gm_trail_assign(trail, assumptions->items[i], GM_ASSUMED);
    for (uint32_t i = 0; i < cdcl->units.count; i++) {
        *conflict = cdcl->units.items[i];
        const GmClause *unit = gm_trail_clause(trail, *conflict);
        if (unit->dormant || trail->values[unit->words[0]] > 0)
            continue;
        if (trail->values[unit->words[0]] < 0)
            return false;
        gm_trail_assign(trail, unit->words[0], *conflict);
    }
    return true;
}

static void learn(GmCdcl *cdcl)
{
    GmTrail *trail = &cdcl->trail;
    const GmLemma *lemma = &cdcl->lemma;
    const GmLiteral *literals = lemma->literals.items;
    const uint32_t size = lemma->literals.count;
    const uint32_t offset = trail->pool.count;
    if (!gm_trail_store(trail, literals, size, gm_lemma_premise_words(lemma)))
        return;
    GmClause *clause = gm_trail_clause(trail, offset);
    clause->glue = (uint16_t)(lemma->glue < MAX_GLUE ? lemma->glue : MAX_GLUE);
    clause->used = true;
    memcpy(clause->words + size, lemma->premises, clause->premise_words * sizeof(uint32_t));
    attach(cdcl, offset);
    gm_trail_backtrack(trail, size > 1 ? trail->assignments[literals[1] / 2].level : 0);
    gm_trail_assign(trail, literals[0], offset);
    gm_vsids_age(&trail->vsids);

    const uint64_t count = ++cdcl->conflicts;
    cdcl->recent_glue += (lemma->glue - cdcl->recent_glue) / RECENT_CONFLICTS;
    cdcl->usual_glue += (lemma->glue - cdcl->usual_glue) /
                        (double)(count < USUAL_CONFLICTS ? count : USUAL_CONFLICTS);
}

static bool theory_objects(GmCdcl *cdcl)
{
    const GmTheory theory = cdcl->theory;
    if (!theory.objects || ++cdcl->decisions % THEORY_INTERVAL != 0)
        return false;
    if (theory.objects(theory.context, &cdcl->trail))
        return true;
    cdcl->trail.approved = cdcl->trail.size;
    return false;
}

GmAnswer gm_cdcl_solve(GmCdcl *cdcl, const GmList *assumptions, uint64_t deadline)
{
    GmTrail *trail = &cdcl->trail;
    if (!gm_meter_ok(trail->meter))
        return GM_UNDECIDED;
    rouse_clauses(cdcl, assumptions);
    cdcl->lemma.has_assumptions |= assumptions->count > 0;
    uint32_t conflict = 0;
    bool fine = start_over(cdcl, assumptions, &conflict);
    uint64_t next_restart = cdcl->conflicts + MIN_RESTART_INTERVAL;
    while (gm_meter_tick(trail->meter, 1) && trail->meter->ticks < deadline &&
           cdcl->lemma.proof_words < cdcl->max_proof_words) {
        if (!fine || !gm_trail_propagate(trail, &conflict)) {
            gm_lemma_derive(&cdcl->lemma, conflict);
            if (cdcl->trace)
                gm_trace_lemma(cdcl->trace, trail, &cdcl->lemma.literals, conflict);
            if (trail->level == 0)
                return GM_REFUTED;
            learn(cdcl);
        } else if (cdcl->conflicts >= cdcl->next_thinning) {
            fine = start_over(cdcl, assumptions, &conflict);
        } else if (cdcl->conflicts >= next_restart &&
                   100 * cdcl->recent_glue > RESTART_PERCENT * cdcl->usual_glue) {
            next_restart = cdcl->conflicts + MIN_RESTART_INTERVAL;
            gm_trail_backtrack(trail, 0);
        } else if (theory_objects(cdcl)) {
            fine = take_clauses(cdcl) || start_over(cdcl, assumptions, &conflict);
        } else if (!gm_trail_decide(trail)) {
            return GM_SATISFIED;
        }
    }
    return GM_UNDECIDED;
}

bool gm_cdcl_blames(const GmCdcl *cdcl, GmLiteral assumption)
{
    return gm_premises_have(cdcl->lemma.premises, cdcl->lemma.bit_of[assumption / 2]);
}

bool gm_cdcl_holds(const GmCdcl *cdcl, GmLiteral literal)
{
    const int8_t value = cdcl->trail.values[literal];
    return value == 0 ? gm_holds_at_home(literal) : value > 0;
}
