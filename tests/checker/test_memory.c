// Fails the first allocation, then the second, and so on until none is left to fail.
#include "azul/solver/oracle.h"
#include "checker/harness.h"

static long allocations_left = -1;

void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *items, size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *items, size_t size);

void *__wrap_calloc(size_t count, size_t size)
{
    return allocations_left-- == 0 ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *items, size_t size)
{
    return allocations_left-- == 0 ? NULL : __real_realloc(items, size);
}

// Whether the allocation that was to fail has come. No other will.
static bool has_failed(void)
{
    const bool failed = allocations_left < 0;
    allocations_left = -1;
    return failed;
}

static GmStatus certify(GmAzulShape shape, const char *record, GmBuffer *text)
{
    GmAzulCertifier *certifier = NULL;
    GmError error;
    int64_t shortfall = 0;
    GmStatus status = gm_azul_certifier_new(shape, record, &certifier, &error);
    if (status == GM_OK)
        status = gm_azul_certifier_run(certifier, 0, NULL, text, &shortfall, &error);
    gm_azul_certifier_free(certifier);
    return status;
}

START_TEST(the_certifier_reports_any_failed_allocation)
{
    static const struct {
        const char *record;
        const char *shows;
    } cases[] = {
        {"4_W 28 29 ?0,333023423", "core"},     // a core that is one
        {"4_W 28 28 ?0,333023423,U1", "group"}, // and one that is not, which ends the job
        {"4_W 28 29 ?0", "loss"},
    };
    Sample sample = sample_of_text(knots[0]);
    bool failed = true;
    for (long count = 0; failed; count++) {
        GmBuffer text = {0};
        allocations_left = count;
        const GmStatus status = certify(sample.shape, cases[_i].record, &text);
        failed = has_failed();
        ck_assert_int_eq(status, failed ? GM_NO_MEMORY : GM_OK);
        ck_assert(failed || strstr(text.data, cases[_i].shows));
        gm_buffer_free(&text);
    }
    sample_free(&sample);
}
END_TEST

START_TEST(so_does_the_checker)
{
    GmAzulBoard board = azul_board_of(knots[0]);
    GmBuffer text = {0};
    GmError error;
    int64_t bound = 0;
    ck_assert_int_eq(gm_azul_certify(&board, 1, 1, NULL, &text, &bound, &error), GM_OK);
    bool failed = true;
    for (long count = 0; failed; count++) {
        allocations_left = count;
        const Verdict verdict = check_texts(knots[0], text.data, NULL);
        failed = has_failed();
        ck_assert(failed ? verdict.outcome == NO_VERDICT && strstr(verdict.message, "out of memory")
                         : verdict.outcome == HOLDS);
    }
    gm_buffer_free(&text);
    gm_azul_board_free(&board);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_certifier_reports_any_failed_allocation, 0, 3);
    tcase_add_test(tests, so_does_the_checker);
}
