// The formula of one refutation, with what the checker needs to accept it: the meaning of each
// variable, and the rule behind each clause.
//
// It covers only a region: the cells that its terms speak of, and their neighbours. Arrows without
// a cycle there can be completed to an order of the whole shape, so nothing outside could help.
#ifndef GM_AZUL_BOUND_AXIOMS_H
#define GM_AZUL_BOUND_AXIOMS_H

#include "azul/bound/account.h"

#include <gridmill/buffer.h>

// A clause's rule. That of a term is GM_RULE_TERM plus its entry.
enum { GM_RULE_CYCLE, GM_RULE_SUM, GM_RULE_REPEAT, GM_RULE_DENY, GM_RULE_TERM };

typedef struct {
    uint32_t first; // entry
    uint32_t last;
    uint32_t at_least; // 0 for an arrow: `first` is then its number in the certificate
    bool reversed;     // the variable is the negation of all that
} GmMeaning;

typedef struct {
    const GmAccount *account;
    GmArena arena;
    GmList cells;       // the region's, in rising order
    uint32_t *place_of; // by cell of the shape: its place there, or anything if it has none
    GmGraph graph;      // of the region; it numbers the cells by their place there
    GmSides *home;      // by place: the arrows of the best order
    GmLiteral (*earlier)[GM_SIDES]; // by place: "there is a neighbour there, and it is earlier"
    GmFormula formula;
    GmBuffer meanings; // an array of GmMeaning, by variable from 1
    GmList rules;      // by clause
    GmList defects;    // the places of the facts that are counted, and hold at home
    GmList scratch;
} GmAxioms;

// Starts a formula with the arrows round these cells, which may repeat, and forbids the likeliest
// cycles. It borrows `place_of`, whatever that holds. False if the meter ended the job. The axioms
// must be freed either way.
bool gm_axioms_init(GmAxioms *axioms, const GmAccount *account, const GmSides *arrows,
                    const GmList *cells, uint32_t *place_of, GmMeter *meter);
void gm_axioms_free(GmAxioms *axioms);

// A new variable, as the literal that has this meaning.
GmLiteral gm_axioms_count(GmAxioms *axioms, uint32_t first, uint32_t last, uint32_t at_least,
                          bool holds_at_home);

// The literals must stand in the order that the rule asks for. They may include constants.
void gm_axioms_add_clause(GmAxioms *axioms, uint32_t rule, const GmLiteral *literals,
                          uint32_t count);

#define GM_AXIOM(axioms, rule, ...)                                      \
    gm_axioms_add_clause(axioms, rule, (const GmLiteral[]){__VA_ARGS__}, \
                         sizeof((const GmLiteral[]){__VA_ARGS__}) / sizeof(GmLiteral))

// Both take an entry whose term is a fact about one of the cells that the formula started with.
bool gm_axioms_holds_at_home(const GmAxioms *axioms, uint32_t entry);
// Adds the clauses by which the fact makes a count true.
void gm_axioms_force(GmAxioms *axioms, uint32_t entry, GmLiteral count);

// Forbids a cycle of places in both directions.
void gm_axioms_forbid(GmAxioms *axioms, const uint32_t *places, uint32_t length);

static inline GmMeaning gm_axioms_meaning(const GmAxioms *axioms, uint32_t variable)
{
    return ((const GmMeaning *)(const void *)axioms->meanings.data)[variable - 1];
}

#endif
