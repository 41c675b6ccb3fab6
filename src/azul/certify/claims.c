#include "azul/certify/claims.h"

#include "azul/bound/refuter.h"
#include "azul/certify/statement.h"
#include "azul/certify/trim.h"

#include <inttypes.h>
#include <stdio.h>

// The time to refute a formula has a heavy tail, so tries start short, and each has another seed.
enum {
    FIRST_TRY_TICKS = 8000000,
    TRY_GROWTH = 3,
    USUAL_TRIES = 3, // together they take about two seconds
    MOST_TRIES = 6,  // the last is ten times as long as the search's longest job
    // A false core soon has a model. A false joint claim would spend whatever it is given, since
    // only a better order than the search has found can disprove it. But each point takes several
    // times the work of the one before. So it gets more than the usual tries only if a claim that
    // is weaker by this much falls within them.
    WEAKER_POINTS = 2,
    WEAKER_TRIES = 2,
    // Four times what the search allows itself. Only a rare core, or a claim of an earlier release,
    // comes near it.
    MAX_PROOF_WORDS = 1 << 26,
};

typedef struct {
    const char *statement;
    const GmLimit *limits;
    uint32_t limit_count;
    uint32_t seed;  // of the first try
    uint64_t ticks; // what that is known to take, or 0
} Claim;

void gm_claim_sets(const GmLedger *ledger, GmBuffer *text)
{
    const GmLines *lines = ledger->lines;
    const uint32_t cell_count = lines->first_slot[lines->row_count];
    for (uint32_t set = 0; set < ledger->sets.count; set++) {
        const bool *has = ledger->sets.has[set];
        gm_buffer_puts(text, set == 0 ? "set " : "add ");
        char *roles = gm_buffer_reserve(text, cell_count);
        if (!roles)
            return;
        for (uint32_t cell = 0; cell < cell_count; cell++)
            roles[cell] = (char)(has[gm_lines_through(lines, cell, GM_AXIS_ROW)]      ? '-'
                                 : has[gm_lines_through(lines, cell, GM_AXIS_COLUMN)] ? '|'
                                                                                      : '.');
        gm_buffer_commit(text, cell_count);
        gm_buffer_puts(text, "\n");
    }
}

void gm_claim_group(const GmAccount *account, uint32_t group, GmBuffer *text)
{
    const uint32_t first = gm_account_first(account, group);
    const uint32_t count = gm_account_end(account, group) - first;
    char *end = count > 0 ? gm_statement_begin(text, "group", count) : NULL;
    if (!end)
        return;
    for (uint32_t i = 0; i < count; i++)
        end = gm_statement_add(end, false, account->entries.items[first + i]);
    gm_statement_end(text, end);
}

static GmAnswer try_to_refute(GmAxioms *axioms, const char *statement, uint32_t seed,
                              uint64_t ticks, GmBuffer *text)
{
    GmRefuter refuter;
    GmTrace trace = {0};
    GmAnswer answer = GM_UNDECIDED;
    if (gm_refuter_init(&refuter, axioms, seed, &trace))
        answer = gm_refuter_solve(&refuter, axioms->formula.meter->ticks + ticks, MAX_PROOF_WORDS);
    gm_refuter_free(&refuter);
    if (answer == GM_REFUTED && !gm_trim_and_write(axioms, &trace, statement, text))
        answer = GM_UNDECIDED;
    gm_trace_free(&trace);
    return answer;
}

// Makes the tries from `first` to before `end`. The repair and earlier releases count every entry,
// so a coarse formula of theirs may have a model.
static GmAnswer refute(GmCounting *counting, Claim claim, uint32_t first, uint32_t end,
                       GmBuffer *text)
{
    GmAnswer answer = GM_UNDECIDED;
    for (uint32_t try = first;
         try < end && answer == GM_UNDECIDED && gm_meter_ok(counting->meter);) {
        uint64_t ticks = FIRST_TRY_TICKS + (try == 0 ? claim.ticks : 0);
        for (uint32_t i = 0; i < try; i++)
            ticks *= TRY_GROWTH;
        if (gm_counting_begin(counting, claim.limits, claim.limit_count))
            answer =
                try_to_refute(&counting->axioms, claim.statement, claim.seed + try, ticks, text);
        gm_counting_end(counting);
        if (answer == GM_SATISFIED && counting->is_coarse) {
            counting->is_coarse = false;
            answer = GM_UNDECIDED;
        } else {
            try++;
        }
    }
    return answer;
}

bool gm_claim_core(GmCounting *counting, uint32_t group, GmBuffer *text)
{
    counting->is_coarse = true;
    const Claim claim = {"core", &(GmLimit){group, 1}, 1, 0, 0};
    return refute(counting, claim, 0, MOST_TRIES, text) == GM_REFUTED;
}

static bool is_plausible(GmCounting *counting, const GmJoint *joint, const GmLimit *limits)
{
    GmLimit weaker[GM_MAX_JOINED];
    for (uint32_t i = 0; i < joint->count; i++) {
        const uint32_t units = WEAKER_POINTS * joint->ledgers[i]->sets.count;
        if (limits[i].too_many <= units)
            return true; // this ledger proves it alone
        weaker[i] = (GmLimit){limits[i].group, limits[i].too_many - units};
    }
    GmBuffer unused = {0};
    const Claim claim = {"", weaker, joint->count, 0, 0};
    const GmAnswer answer = refute(counting, claim, 0, WEAKER_TRIES, &unused);
    gm_buffer_free(&unused);
    return answer == GM_REFUTED;
}

bool gm_claim_loss(GmCounting *counting, const GmJoint *joint, const GmLimit *limits,
                   GmBuffer *text)
{
    char statement[sizeof "loss -9223372036854775808"];
    snprintf(statement, sizeof statement, "loss %" PRId64, joint->loss);
    const Claim claim = {statement, limits, joint->count, joint->seed,
                         gm_least(joint->ticks, GM_MAX_JOINT_TICKS)};
    counting->is_coarse = true;
    GmAnswer answer = refute(counting, claim, 0, USUAL_TRIES, text);
    if (answer == GM_UNDECIDED && is_plausible(counting, joint, limits))
        answer = refute(counting, claim, USUAL_TRIES, MOST_TRIES, text);
    return answer == GM_REFUTED;
}
