#include "helpers.h"
#include "run/answer_names.h"
#include "run/gather.h"
#include "run/inputs.h"

static InputFiles found;
static GmError error;

// Makes the files of a list with spaces: on disk, or in an archive if that is named.
static void make(const char *zip, const char *list)
{
    Path copy = path_of("%s", list);
    const char *names[64];
    size_t count = 0;
    for (char *rest = copy.text; rest;)
        names[count++] = strsep(&rest, " ");
    if (zip)
        write_zip(zip, names, count);
    for (size_t i = 0; !zip && i < count; i++)
        scratch_write(names[i], names[i]);
}

static bool is_best(const void *context, const char *path)
{
    return strcmp(path_name(path), context) == 0;
}

static GmStatus find(const char *inputs, bool alone)
{
    input_files_free(&found);
    const InputQuery query = {inputs, "d", "toy", alone, is_best, "best.txt"};
    return input_files_find(&query, &found, &error);
}

static GmStatus gather(const char *path)
{
    input_files_free(&found);
    return input_files_gather(path, &found, &error);
}

static void expect_names(GmStatus status, const char *expected)
{
    expect_ok(status, &error);
    GmBuffer names = {0};
    for (size_t i = 0; i < found.count; i++)
        gm_buffer_printf(&names, "%s%s", i > 0 ? " " : "", found.files[i].name);
    ck_assert_str_eq(gm_buffer_text(&names), expected);
    gm_buffer_free(&names);
}

static const ReaderCase CONTESTS[] = {
    {"10 2 1 1.a 2.ans 10.out generator.py Makefile SHA256SUMS 1~ core.12", "1 2 10"},
    {"toy.in.10 toy.in.9.gz toy.out.9 toy.ok.10 toy.tar.1", "toy.in.9 toy.in.10"},
    {"input_01.txt output_01.txt 01.ans.txt README.txt LICENSE.txt .a.in", "input_01"},
    {"A.IN.GZ without_walls.txt answer.in test.3 test4 output4",
     "A answer test.3 test4 without_walls"},
};

START_TEST(boards_are_told_from_what_lies_beside_them)
{
    make(NULL, CONTESTS[_i].input);
    expect_names(find(".", true), CONTESTS[_i].expected);
    make(".zip", CONTESTS[_i].input);
    expect_names(find(".zip", true), CONTESTS[_i].expected);
    for (size_t i = 0; i < found.count; i++)
        ck_assert(input_files_named(&found, found.files[i].name));
    expect_names(find(".", false), "");
}
END_TEST

START_TEST(a_stage_folder_keeps_its_texts_but_not_our_outputs)
{
    make(NULL, "d/toy/answer.txt d/toy/notes.txt d/toy/in_1.txt d/toy/out_1.txt d/toy/sol_2.txt "
               "d/toy/best.txt d/toy/in_1.out d/toy/07 d/flat.in");
    expect_names(find("d", true), "07 answer in_1 notes sol_2");
    expect_failure(file_check_writable("d/toy/07", &error), &error, "is the input");
    expect_ok(file_check_writable("d/toy/best.txt", &error), &error);
}
END_TEST

START_TEST(a_flat_folder_may_take_the_outputs_too)
{
    make(NULL, "d/1.in d/toy/1.out d/toy/submission.zip d/summary.json d/state/status.json");
    expect_names(find("d", true), "1");
    ck_assert_str_eq(found.place.text, "d");
}
END_TEST

START_TEST(an_empty_search_says_what_it_saw)
{
    expect_names(find("d", true), "");
    ck_assert_str_eq(found.place.text, "d/toy");
    ck_assert_str_eq(found.seen, "it does not exist");
    make(NULL, "d/tests/1.in d/a.dat");
    expect_names(find("d", true), "");
    ck_assert_str_eq(found.seen,
                     "it does not exist, and the folder above holds 2 other files: tests/, a.dat");
    make(NULL, "d/toy/a.c d/toy/b.c d/toy/c.c d/toy/d.c");
    expect_names(find("d", false), "");
    ck_assert_str_eq(found.seen, "it holds 4 other files: a.c, b.c, c.c, ...");
}
END_TEST

START_TEST(an_archive_is_read_in_place)
{
    make("t.zip", "./t/in/2.txt t\\in\\1.txt t/out/1.txt __MACOSX/t/3.in t/._4.in .git/5 t/x/2.in");
    expect_failure(find("t.zip", false), &error, "name that stage");
    expect_names(find("t.zip", true), "1 2");
    ck_assert_str_eq(found.files[0].path, "t.zip/t/in/1.txt");
    ck_assert_str_eq(found.files[1].rival, "t.zip/t/x/2.in");
    FILE *stream;
    const GmBuffer content = view_of("t\\in\\1.txt");
    expect_ok(input_open(&found.files[0], &stream, &error), &error);
    ck_assert(file_stream_holds(stream, &content));
    fclose(stream);
    expect_failure(file_check_writable("t.zip", &error), &error, "is the input");

    make("all.zip", "inputs/toy/1.in inputs/other/2.in");
    expect_names(find("all.zip", true), "1");
    make("each.zip", "t/01/input.txt t/01/output.txt t/02/in t/input.txt");
    expect_names(find("each.zip", true), "01 02 input");
    make(NULL, "text");
    expect_failure(find("text", true), &error, "text: neither a folder nor a zip");
}
END_TEST

START_TEST(gathering_takes_any_name_but_only_the_answers_of_a_run)
{
    make(NULL, "mine/10.x mine/9.x mine/deep/9.x mine/README mine/.hidden mine/run/summary.json "
               "mine/run/state/status.json mine/run/toy/a.out mine/run/toy/best.txt "
               "mine/run/toy/solution.txt mine/run/toy/submission.zip mine/run/retired/b.out");
    ck_assert_int_eq(symlink("..", "mine/deep/circle"), 0);
    expect_names(gather("mine"), "9.x 10.x 9.x a.out best");
    expect_names(gather("mine/run/toy"), "a.out best");
    expect_names(gather("mine/README"), "README");
    make("packed", "b/2.out a/2.out __MACOSX/a/._2.out");
    expect_names(gather("packed"), "2.out 2.out");
    expect_failure(gather("nope"), &error, "nope: cannot open");
}
END_TEST

static const ReaderCase PATTERNS[] = {
    {NULL, "01_a2.out toy.in.7.out"},
    {"output_{number}.txt", "output_01.txt output_7.txt"},
    {"{number}%s{name}", "01%s01_a2 7%stoy.in.7"},
    {"out/{name}", "is a path"},
    {"..", "is a path"},
    {"{Name}", "unknown field"},
    {"{name", "unknown field"},
    {"same.txt", "./01_a2.in and ./toy.in.7 the same name, same.txt"},
};

START_TEST(answers_are_named_by_a_pattern)
{
    make(NULL, "01_a2.in toy.in.7");
    expect_ok(find(".", true), &error);
    char **names;
    const GmStatus status = answer_names_make(PATTERNS[_i].input, &found, &names, &error);
    if (status == GM_OK)
        ck_assert_str_eq(path_of("%s %s", names[0], names[1]).text, PATTERNS[_i].expected);
    else
        expect_failure(status, &error, PATTERNS[_i].expected);
    answer_names_free(names);

    make(NULL, "last.in");
    expect_ok(find(".", true), &error);
    expect_failure(answer_names_make("{number}", &found, &names, &error), &error,
                   "last.in has no number");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_scratch, scratch_remove);
    tcase_add_loop_test(tests, boards_are_told_from_what_lies_beside_them, 0, COUNT_OF(CONTESTS));
    tcase_add_test(tests, a_stage_folder_keeps_its_texts_but_not_our_outputs);
    tcase_add_test(tests, a_flat_folder_may_take_the_outputs_too);
    tcase_add_test(tests, an_empty_search_says_what_it_saw);
    tcase_add_test(tests, an_archive_is_read_in_place);
    tcase_add_test(tests, gathering_takes_any_name_but_only_the_answers_of_a_run);
    tcase_add_loop_test(tests, answers_are_named_by_a_pattern, 0, COUNT_OF(PATTERNS));
}
