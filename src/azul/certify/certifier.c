// A record's proof lists cores, but not why they are cores. The certifier refutes each again, and
// this time keeps the reasoning. A core that it cannot refute is still written as a group, which is
// sound without proof and keeps the numbering: it earns no point, and later cores do not suffer.
#include <gridmill/azul_search.h>
#include <gridmill/certificate.h>

#include "azul/bound/census.h"
#include "azul/bound/proof.h"
#include "azul/certify/census.h"
#include "azul/certify/refute.h"
#include "azul/model/record_text.h"
#include "base/step.h"

#include <stdlib.h>
#include <string.h>

// Raise this with any change that alters a job's text.
enum { REVISION = 1 };

enum {
    JOB_ENTRIES = 2000, // a job ends once its refutations have had this many terms
    // How far to search for a missing proof. It ends as soon as the record's bound is reached.
    SEARCH_SEED = 1,
    SEARCH_EFFORT = 12,
};

struct GmAzulCertifier {
    GmAzulShape shape;
    GmArena arena;
    GmMeter meter; // while it is being made
    GmGraph graph;
    GmLines lines;
    GmSides *arrows;
    GmClaim claim;
    int64_t loss; // that the claim's bound stands for
    GmLedger ledger;
    uint32_t core_count; // of the ledger's cores, those that the loss needs
    GmAccount account;
    bool has_census;
    GmCensus census;
    GmList job_ends;    // by job: one past its last core
    GmList job_entries; // by job: how many terms its refutations have
};

void gm_azul_certifier_revision(GmBuffer *name)
{
    gm_buffer_printf(name, "certifier-%d/", REVISION);
    gm_azul_revision(name);
}

// A record without a proof stands on all rows or on all columns.
static bool start_plain_ledger(GmAzulCertifier *certifier)
{
    const GmLines *lines = &certifier->lines;
    bool *independent = gm_arena_array(&certifier->arena, lines->count, sizeof *independent);
    if (!gm_meter_allocated(&certifier->meter, &certifier->arena))
        return false;
    const bool rows = 2 * lines->row_count >= lines->count;
    for (uint32_t line = 0; line < lines->count; line++)
        independent[line] = (line < lines->row_count) == rows;
    return gm_ledger_init(&certifier->ledger, lines, independent, &certifier->meter);
}

static bool read_record(GmAzulCertifier *certifier, const char *record)
{
    GmArena *arena = &certifier->arena;
    GmMeter *meter = &certifier->meter;
    certifier->arrows = gm_arena_array(arena, certifier->shape.count, sizeof *certifier->arrows);
    if (!gm_graph_build(&certifier->graph, certifier->shape, arena, meter) ||
        !gm_lines_build(&certifier->lines, &certifier->graph, arena, meter) ||
        !gm_record_read_arrows(&record, &certifier->graph, certifier->arrows) ||
        !gm_record_read_claim(&record, &certifier->claim))
        return false;
    certifier->loss = certifier->lines.ceiling - certifier->claim.bound;
    if (*record == '\0')
        return start_plain_ledger(certifier);
    certifier->has_census = gm_census_helps(&certifier->lines, certifier->loss - 1);
    return *record == ' ' &&
           gm_proof_read(record + 1, &certifier->lines, &certifier->ledger, arena, meter);
}

static bool falls_short(const GmAzulCertifier *certifier)
{
    return certifier->loss > gm_ledger_loss(&certifier->ledger);
}

static bool lacks_proof(const GmAzulCertifier *certifier)
{
    return falls_short(certifier) && !certifier->has_census;
}

// A refutation has the terms of its core, and of those that the core rests on. What goes beyond
// the cores must know how many of them held, so there is then only one job.
static void plan_jobs(GmAzulCertifier *certifier)
{
    const GmAccount *account = &certifier->account;
    GmMeter *meter = &certifier->meter;
    GmList weights = {0};
    uint32_t entries = 0;
    for (uint32_t core = 0; core < certifier->core_count && gm_meter_ok(meter); core++) {
        if (entries >= JOB_ENTRIES && !falls_short(certifier)) {
            gm_list_push(&certifier->job_ends, core, meter);
            gm_list_push(&certifier->job_entries, entries, meter);
            entries = 0;
        }
        uint64_t weight = 0;
        for (uint32_t i = gm_account_first(account, core); i <= gm_account_last(account, core);
             i++) {
            const uint32_t term = account->entries.items[i];
            weight += term < account->fact_count
                          ? 1
                          : weights.items[account->group_at.items[term - account->fact_count]];
        }
        gm_list_push(&weights, (uint32_t)gm_least(weight, JOB_ENTRIES), meter);
        entries += (uint32_t)gm_least(weight, JOB_ENTRIES);
    }
    gm_list_push(&certifier->job_ends, certifier->core_count, meter);
    gm_list_push(&certifier->job_entries, entries, meter);
    gm_list_free(&weights);
}

// Takes no more cores than the loss needs, and a census only where they fall short.
static bool open_account(GmAzulCertifier *certifier)
{
    const GmLedger *ledger = &certifier->ledger;
    const int64_t needed = certifier->loss - ledger->independent_count;
    certifier->core_count =
        needed < 0 ? 0 : (uint32_t)gm_least((uint64_t)needed, gm_ledger_core_count(ledger));
    certifier->has_census &= falls_short(certifier);
    if (!gm_account_open(&certifier->account, ledger, certifier->core_count, &certifier->meter))
        return false;
    if (certifier->has_census)
        gm_census_init(&certifier->census, &certifier->account, ledger, certifier->loss,
                       &certifier->arena, &certifier->meter);
    return gm_meter_ok(&certifier->meter);
}

// Aims at the record's bound, but at none below `least_bound`.
static GmStatus make_certifier(GmAzulShape shape, const char *record, int64_t least_bound,
                               GmAzulCertifier **made, GmError *error)
{
    GmAzulCertifier *certifier = *made = calloc(1, sizeof *certifier);
    if (!certifier)
        return gm_fail_memory(error);
    certifier->shape = shape;
    certifier->account = (GmAccount){.graph = &certifier->graph, .lines = &certifier->lines};
    bool fits = read_record(certifier, record);
    if (fits && certifier->claim.bound < least_bound)
        certifier->loss = certifier->lines.ceiling - least_bound;
    fits = fits && open_account(certifier);
    if (fits)
        plan_jobs(certifier);
    const bool had_memory = gm_meter_ok(&certifier->meter);
    if (fits && had_memory)
        return GM_OK;
    gm_azul_certifier_free(certifier);
    *made = NULL;
    if (!had_memory)
        return gm_fail_memory(error);
    gm_fail(error, GM_BAD_INPUT, "the record does not fit the shape");
    return GM_BAD_INPUT;
}

GmStatus gm_azul_certifier_new(GmAzulShape shape, const char *record, GmAzulCertifier **certifier,
                               GmError *error)
{
    return make_certifier(shape, record, 0, certifier, error);
}

void gm_azul_certifier_free(GmAzulCertifier *certifier)
{
    if (!certifier)
        return;
    gm_list_free(&certifier->job_ends);
    gm_list_free(&certifier->job_entries);
    gm_census_free(&certifier->census);
    gm_account_free(&certifier->account);
    gm_ledger_free(&certifier->ledger);
    gm_arena_free(&certifier->arena);
    free(certifier);
}

uint32_t gm_azul_certifier_jobs(const GmAzulCertifier *certifier)
{
    return certifier->job_ends.count;
}

GmJobSize gm_azul_certifier_job_size(const GmAzulCertifier *certifier, uint32_t job)
{
    // Rough: most cores fall at once, and a few take seconds and fill the trace.
    const size_t cells = certifier->shape.count;
    const size_t entries = certifier->job_entries.items[job];
    GmJobSize size = {1e-5 + 2e-5 * (double)entries + (job == 0 ? 1e-8 * (double)cells : 0),
                      100000 * entries + 4 * cells};
    if (falls_short(certifier)) {
        size.seconds += gm_azul_expected_seconds(certifier->shape);
        size.bytes += 400 * cells + (size_t)gm_least(100000 * cells, 200000000);
    }
    return size;
}

static bool certify_core(GmCounting *counting, uint32_t core, GmBuffer *text)
{
    const GmAccount *account = counting->account;
    gm_account_write_group(account, core, text);
    bool refuted = false;
    if (gm_counting_begin(counting, core, core)) {
        const GmCounter any =
            gm_count_any(counting, gm_account_first(account, core), gm_account_last(account, core));
        gm_count_deny(counting, &any, 1);
        refuted = gm_refute(&counting->axioms, "core", text);
    }
    gm_counting_end(counting);
    return refuted;
}

// Returns the greatest loss, up to the record's, that a census certifies from this base.
static int64_t certify_census(const GmAzulCertifier *certifier, GmCounting *counting, int64_t base,
                              GmBuffer *text)
{
    for (int64_t loss = certifier->loss;
         loss > base && gm_census_helps(&certifier->lines, loss - 1) &&
         gm_meter_ok(counting->meter);
         loss--)
        if (gm_census_certify(&certifier->census, counting, base, loss, text))
            return loss;
    return base;
}

// Returns what the jobs from `first` to `last` add to the certified loss.
static int64_t certify_jobs(const GmAzulCertifier *certifier, uint32_t first, uint32_t last,
                            GmMeter *meter, GmBuffer *text)
{
    int64_t loss = 0;
    if (first == 0) {
        gm_account_write_set(&certifier->account, certifier->ledger.independent, text);
        loss = certifier->ledger.independent_count;
    }
    GmArena arena = {0};
    GmCounting counting;
    gm_counting_init(&counting, &certifier->account, certifier->arrows, &arena, meter);
    for (uint32_t core = first > 0 ? certifier->job_ends.items[first - 1] : 0;
         core < certifier->job_ends.items[last] && gm_meter_tick(meter, 1); core++)
        loss += certify_core(&counting, core, text);
    if (certifier->has_census)
        loss = certify_census(certifier, &counting, loss, text);
    gm_arena_free(&arena);
    return loss;
}

// Runs the search from the record's order, and saves it once it has the record's bound.
static GmStatus search_again(const GmAzulCertifier *certifier, const GmStop *stop, GmBuffer *record,
                             GmError *error)
{
    GmAzulSearch *search = gm_azul_search_new(certifier->shape, SEARCH_SEED);
    if (!search)
        return gm_fail_memory(error);
    gm_record_write(record, certifier->arrows, certifier->graph.cell_count, certifier->claim, NULL);
    GmStatus status = gm_buffer_status(record, error);
    if (status == GM_OK)
        status = gm_azul_search_offer(search, record->data, error);
    for (uint32_t step = 0;
         status == GM_OK && step < gm_azul_steps(SEARCH_EFFORT) &&
         gm_azul_search_bound(search) > certifier->claim.bound && !gm_azul_search_finished(search);
         step++)
        status = gm_search_take_step(gm_azul_search_kind(), search, step, stop, error);
    gm_buffer_clear(record);
    gm_azul_search_save(search, record);
    gm_azul_search_free(search);
    return status == GM_OK ? gm_buffer_status(record, error) : status;
}

// Certifies the better of the record's proof and a new one.
static GmStatus certify_anew(const GmAzulCertifier *certifier, GmMeter *meter, GmBuffer *text,
                             int64_t *loss, GmError *error)
{
    GmBuffer record = {0};
    GmAzulCertifier *fresh = NULL;
    GmStatus status = search_again(certifier, meter->stop, &record, error);
    if (status == GM_OK)
        status =
            make_certifier(certifier->shape, record.data, certifier->claim.bound, &fresh, error);
    if (status == GM_OK) {
        const GmAzulCertifier *best =
            fresh->loss >= gm_ledger_loss(&certifier->ledger) ? fresh : certifier;
        *loss = certify_jobs(best, 0, best->job_ends.count - 1, meter, text);
    }
    gm_azul_certifier_free(fresh);
    gm_buffer_free(&record);
    return status;
}

// What a job should add to the loss. The first answers for all but the cores of the others.
static int64_t share_of(const GmAzulCertifier *certifier, uint32_t job)
{
    const uint32_t *ends = certifier->job_ends.items;
    if (job > 0)
        return ends[job] - ends[job - 1];
    return certifier->loss - (certifier->core_count - ends[0]);
}

GmStatus gm_azul_certifier_run(const GmAzulCertifier *certifier, uint32_t job, const GmStop *stop,
                               GmBuffer *text, int64_t *shortfall, GmError *error)
{
    GmMeter meter = {.stop = stop};
    int64_t loss = 0;
    GmStatus status = GM_OK;
    if (lacks_proof(certifier))
        status = certify_anew(certifier, &meter, text, &loss, error);
    else
        loss = certify_jobs(certifier, job, job, &meter, text);
    *shortfall = share_of(certifier, job) - loss;
    if (status != GM_OK)
        return status;
    if (meter.status == GM_NO_MEMORY)
        return gm_fail_memory(error);
    return gm_meter_ok(&meter) ? gm_buffer_status(text, error) : meter.status;
}
