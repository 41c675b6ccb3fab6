#include "support/suite.h"

#include <gridmill/buffer.h>

#include <stdint.h>

START_TEST(text_grows_and_stays_terminated)
{
    GmBuffer buffer = {0};
    ck_assert_str_eq(gm_buffer_text(&buffer), "");
    for (int i = 0; i < 1000; i++)
        gm_buffer_printf(&buffer, "%03d", i);
    gm_buffer_puts(&buffer, "end");
    ck_assert_uint_eq(buffer.size, 3003);
    ck_assert_str_eq(gm_buffer_text(&buffer) + 2994, "998999end");
    gm_buffer_free(&buffer);
}
END_TEST

START_TEST(a_failure_sticks)
{
    GmBuffer buffer = {0};
    GmError error;
    gm_buffer_puts(&buffer, "kept");
    ck_assert_ptr_null(gm_buffer_reserve(&buffer, SIZE_MAX));
    gm_buffer_puts(&buffer, "dropped");
    ck_assert_str_eq(gm_buffer_text(&buffer), "kept");
    ck_assert_int_eq(gm_buffer_status(&buffer, &error), GM_NO_MEMORY);
    gm_buffer_free(&buffer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, text_grows_and_stays_terminated);
    tcase_add_test(tests, a_failure_sticks);
}
