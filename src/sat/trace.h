// Proof tracing: notes each learnt clause with the hints that let a checker confirm it by unit
// propagation alone, as in LRAT.
#ifndef GM_SAT_TRACE_H
#define GM_SAT_TRACE_H

#include "sat/trail.h"

// A clause of the proof. Steps are numbered from 1, and those that the formula gave come in the
// formula's order.
typedef struct {
    const GmLiteral *literals;
    uint32_t size;
    // Earlier steps. With all literals false, each is unit in turn, and the last is violated.
    const uint32_t *hints;
    uint32_t hint_count; // 0 if the formula gave the clause
} GmStep;

// All zero is an empty trace.
typedef struct {
    GmList words;        // for each step its size, its literals and its hints
    GmList ends;         // for each step one past its last word
    uint32_t refutation; // the step that is the empty clause, or 0; nothing is noted after it
    GmList step_at;      // by offset in the trail's pool: the step of the clause there
    GmList unit_step;    // by literal: the step that has it alone, or 0
    GmList visited_for;  // by variable: the last lemma whose hints have dealt with it
    uint32_t lemma_count;
    GmList hints;
    GmList path;
} GmTrace;

// False if the meter ended the job. The trace must be freed either way.
bool gm_trace_init(GmTrace *trace, const GmTrail *trail);
void gm_trace_free(GmTrace *trace);

// Notes a clause of the formula, which the trail has stored at this offset.
void gm_trace_given(GmTrace *trace, const GmTrail *trail, uint32_t clause,
                    const GmLiteral *literals);
// Notes what a conflict has taught, while the trail still holds the conflict. Unless the lemma is
// empty, it must be the next clause that the trail stores.
void gm_trace_lemma(GmTrace *trace, const GmTrail *trail, const GmList *literals,
                    uint32_t conflict);

static inline void gm_trace_moved(GmTrace *trace, uint32_t from, uint32_t to)
{
    if (from < trace->step_at.count)
        trace->step_at.items[to] = trace->step_at.items[from];
}

static inline GmStep gm_trace_step(const GmTrace *trace, uint32_t number)
{
    const uint32_t start = number > 1 ? trace->ends.items[number - 2] : 0;
    const uint32_t *words = trace->words.items + start;
    const uint32_t hint_count = trace->ends.items[number - 1] - start - 1 - words[0];
    return (GmStep){words + 1, words[0], words + 1 + words[0], hint_count};
}

#endif
