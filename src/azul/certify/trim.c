#include "azul/certify/trim.h"

#include "azul/certify/statement.h"

#include <assert.h>

// What the format allows one refutation.
enum { MAX_COUNTS = 1 << 21, MAX_CLAUSES = (1 << 22) - 1, MAX_LITERALS = 1 << 25 };

// In the two arrays of numbers 0 is for what is not needed, and this for what is not yet written.
#define NEEDED UINT32_MAX

typedef struct {
    const GmAxioms *axioms;
    const GmTrace *trace;
    GmBuffer *text;
    uint32_t *variable_number; // by variable: its number in the certificate
    uint32_t *step_number;     // by step: likewise
    uint32_t clause_count;
} Trimmer;

// False if too much is needed.
static bool mark_needed(Trimmer *trimmer)
{
    size_t clause_count = 0;
    size_t literal_count = 0;
    size_t count_count = 0;
    trimmer->step_number[trimmer->trace->refutation] = NEEDED;
    for (uint32_t number = trimmer->trace->refutation; number > 0; number--) {
        if (trimmer->step_number[number] != NEEDED)
            continue;
        const GmStep step = gm_trace_step(trimmer->trace, number);
        clause_count++;
        literal_count += step.size;
        for (uint32_t i = 0; i < step.hint_count; i++)
            trimmer->step_number[step.hints[i]] = NEEDED;
        for (uint32_t i = 0; i < step.size; i++)
            trimmer->variable_number[step.literals[i] / 2] = NEEDED;
    }
    for (uint32_t variable = 1; variable <= trimmer->axioms->formula.last_variable; variable++)
        count_count += trimmer->variable_number[variable] == NEEDED &&
                       gm_axioms_meaning(trimmer->axioms, variable).at_least > 0;
    return count_count <= MAX_COUNTS && clause_count <= MAX_CLAUSES &&
           literal_count <= MAX_LITERALS;
}

static void write_counts(Trimmer *trimmer)
{
    const GmAxioms *axioms = trimmer->axioms;
    uint32_t last_number = axioms->account->graph->cell_count * GM_AXES;
    for (uint32_t variable = 1; variable <= axioms->formula.last_variable; variable++) {
        if (trimmer->variable_number[variable] != NEEDED)
            continue;
        const GmMeaning meaning = gm_axioms_meaning(axioms, variable);
        trimmer->variable_number[variable] = meaning.at_least > 0 ? ++last_number : meaning.first;
        char *end = meaning.at_least > 0 ? gm_statement_begin(trimmer->text, "count", 3) : NULL;
        if (end) {
            end = gm_statement_add(end, false, meaning.first);
            end = gm_statement_add(end, false, meaning.last);
            gm_statement_end(trimmer->text, gm_statement_add(end, false, meaning.at_least));
        }
    }
}

static char *add_literals(const Trimmer *trimmer, GmStep step, char *end)
{
    for (uint32_t i = 0; i < step.size; i++) {
        const GmLiteral literal = step.literals[i];
        const bool reversed = gm_axioms_meaning(trimmer->axioms, literal / 2).reversed;
        end = gm_statement_add(end, gm_holds_at_home(literal) == reversed,
                               trimmer->variable_number[literal / 2]);
    }
    return end;
}

static void write_axioms(Trimmer *trimmer)
{
    static const char *const WORDS[] = {[GM_RULE_CYCLE] = "cycle",
                                        [GM_RULE_SUM] = "sum",
                                        [GM_RULE_REPEAT] = "repeat",
                                        [GM_RULE_DENY] = "deny"};
    const uint32_t *next_rule = trimmer->axioms->rules.items;
    for (uint32_t number = 1; number <= trimmer->trace->refutation; number++) {
        const GmStep step = gm_trace_step(trimmer->trace, number);
        if (step.hint_count > 0)
            continue;
        const uint32_t rule = *next_rule++;
        if (trimmer->step_number[number] != NEEDED)
            continue;
        trimmer->step_number[number] = ++trimmer->clause_count;
        char *end = gm_statement_begin(trimmer->text, rule < GM_RULE_TERM ? WORDS[rule] : "term",
                                       1 + step.size);
        if (!end)
            return;
        if (rule >= GM_RULE_TERM)
            end = gm_statement_add(end, false, rule - GM_RULE_TERM);
        gm_statement_end(trimmer->text, add_literals(trimmer, step, end));
    }
}

// The checker keeps unit clauses true, so it needs a hint of one only where two of them clash.
static void write_lemmas(Trimmer *trimmer)
{
    GmMeter *meter = trimmer->axioms->formula.meter;
    for (uint32_t number = 1; number <= trimmer->trace->refutation; number++) {
        const GmStep step = gm_trace_step(trimmer->trace, number);
        if (trimmer->step_number[number] != NEEDED || !gm_meter_tick(meter, step.hint_count))
            continue;
        trimmer->step_number[number] = ++trimmer->clause_count;
        char *end = gm_statement_begin(trimmer->text, "lemma", step.size + 1 + step.hint_count);
        if (!end)
            return;
        end = gm_statement_add(add_literals(trimmer, step, end), false, 0);
        for (uint32_t i = 0; i < step.hint_count; i++)
            if (step.size == 0 || gm_trace_step(trimmer->trace, step.hints[i]).size > 1)
                end = gm_statement_add(end, false, trimmer->step_number[step.hints[i]]);
        gm_statement_end(trimmer->text, end);
    }
}

bool gm_trim_and_write(const GmAxioms *axioms, const GmTrace *trace, const char *claim,
                       GmBuffer *text)
{
    assert(trace->refutation > 0);
    GmArena arena = {0};
    Trimmer trimmer = {
        .axioms = axioms,
        .trace = trace,
        .text = text,
        .variable_number =
            gm_arena_array(&arena, (size_t)axioms->formula.last_variable + 1, sizeof(uint32_t)),
        .step_number = gm_arena_array(&arena, (size_t)trace->refutation + 1, sizeof(uint32_t)),
    };
    const bool fits = gm_meter_allocated(axioms->formula.meter, &arena) && mark_needed(&trimmer);
    if (fits) {
        gm_buffer_puts(text, claim);
        gm_buffer_puts(text, "\n");
        write_counts(&trimmer);
        write_axioms(&trimmer);
        write_lemmas(&trimmer);
    }
    gm_arena_free(&arena);
    return fits;
}
