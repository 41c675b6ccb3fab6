// The certifier, with the checker as its judge: on the search's records, and on records that lie.
#include "azul/bound/proof.h"
#include "azul/model/record_text.h"
#include "azul/solver/oracle.h"
#include "checker/harness.h"

#include <gridmill/azul_search.h>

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

// Leaves "ARROWS SCORE BOUND", as release 1.0 saved a shape that it had closed.
static void drop_proof(Claim *claim)
{
    char *end = strchr(strchr(strchr(claim->record.data, ' ') + 1, ' ') + 1, ' ');
    if (end)
        *end = '\0';
}

START_TEST(every_way_to_a_bound_is_certified)
{
    static const struct {
        uint32_t side;
        double density;
        uint64_t seeds;
        const char *shows; // in some certificate
    } kinds[] = {
        {40, 0.66, 5, "\ncore\n"},
        {30, 0.76, 10, "\nsum "},
        {19, 0.9, 25, "\nloss "},
        {40, 0.85, 1, "\ncore\n"},
    };
    bool shown = false;
    for (uint64_t seed = 1; seed <= kinds[_i].seeds; seed++) {
        Sample sample = sample_of_block(seed, kinds[_i].side, kinds[_i].density);
        Claim claim = search_for(&sample, 1);
        Certified result = certify(&sample, &claim);
        ck_assert_int_eq(result.bound, claim.bound);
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

START_TEST(a_missing_proof_is_found)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        Sample sample = sample_of_block(seed, 15, seed % 2 ? 0.7 : 0.87);
        Claim claim = search_for(&sample, 1);
        drop_proof(&claim);
        ck_assert_int_eq(certified_bound(&sample, &claim), claim.bound);
        gm_buffer_free(&claim.record);
        sample_free(&sample);
    }
}
END_TEST

// What an unsound solver might save: cores that are only guesses, and a bound past even those.
static Claim invent(GmSolver *solver, GmRandom *random)
{
    GmLedger ledger = {0};
    GmList core = {0};
    ck_assert(gm_ledger_init(&ledger, &solver->lines, random_independent_set(solver, 0.5),
                             &solver->meter));
    for (uint32_t left = gm_random_below(random, 6); left > 0; left--) {
        core.count = 0;
        const uint32_t percent = 10 + gm_random_below(random, 60);
        for (uint32_t term = 0; term < ledger.spent.count; term++) {
            const bool exists = term >= ledger.first_count_term ||
                                term % GM_CELL_TERMS != GM_TERM_SECOND_START ||
                                gm_ledger_independent_axis(&ledger, term / GM_CELL_TERMS) < GM_AXES;
            if (exists && !ledger.spent.items[term] && gm_random_below(random, 100) < percent)
                gm_list_push(&core, term, &solver->meter);
        }
        ck_assert(core.count == 0 || gm_ledger_enter(&ledger, &core));
    }
    const int64_t bound =
        solver->lines.ceiling - gm_ledger_loss(&ledger) - gm_random_below(random, 3);
    Claim claim = {.bound = bound < 0 ? 0 : bound};
    GmBuffer proof = {0};
    gm_proof_write(&proof, &ledger);
    gm_record_write(&claim.record, solver->best, solver->graph.cell_count,
                    (GmClaim){solver->score, claim.bound}, proof.data);
    gm_buffer_free(&proof);
    gm_list_free(&core);
    gm_ledger_free(&ledger);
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

START_TEST(a_malformed_record_is_refused)
{
    // The last has a core with the second seed of a cell that is in no independent run.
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
    if (_i == 1)
        drop_proof(&claim);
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
    tcase_add_loop_test(tests, every_way_to_a_bound_is_certified, 0, 4);
    tcase_add_test(tests, a_large_shape_is_shared_among_jobs);
    tcase_add_test(tests, a_missing_proof_is_found);
    tcase_add_test(tests, an_unsound_step_earns_nothing);
    tcase_add_loop_test(tests, a_malformed_record_is_refused, 0, 5);
    tcase_add_loop_test(tests, a_job_can_be_stopped, 0, 2);
    tcase_add_test(tests, equal_shapes_are_proved_once);
}
