// A record's proof lists cores, but not why they are cores. The certifier refutes each again, and
// this time keeps the reasoning. One failure shows that the bound will not be reached, so a job
// tries nothing after it. Its other cores are still written as groups, which are sound without
// proof and keep the numbering: they earn no point, and the other jobs do not suffer.
#include <gridmill/azul_search.h>
#include <gridmill/certificate.h>

#include "azul/bound/census.h"
#include "azul/bound/proof.h"
#include "azul/certify/census.h"
#include "azul/certify/refute.h"
#include "azul/model/record_text.h"

#include <stdlib.h>

// Raise this with any change that alters a job's text.
enum { REVISION = 2 };

enum { JOB_ENTRIES = 2000 }; // a job ends once its refutations have had this many terms

struct GmAzulCertifier {
    GmAzulShape shape;
    GmArena arena;
    GmMeter meter; // while it is being made
    GmGraph graph;
    GmLines lines;
    GmSides *arrows;
    int64_t loss; // that the record's bound stands for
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
    GmClaim claim;
    if (!gm_graph_build(&certifier->graph, certifier->shape, arena, meter) ||
        !gm_lines_build(&certifier->lines, &certifier->graph, arena, meter) ||
        !gm_record_read_arrows(&record, &certifier->graph, certifier->arrows) ||
        !gm_record_read_claim(&record, &claim))
        return false;
    certifier->loss = certifier->lines.ceiling - claim.bound;
    if (*record == '\0')
        return start_plain_ledger(certifier);
    certifier->has_census = gm_census_helps(&certifier->lines, certifier->loss - 1);
    return *record == ' ' &&
           gm_proof_read(record + 1, &certifier->lines, &certifier->ledger, arena, meter);
}

// A refutation has the terms of its core, and of those that the core rests on. A census must know
// that all cores held, so there is then only one job.
static void plan_jobs(GmAzulCertifier *certifier)
{
    const GmAccount *account = &certifier->account;
    GmMeter *meter = &certifier->meter;
    GmList weights = {0};
    uint32_t entries = 0;
    for (uint32_t core = 0; core < certifier->core_count && gm_meter_ok(meter); core++) {
        if (entries >= JOB_ENTRIES && !certifier->has_census) {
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
    certifier->has_census &= certifier->loss > gm_ledger_loss(ledger);
    if (!gm_account_open(&certifier->account, ledger, certifier->core_count, &certifier->meter))
        return false;
    if (certifier->has_census)
        gm_census_init(&certifier->census, &certifier->account, ledger, certifier->loss,
                       &certifier->arena, &certifier->meter);
    return gm_meter_ok(&certifier->meter);
}

static bool set_up(GmAzulCertifier *certifier, const char *record)
{
    certifier->account = (GmAccount){.graph = &certifier->graph, .lines = &certifier->lines};
    if (!read_record(certifier, record) || !open_account(certifier))
        return false;
    plan_jobs(certifier);
    return gm_meter_ok(&certifier->meter);
}

GmStatus gm_azul_certifier_new(GmAzulShape shape, const char *record, GmAzulCertifier **certifier,
                               GmError *error)
{
    GmAzulCertifier *made = *certifier = calloc(1, sizeof *made);
    if (!made)
        return gm_fail_memory(error);
    made->shape = shape;
    if (set_up(made, record))
        return GM_OK;
    const bool had_memory = gm_meter_ok(&made->meter);
    gm_azul_certifier_free(made);
    *certifier = NULL;
    if (!had_memory)
        return gm_fail_memory(error);
    gm_fail(error, GM_BAD_INPUT, "the record does not fit the shape");
    return GM_BAD_INPUT;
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
    if (certifier->has_census) {
        size.seconds += gm_azul_expected_seconds(certifier->shape);
        size.bytes += 400 * cells + (size_t)gm_least(100000 * cells, 200000000);
    }
    return size;
}

static bool certify_core(GmCounting *counting, uint32_t core, GmBuffer *text)
{
    const GmAccount *account = counting->account;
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

// Returns what the job adds to the certified loss.
static int64_t certify_job(const GmAzulCertifier *certifier, uint32_t job, GmMeter *meter,
                           GmBuffer *text)
{
    const GmAccount *account = &certifier->account;
    int64_t loss = 0;
    if (job == 0) {
        gm_account_write_set(account, certifier->ledger.independent, text);
        loss = certifier->ledger.independent_count;
    }
    if (account->group_ends.count == 0)
        return loss;
    GmArena arena = {0};
    GmCounting counting;
    bool holds = gm_counting_init(&counting, account, certifier->arrows, &arena, meter);
    for (uint32_t core = job > 0 ? certifier->job_ends.items[job - 1] : 0;
         core < certifier->job_ends.items[job] && gm_meter_tick(meter, 1); core++) {
        gm_account_write_group(account, core, text);
        holds = holds && certify_core(&counting, core, text);
        loss += holds;
    }
    if (holds && certifier->has_census && gm_meter_ok(meter) &&
        gm_census_certify(&certifier->census, &counting, loss, certifier->loss, text))
        loss = certifier->loss;
    gm_arena_free(&arena);
    return loss;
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
    *shortfall = share_of(certifier, job) - certify_job(certifier, job, &meter, text);
    if (meter.status == GM_NO_MEMORY)
        return gm_fail_memory(error);
    return gm_meter_ok(&meter) ? gm_buffer_status(text, error) : meter.status;
}
