// A record's proof lists cores, but not why they are cores. The certifier refutes each again, and
// this time keeps the reasoning. One failure shows that the bound will not be reached, so a job
// tries nothing after it. Its other cores are still written as groups, which are sound without
// proof and keep the numbering: they earn no point, and the other jobs do not suffer.
#include "azul/search/search.h"
#include <gridmill/certificate.h>

#include "azul/bound/independent.h"
#include "azul/bound/proof.h"
#include "azul/certify/claims.h"
#include "azul/model/record_text.h"

#include <stdlib.h>

// Raise this with any change that alters a job's text.
enum { REVISION = 4 };

enum {
    JOB_ENTRIES = 2000,     // a job ends once its refutations have had this many terms
    MOST_BYTES = 200000000, // for the traces and the text of a job
};

struct GmAzulCertifier {
    GmAzulShape shape;
    GmArena arena;
    GmMeter meter; // while it is being made
    GmGraph graph;
    GmLines lines;
    GmSides *arrows;
    int64_t loss; // that the record's bound stands for
    GmLedgers ledgers;
    GmProof proof;
    GmLedger plain;
    const GmLedger *ledger; // what the loss rests on, unless the proof has a joint claim
    GmAccount account;
    GmLimit limits[GM_MAX_JOINED]; // of that claim
    GmList job_ends;               // by job: one past its last group
    GmList job_entries;            // by job: how many terms its refutations have
};

void gm_azul_certifier_revision(GmBuffer *name)
{
    gm_buffer_printf(name, "certifier-%d/", REVISION);
    gm_azul_revision(name);
}

// The proof's best ledger, unless all rows or all columns prove more.
static bool choose_ledger(GmAzulCertifier *certifier)
{
    const GmLines *lines = &certifier->lines;
    certifier->ledger = gm_proof_best_ledger(&certifier->proof);
    if (certifier->ledger &&
        lines->ceiling - gm_ledger_loss(certifier->ledger) <= gm_lines_plain_bound(lines))
        return true;
    const unsigned axis = 2 * lines->row_count >= lines->count ? GM_AXIS_ROW : GM_AXIS_COLUMN;
    const bool *set = gm_independent_axis(lines, axis, &certifier->arena);
    certifier->ledger = &certifier->plain;
    return gm_meter_allocated(&certifier->meter, &certifier->arena) &&
           gm_ledger_init(&certifier->plain, lines, (GmSets){1, {set}}, &certifier->meter);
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
    if (*record != '\0' &&
        (*record != ' ' || !gm_proof_read(record + 1, &certifier->graph, &certifier->lines,
                                          &certifier->proof, &certifier->ledgers, meter)))
        return false;
    gm_proof_infer_joint(&certifier->proof, &certifier->ledgers, certifier->loss, certifier->arrows,
                         meter);
    return choose_ledger(certifier);
}

static bool is_joint(const GmAzulCertifier *certifier)
{
    return certifier->proof.joint.count > 0;
}

// Takes no more cores than the loss needs, and a joint claim only where they fall short.
static void open_account(GmAzulCertifier *certifier)
{
    const GmLedger *ledger = certifier->ledger;
    GmAccount *account = &certifier->account;
    *account = gm_account_start(&certifier->graph, &certifier->lines, &certifier->meter);
    if (certifier->loss <= gm_ledger_loss(ledger))
        certifier->proof.joint = (GmJoint){0};
    if (is_joint(certifier)) {
        gm_joint_open_account(&certifier->proof.joint, account, certifier->limits);
        return;
    }
    uint32_t cores = 0;
    while (cores < gm_ledger_core_count(ledger) &&
           gm_ledger_round_up(ledger, ledger->set_sizes + cores) < certifier->loss)
        cores++;
    gm_account_add_cores(account, ledger, cores);
}

// The other groups hold the terms that a joint claim's ledgers have left.
static bool is_core(const GmAzulCertifier *certifier, uint32_t group)
{
    for (uint32_t i = 0; i < certifier->proof.joint.count; i++)
        if (certifier->limits[i].group == group)
            return false;
    return true;
}

// A refutation has the terms of its core, and of those that the core rests on. A job can answer for
// its own cores only where each is worth a whole point of the loss; elsewhere there is one job.
static void plan_jobs(GmAzulCertifier *certifier)
{
    const GmAccount *account = &certifier->account;
    const bool is_divisible = !is_joint(certifier) && certifier->ledger->sets.count == 1;
    GmMeter *meter = &certifier->meter;
    GmList weights = {0};
    uint32_t entries = 0;
    for (uint32_t group = 0; group < account->group_ends.count && gm_meter_ok(meter); group++) {
        if (entries >= JOB_ENTRIES && is_divisible) {
            gm_list_push(&certifier->job_ends, group, meter);
            gm_list_push(&certifier->job_entries, entries, meter);
            entries = 0;
        }
        uint64_t weight = 0;
        for (uint32_t i = gm_account_first(account, group); i < gm_account_end(account, group);
             i++) {
            const uint32_t term = account->entries.items[i];
            weight += term < account->fact_count
                          ? 1
                          : weights.items[account->group_at.items[term - account->fact_count]];
        }
        gm_list_push(&weights, (uint32_t)gm_least(weight, JOB_ENTRIES), meter);
        entries += is_core(certifier, group) ? (uint32_t)gm_least(weight, JOB_ENTRIES) : 0;
    }
    gm_list_push(&certifier->job_ends, account->group_ends.count, meter);
    gm_list_push(&certifier->job_entries, entries, meter);
    gm_list_free(&weights);
}

static bool set_up(GmAzulCertifier *certifier, const char *record)
{
    if (!read_record(certifier, record))
        return false;
    open_account(certifier);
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
    gm_account_free(&certifier->account);
    gm_ledger_free(&certifier->plain);
    gm_ledgers_free(&certifier->ledgers);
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
    GmJobSize size = {1e-5 + 5e-6 * (double)entries + (job == 0 ? 1e-8 * (double)cells : 0),
                      100000 * entries + 4 * cells};
    if (is_joint(certifier)) {
        const uint64_t ticks = certifier->proof.joint.ticks;
        size.seconds += ticks > 0 ? 2e-8 * (double)ticks : 1e-4 * (double)cells;
        size.bytes +=
            3000 * cells + (size_t)gm_least(ticks > 0 ? ticks : 100000 * cells, MOST_BYTES);
    }
    size.bytes = (size_t)gm_least(size.bytes, 200 * cells + MOST_BYTES);
    return size;
}

typedef struct {
    GmCounting counting;
    GmBuffer *text;
    bool holds; // no claim has failed yet
} Writer;

// Writes the groups from `first` to before `end`, and returns how many it has shown to be cores.
static uint32_t certify_cores(Writer *writer, uint32_t first, uint32_t end)
{
    GmCounting *counting = &writer->counting;
    uint32_t shown = 0;
    for (uint32_t group = first; group < end && gm_meter_tick(counting->meter, 1); group++) {
        gm_claim_group(counting->account, group, writer->text);
        writer->holds = writer->holds && gm_claim_core(counting, group, writer->text);
        shown += writer->holds;
    }
    return shown;
}

// The same from a ledger's start. Returns the loss that it has certified, for which the checker
// also counts the first set by itself.
static int64_t certify_ledger(Writer *writer, const GmLedger *ledger, uint32_t first, uint32_t end)
{
    gm_claim_sets(ledger, writer->text);
    int64_t first_size = 0;
    for (uint32_t line = 0; line < ledger->lines->count; line++)
        first_size += ledger->sets.has[0][line];
    const int64_t loss =
        gm_ledger_round_up(ledger, ledger->set_sizes + certify_cores(writer, first, end));
    return loss > first_size ? loss : first_size;
}

static int64_t certify_joint(Writer *writer, const GmJoint *joint, const GmLimit *limits)
{
    int64_t loss = 0;
    for (uint32_t i = 0; i < joint->count; i++) {
        const GmLedger *ledger = joint->ledgers[i];
        const uint32_t rest = limits[i].group;
        const int64_t own =
            certify_ledger(writer, ledger, rest - gm_ledger_core_count(ledger), rest);
        loss = own > loss ? own : loss;
        gm_claim_group(writer->counting.account, rest, writer->text);
    }
    return writer->holds && gm_claim_loss(&writer->counting, joint, limits, writer->text)
               ? joint->loss
               : loss;
}

// Returns what the job adds to the certified loss.
static int64_t certify_job(const GmAzulCertifier *certifier, uint32_t job, GmMeter *meter,
                           GmBuffer *text)
{
    const GmJoint *joint = &certifier->proof.joint;
    const uint32_t *ends = certifier->job_ends.items;
    GmArena arena = {0};
    Writer writer = {.counting.meter = meter, .text = text, .holds = true};
    int64_t loss = 0;
    // A vast shape has no cores, and need not pay for the counting's arrays.
    if (ends[job] == 0 ||
        gm_counting_init(&writer.counting, &certifier->account,
                         is_joint(certifier) ? joint->home : certifier->arrows, &arena, meter))
        loss = is_joint(certifier) ? certify_joint(&writer, joint, certifier->limits)
               : job == 0          ? certify_ledger(&writer, certifier->ledger, 0, ends[0])
                                   : certify_cores(&writer, ends[job - 1], ends[job]);
    gm_arena_free(&arena);
    return loss;
}

// What a job should add to the loss. The first answers for all but the cores of the others.
static int64_t share_of(const GmAzulCertifier *certifier, uint32_t job)
{
    const uint32_t *ends = certifier->job_ends.items;
    if (job > 0)
        return ends[job] - ends[job - 1];
    return certifier->loss - (certifier->account.group_ends.count - ends[0]);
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
