// Conflict analysis: derives the first-UIP clause, and finds the assumptions that it rests on.
#ifndef GM_SAT_ANALYZE_H
#define GM_SAT_ANALYZE_H

#include "sat/trail.h"

enum { GM_PREMISES_PER_WORD = 32 };

typedef struct {
    GmTrail *trail;
    GmList literals; // first the one that it asserts, then the one assigned last before that
    uint32_t glue;
    // A set of assumptions. They get their bits as they first take part in a conflict, which keeps
    // the sets far shorter than the list of assumptions.
    uint32_t *premises;
    uint32_t *bit_of; // by variable; 0 for none yet
    uint32_t last_bit;
    bool has_assumptions; // in this solve or an earlier one
    uint64_t proof_words; // the literals and reasons of all lemmas so far
    uint8_t *marks;       // by variable
    GmList marked;
    GmList path;
    bool *level_seen;
} GmLemma;

// False if the meter ended the job. The lemma must be freed either way, before its trail.
bool gm_lemma_init(GmLemma *lemma, GmTrail *trail);
void gm_lemma_free(GmLemma *lemma);

// At level 0 the lemma has no literals: its premises are then a core.
void gm_lemma_derive(GmLemma *lemma, uint32_t conflict);

static inline uint32_t gm_lemma_premise_words(const GmLemma *lemma)
{
    return lemma->last_bit / GM_PREMISES_PER_WORD + 1;
}

static inline void gm_premises_add(uint32_t *premises, uint32_t bit)
{
    premises[bit / GM_PREMISES_PER_WORD] |= 1U << bit % GM_PREMISES_PER_WORD;
}

static inline bool gm_premises_have(const uint32_t *premises, uint32_t bit)
{
    return premises[bit / GM_PREMISES_PER_WORD] >> bit % GM_PREMISES_PER_WORD & 1U;
}

#endif
