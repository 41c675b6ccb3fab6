#include "helpers.h"
#include "os/options.h"

static const Option EXTRACT = {"extract", "K", "", option_number, .most = 9};
static const Syntax SYNTAX = {~OPTION(WATCH), .own = {&EXTRACT}};

static Options options;
static GmError error;

static GmStatus parse(const char *line)
{
    static Path copy;
    static char *words[32];
    size_t count = 0;
    copy = path_of("%s", line);
    for (char *rest = copy.text; rest;)
        words[count++] = strsep(&rest, " ");
    return options_parse(words, count, &SYNTAX, &options, &error);
}

START_TEST(options_and_operands_mix)
{
    setenv("POSIXLY_CORRECT", "1", true);
    expect_ok(parse("a --start-from x -j4 - --start-from=y -o - --inputs=--odd -q b --extract 0 "
                    "--start-from z -- --seed c"),
              &error);
    const char *const operands[] = {"a", "-", "b", "--seed", "c"};
    ck_assert_uint_eq(options.operand_count, 5);
    for (size_t i = 0; i < 5; i++)
        ck_assert_str_eq(options.operands[i], operands[i]);
    ck_assert_uint_eq(options.start_from_count, 3);
    for (size_t i = 0; i < 3; i++)
        ck_assert_str_eq(options.start_from[i], path_of("%c", "xyz"[i]).text);
    ck_assert(options.jobs == 4 && options.seed == 1);
    ck_assert_str_eq(options.output, "-");
    ck_assert_str_eq(options.inputs, "--odd");
    ck_assert_uint_eq(options.given, OPTION(START_FROM) | OPTION(JOBS) | OPTION(OUTPUT) |
                                         OPTION(INPUTS) | OPTION(QUIET));
    ck_assert(options_own(&options, &EXTRACT).is_given);
}
END_TEST

static const ReaderCase MISUSES[] = {
    {"--job 4", "there is no option --job"},
    {"--s 4", "there is no option --s"},
    {"--qui=1", "there is no option --qui=1"},
    {"--job", "there is no option --job"},
    {"a -xq", "there is no option -xq"},
    {"-:", "there is no option -:"},
    {"--=1", "there is no option --=1"},
    {"-qh", "--quiet takes no value, not 'h'"},
    {"--fresh=1", "--fresh takes no value, not '1'"},
    {"--watch", "this command has no option --watch"},
    {"-j", "--jobs needs its N"},
    {"--outputs --fresh", "--outputs needs its DIR"},
    {"-o --", "--output needs its FILE"},
    {"--extract 10", "not '10'"},
    {"--jobs=", "not ''"},
    {"--seed -1", "not '-1'"},
    {"--start-from=", "--start-from takes a name"},
};

START_TEST(wrong_usage_is_named)
{
    expect_failure(parse(MISUSES[_i].input), &error, MISUSES[_i].expected);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_scratch, scratch_remove);
    tcase_add_test(tests, options_and_operands_mix);
    tcase_add_loop_test(tests, wrong_usage_is_named, 0, COUNT_OF(MISUSES));
}
