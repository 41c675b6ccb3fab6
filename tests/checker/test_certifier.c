// The certifier, with the checker as its judge: on the search's records, and on records that lie.
#include "azul/bound/proof.h"
#include "azul/model/record_text.h"
#include "azul/solver/oracle.h"
#include "checker/harness.h"

#include "azul/search/search.h"

#include <stdlib.h>

typedef struct {
    GmBuffer record;
    int64_t bound;
} Claim;

static Claim search_for(const Sample *sample, uint32_t effort)
{
    GmAzulSearch *search = gm_azul_search_new(sample->shape, 2);
    GmError error;
    ck_assert_int_eq(gm_search_advance(gm_azul_search_kind(), search, effort, NULL, &error), GM_OK);
    Claim claim = {.bound = gm_azul_search_bound(search)};
    gm_azul_search_save(search, &claim.record);
    gm_azul_search_free(search);
    return claim;
}

typedef struct {
    GmBuffer body;
    int64_t bound;
    uint32_t jobs;
} Certified;

// Fails unless the checker finds the bound that the certifier reports.
static Certified certify(const Sample *sample, const Claim *claim)
{
    GmAzulCertifier *certifier = NULL;
    GmError error;
    ck_assert_msg(gm_azul_certifier_new(sample->shape, claim->record.data, &certifier, &error) ==
                      GM_OK,
                  "%s", error.message);
    Certified result = {.bound = claim->bound, .jobs = gm_azul_certifier_jobs(certifier)};
    gm_azul_certificate_name(&(GmAzulComponent){.shape = sample->shape}, false, &result.body);
    for (uint32_t job = 0; job < result.jobs; job++) {
        int64_t shortfall = 0;
        ck_assert(gm_azul_certifier_run(certifier, job, NULL, &result.body, &shortfall, &error) ==
                  GM_OK);
        result.bound += shortfall;
    }
    gm_azul_certifier_free(certifier);

    const Verdict verdict = check_body(&sample->board, result.body.data);
    ck_assert_msg(verdict.outcome == HOLDS, "%s", verdict.message);
    ck_assert_int_eq(verdict.bound, result.bound);
    return result;
}

static int64_t certified_bound(const Sample *sample, const Claim *claim)
{
    Certified result = certify(sample, claim);
    gm_buffer_free(&result.body);
    return result.bound;
}

// A record that is refused must change nothing, and still have its order to offer.
static bool is_believed(const Sample *sample, const Claim *claim)
{
    GmAzulSearch *search = gm_azul_search_new(sample->shape, 1);
    GmError error;
    const GmStatus status = gm_azul_search_fold(search, claim->record.data, &error);
    ck_assert_int_eq(gm_azul_search_join(search, claim->record.data, &error), status);
    if (status != GM_OK) {
        ck_assert_int_eq(status, GM_BAD_INPUT);
        ck_assert_ptr_nonnull(strstr(error.message, "lower than its proof can support"));
        GmBuffer saved = {0};
        gm_azul_search_save(search, &saved);
        ck_assert_uint_eq(saved.size, 0);
        ck_assert_int_eq(gm_azul_search_offer(search, claim->record.data, &error), GM_OK);
        ck_assert_int_eq(gm_azul_search_score(search),
                         strtoll(strchr(claim->record.data, ' '), NULL, 10));
        ck_assert_int_gt(gm_azul_search_bound(search), claim->bound);
    }
    gm_azul_search_free(search);
    return status == GM_OK;
}

START_TEST(every_way_to_a_bound_is_certified)
{
    static const struct {
        uint32_t side;
        double density;
        uint64_t seeds;
        const char *shows; // in some certificate
    } kinds[] = {
        {40, 0.66, 5, "\ncore\n"},  {30, 0.76, 10, "\nsum "},  {19, 0.9, 25, "\nloss "},
        {19, 0.9, 25, "\nrepeat "}, {40, 0.85, 1, "\ncore\n"}, {50, 0.93, 1, "\nadd "},
    };
    bool shown = false;
    for (uint64_t seed = 1; seed <= kinds[_i].seeds; seed++) {
        Sample sample = sample_of_block(seed, kinds[_i].side, kinds[_i].density);
        Claim claim = search_for(&sample, 1);
        Certified result = certify(&sample, &claim);
        ck_assert_int_eq(result.bound, claim.bound);
        ck_assert(is_believed(&sample, &claim));
        shown |= strstr(result.body.data, kinds[_i].shows) != NULL;
        gm_buffer_free(&result.body);
        gm_buffer_free(&claim.record);
        sample_free(&sample);
    }
    ck_assert(shown);
}
END_TEST

START_TEST(a_large_shape_is_shared_among_jobs)
{
    Sample sample = sample_of_block(1, 200, 0.67);
    Claim claim = search_for(&sample, 1);
    Certified result = certify(&sample, &claim);
    ck_assert_int_eq(result.bound, claim.bound);
    ck_assert_uint_gt(result.jobs, 1);
    gm_buffer_free(&result.body);
    gm_buffer_free(&claim.record);
    sample_free(&sample);
}
END_TEST

// Sets the record's bound to its score, and leaves the proof as it is.
static void forge(Claim *claim)
{
    char *score = strchr(claim->record.data, ' ');
    char *end = NULL;
    claim->bound = strtoll(score, &end, 10);
    const char *proof = strchr(end + 1, ' ');
    GmBuffer forged = {0};
    gm_buffer_append(&forged, claim->record.data, (size_t)(end - claim->record.data));
    gm_buffer_printf(&forged, " %lld%s", (long long)claim->bound, proof ? proof : "");
    gm_buffer_free(&claim->record);
    claim->record = forged;
}

START_TEST(a_bound_without_a_proof_is_only_that_of_all_rows_or_columns)
{
    Sample sample = sample_of_text(knots[0]);
    for (int64_t bound = 28; bound <= 31; bound++) {
        Claim claim = {.bound = bound};
        gm_buffer_printf(&claim.record, "4_W 28 %d", (int)bound);
        ck_assert(is_believed(&sample, &claim) == (bound >= 30));
        ck_assert_int_eq(certified_bound(&sample, &claim), 30);
        gm_buffer_free(&claim.record);
    }
    sample_free(&sample);
}
END_TEST

START_TEST(a_bound_beyond_the_cores_is_refused_where_no_joint_claim_applies)
{
    Sample sample = sample_of_block(1, 58, 0.82);
    Claim claim = search_for(&sample, 0);
    const int64_t honest = claim.bound;
    ck_assert(is_believed(&sample, &claim));
    forge(&claim);
    ck_assert_int_lt(claim.bound, honest);
    ck_assert(!is_believed(&sample, &claim));
    ck_assert_int_eq(certified_bound(&sample, &claim), honest);
    gm_buffer_free(&claim.record);
    sample_free(&sample);
}
END_TEST

// Returns the shortfall of all jobs.
static int64_t run_jobs(GmAzulShape shape, const Claim *claim, const GmStop *stop, GmBuffer *text)
{
    GmAzulCertifier *certifier = NULL;
    GmError error;
    ck_assert_int_eq(gm_azul_certifier_new(shape, claim->record.data, &certifier, &error), GM_OK);
    int64_t sum = 0;
    for (uint32_t job = 0; job < gm_azul_certifier_jobs(certifier); job++) {
        int64_t shortfall = 0;
        ck_assert(gm_azul_certifier_run(certifier, job, stop, text, &shortfall, &error) == GM_OK);
        sum += shortfall;
    }
    gm_azul_certifier_free(certifier);
    return sum;
}

// The openings of this board fall short of its optimum. Its dense shapes could have a joint
// claim of an earlier release, so only the certifier can tell that their bounds are forged.
START_TEST(a_forged_joint_claim_is_not_certified)
{
    GmAzulBoard board;
    GmError error;
    const GmAzulRecipe recipe = {"forged", 3, 3, 15, 0.7, 0.9};
    ck_assert_int_eq(gm_azul_generate(&recipe, &board, &error), GM_OK);
    GmAzulSplit split;
    ck_assert_int_eq(gm_azul_split(&board, &split, &error), GM_OK);
    int false_claims = 0;
    for (size_t i = 0; i < split.count; i++) {
        const Sample sample = {.board = board, .shape = split.components[i].shape};
        Claim best = search_for(&sample, 1);
        Claim claim = search_for(&sample, 0);
        forge(&claim);
        false_claims += claim.bound < best.bound && is_believed(&sample, &claim);
        GmBuffer text = {0};
        ck_assert_int_ge(claim.bound + run_jobs(sample.shape, &claim, NULL, &text), best.bound);
        gm_buffer_free(&text);
        gm_buffer_free(&claim.record);
        gm_buffer_free(&best.record);
    }
    ck_assert_int_gt(false_claims, 0);
    gm_azul_split_free(&split);
    gm_azul_board_free(&board);
}
END_TEST

static bool count_poll(void *polls)
{
    ++*(uint64_t *)polls;
    return false;
}

// No better order is within reach, so nothing would disprove the claim. The second says itself how
// much work it takes.
START_TEST(a_hard_forgery_gets_little_work)
{
    Sample sample = sample_of_block(1, 58, 0.95);
    GmAzulSearch *search = gm_azul_search_new(sample.shape, 1);
    Claim best = search_for(&sample, 1);
    GmError error;
    Claim claim = {0};
    ck_assert_int_eq(gm_azul_search_offer(search, best.record.data, &error), GM_OK);
    ck_assert_int_eq(gm_search_advance(gm_azul_search_kind(), search, 0, NULL, &error), GM_OK);
    gm_azul_search_save(search, &claim.record);
    forge(&claim);
    if (_i == 1) {
        GmSolver solver;
        start_solver(&solver, &sample, 1);
        GmBuffer joint = {0};
        gm_buffer_printf(&joint, " ! %lld 0 999999999999 %.*s%s",
                         (long long)(solver.lines.ceiling - claim.bound),
                         (int)strcspn(claim.record.data, " "), claim.record.data,
                         strrchr(claim.record.data, ' '));
        gm_buffer_puts(&claim.record, joint.data);
        gm_buffer_free(&joint);
        gm_solver_free(&solver);
    }
    ck_assert(is_believed(&sample, &claim));
    uint64_t polls = 0;
    GmBuffer text = {0};
    ck_assert_int_gt(run_jobs(sample.shape, &claim, &(GmStop){count_poll, &polls}, &text), 0);
    ck_assert_uint_gt(polls * GM_TICKS_PER_POLL, 100000000); // or the forgery is not hard
    ck_assert_uint_lt(polls * GM_TICKS_PER_POLL, _i == 0 ? 200000000 : 600000000);
    gm_buffer_free(&text);
    gm_buffer_free(&claim.record);
    gm_buffer_free(&best.record);
    gm_azul_search_free(search);
    sample_free(&sample);
}
END_TEST

static void guess_cores(GmLedger *ledger, GmRandom *random)
{
    GmList core = {0};
    for (uint32_t left = gm_random_below(random, 6); left > 0; left--) {
        core.count = 0;
        const uint32_t percent = 10 + gm_random_below(random, 60);
        for (uint32_t term = 0; term < ledger->spent.count; term++) {
            const bool exists =
                term >= ledger->first_count_term || gm_ledger_fact(ledger, term) != GM_NONE;
            if (exists && !ledger->spent.items[term] && gm_random_below(random, 100) < percent)
                gm_list_push(&core, term, ledger->meter);
        }
        ck_assert(core.count == 0 || gm_ledger_enter(ledger, &core));
    }
    gm_list_free(&core);
}

// What an unsound solver might save: cores that are only guesses, and a bound past even those, with
// or without a joint claim.
static Claim invent(GmSolver *solver, GmRandom *random)
{
    GmLedger ledgers[2];
    GmProof proof = {0};
    for (int i = 0; i < COUNT_OF(ledgers); i++) {
        start_any_ledger(solver, &ledgers[i]);
        guess_cores(&ledgers[i], random);
    }
    proof.seats[0] = &ledgers[0];
    const int64_t loss = gm_ledger_loss(&ledgers[0]) + gm_random_below(random, 3);
    if (gm_joint_admits(&ledgers[0], loss) && gm_joint_admits(&ledgers[1], loss))
        proof.joint = (GmJoint){loss, 2, {&ledgers[0], &ledgers[1]}, .home = solver->best};
    Claim claim = {.bound = loss > solver->lines.ceiling ? 0 : solver->lines.ceiling - loss};
    GmBuffer text = {0};
    gm_proof_write(&text, &proof);
    gm_record_write(&claim.record, solver->best, solver->graph.cell_count,
                    (GmClaim){solver->score, claim.bound}, text.data);
    gm_buffer_free(&text);
    for (int i = 0; i < COUNT_OF(ledgers); i++)
        gm_ledger_free(&ledgers[i]);
    return claim;
}

START_TEST(an_unsound_step_earns_nothing)
{
    enum { SHAPES = 2000 };
    GmRandom random = {1};
    int false_claims = 0;
    int certified_in_full = 0;
    for (uint64_t i = 0; i < SHAPES; i++) {
        Sample sample = sample_small(&random, 12);
        GmSolver solver;
        start_solver(&solver, &sample, i);
        Claim claim = invent(&solver, &random);
        const int64_t optimum = oracle_optimum(sample.shape);
        const int64_t bound = certified_bound(&sample, &claim);
        ck_assert_int_ge(bound, optimum);
        false_claims += claim.bound < optimum;
        certified_in_full += bound == claim.bound;
        gm_buffer_free(&claim.record);
        gm_solver_free(&solver);
        sample_free(&sample);
    }
    ck_assert_int_gt(false_claims, SHAPES / 5);
    ck_assert_int_gt(certified_in_full, SHAPES / 20);
}
END_TEST

// A false core comes first. The true ones of its job earn nothing, and those of later jobs do.
START_TEST(a_job_tries_nothing_after_a_failure)
{
    Sample sample = sample_of_block(1, 200, 0.67);
    Claim claim = search_for(&sample, 1);
    GmSolver solver;
    start_solver(&solver, &sample, 1);
    GmProof honest;
    GmLedgers ledgers = {0};
    GmLedger ledger = {0};
    const char *proof = strrchr(claim.record.data, ' ') + 1;
    ck_assert(gm_proof_read(proof, &solver.graph, &solver.lines, &honest, &ledgers, &solver.meter));
    ck_assert(gm_ledger_init(&ledger, &solver.lines, honest.seats[0]->sets, &solver.meter));
    GmList core = {0};
    gm_list_push(&core, GM_TERM_ROW_PEAK, &solver.meter); // the first cell is never a peak
    ck_assert(gm_ledger_enter(&ledger, &core) && gm_ledger_merge(&ledger, honest.seats[0]));
    GmBuffer text = proof_of(&ledger);
    gm_buffer_clear(&claim.record);
    claim.bound = solver.lines.ceiling - gm_ledger_loss(&ledger);
    gm_record_write(&claim.record, solver.best, solver.graph.cell_count,
                    (GmClaim){solver.score, claim.bound}, text.data);

    Certified result = certify(&sample, &claim);
    ck_assert_int_gt(result.bound, claim.bound + 1);
    ck_assert_int_lt(result.bound, solver.lines.ceiling - ledger.set_sizes);
    gm_buffer_free(&result.body);
    gm_buffer_free(&text);
    gm_list_free(&core);
    gm_ledger_free(&ledger);
    gm_ledgers_free(&ledgers);
    gm_solver_free(&solver);
    gm_buffer_free(&claim.record);
    sample_free(&sample);
}
END_TEST

START_TEST(a_malformed_record_is_refused)
{
    // The last has a core with the second start of a cell that is in no line of the set.
    static const char *const records[] = {"", "4_W 28", "4_ 28 30", "4_W 28 30 oo",
                                          "4_W 28 33 00,2"};
    Sample sample = sample_of_text(knots[0]);
    GmAzulCertifier *certifier = NULL;
    GmError error;
    ck_assert_int_eq(gm_azul_certifier_new(sample.shape, records[_i], &certifier, &error),
                     GM_BAD_INPUT);
    ck_assert_ptr_null(certifier);
    sample_free(&sample);
}
END_TEST

static bool at_once(void *context)
{
    (void)context;
    return true;
}

START_TEST(a_job_can_be_stopped)
{
    Sample sample = sample_of_text(knots[0]);
    Claim claim = search_for(&sample, 1);
    GmAzulCertifier *certifier = NULL;
    GmBuffer text = {0};
    GmError error;
    int64_t shortfall = 0;
    ck_assert(gm_azul_certifier_new(sample.shape, claim.record.data, &certifier, &error) == GM_OK);
    ck_assert_int_eq(
        gm_azul_certifier_run(certifier, 0, &(GmStop){at_once, NULL}, &text, &shortfall, &error),
        GM_STOPPED);
    gm_azul_certifier_free(certifier);
    gm_buffer_free(&text);
    gm_buffer_free(&claim.record);
    sample_free(&sample);
}
END_TEST

START_TEST(equal_shapes_are_proved_once)
{
    GmAzulBoard board = azul_board_of("4 11\n.XX...XX..X\nXXX..XXX...\n.XXX..XXX..\n.X....X...X\n");
    int64_t bound = 0;
    GmBuffer body = certified_body(&board, &bound);
    ck_assert_int_eq(bound, 2 * 29 + 2);
    ck_assert_int_eq(check_body(&board, body.data).bound, bound);
    ck_assert_ptr_nonnull(strstr(body.data, "copy 1 7\n"));
    ck_assert_ptr_null(strstr(strstr(body.data, "core") + 1, "core"));
    gm_buffer_free(&body);
    gm_azul_board_free(&board);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_way_to_a_bound_is_certified, 0, 6);
    tcase_add_test(tests, a_large_shape_is_shared_among_jobs);
    tcase_add_test(tests, a_bound_without_a_proof_is_only_that_of_all_rows_or_columns);
    tcase_add_test(tests, a_bound_beyond_the_cores_is_refused_where_no_joint_claim_applies);
    tcase_add_test(tests, a_forged_joint_claim_is_not_certified);
    tcase_add_loop_test(tests, a_hard_forgery_gets_little_work, 0, 2);
    tcase_add_test(tests, an_unsound_step_earns_nothing);
    tcase_add_test(tests, a_job_tries_nothing_after_a_failure);
    tcase_add_loop_test(tests, a_malformed_record_is_refused, 0, 5);
    tcase_add_test(tests, a_job_can_be_stopped);
    tcase_add_test(tests, equal_shapes_are_proved_once);
}
