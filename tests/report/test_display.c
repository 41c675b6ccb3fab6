#include "support/expect.h"

#include "os/display.h"

#include <stdlib.h>

static void expect_text(GmBuffer *text, const char *expected)
{
    ck_assert_str_eq(gm_buffer_text(text), expected);
    gm_buffer_free(text);
}

START_TEST(digits_are_grouped)
{
    static const struct {
        int64_t count;
        const char *text;
    } cases[] = {{0, "0"},       {999, "999"},          {1000, "1,000"},
                 {-100, "-100"}, {-100000, "-100,000"}, {INT64_MIN, "-9,223,372,036,854,775,808"}};
    GmBuffer text = {0};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        display_count(&text, cases[i].count);
        expect_text(&text, cases[i].text);
    }
}
END_TEST

START_TEST(points_and_times_are_rounded)
{
    static const struct {
        void (*show)(GmBuffer *, double);
        double value;
        const char *text;
    } cases[] = {
        {display_points, 99.999, "99.99"}, {display_points, 0.29, "0.29"},
        {display_duration, 59.6, "1m00s"}, {display_duration, 3600, "1h00m"},
        {display_seconds, 0.5, "0.50 s"},  {display_seconds, 9000, "2.5 h"},
    };
    GmBuffer text = {0};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        cases[i].show(&text, cases[i].value);
        expect_text(&text, cases[i].text);
    }
}
END_TEST

START_TEST(width_counts_columns)
{
    ck_assert_uint_eq(display_width("e\u0301\u00e9"), 2);
    ck_assert_uint_eq(display_width("\u7881\U0001f600"), 4);
    ck_assert_uint_eq(display_width("\u0e01\u0e34"), 1); // Thai, with a vowel above
    ck_assert_uint_eq(display_fit("a\u7881b", 2), 1);
    ck_assert_uint_eq(display_fit("a\u7881b", 3), 4);

    GmBuffer text = {0};
    display_shortened(&text, "\u7881\u7881\u7881\u7881_10", 9);
    expect_text(&text, "\u7881..._10");
    display_shortened(&text, "board", 5);
    expect_text(&text, "board");
}
END_TEST

START_TEST(text_cannot_steer_a_terminal)
{
    GmBuffer text = {0};
    display_text(&text, "\033[A\x7f\xc2\x9b\xe2\x80\xa8\xff\u00e9\xe7\xa2");
    expect_text(&text, "\\x1b[A\\x7f\\x9b\\u2028\\xff\u00e9\\xe7\\xa2");
}
END_TEST

static const char *const words[] = {
    "outputs/azul", "", "a b", "it's", "$HOME`id`\"", "*", "~", "a\nb\033\xff", "\u7881", "{a,b}",
};

START_TEST(the_shell_reads_a_word_back)
{
    GmBuffer command = {0};
    gm_buffer_puts(&command, "printf '[%s]' ");
    display_word(&command, words[_i]);
    ck_assert_ptr_null(strpbrk(command.data, "\n\033\xff"));
    setenv("COMMAND", command.data, 1);
    FILE *shell = popen("bash -c \"$COMMAND\"", "r");
    char echo[64] = "";
    ck_assert_uint_gt(fread(echo, 1, sizeof echo - 1, shell), 0);
    ck_assert_int_eq(pclose(shell), 0);

    gm_buffer_clear(&command);
    gm_buffer_printf(&command, "[%s]", words[_i]);
    expect_text(&command, echo);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, digits_are_grouped);
    tcase_add_test(tests, points_and_times_are_rounded);
    tcase_add_test(tests, width_counts_columns);
    tcase_add_test(tests, text_cannot_steer_a_terminal);
    tcase_add_loop_test(tests, the_shell_reads_a_word_back, 0, COUNT_OF(words));
}
