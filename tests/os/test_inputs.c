// Which files are inputs, and their names, with a puzzle whose inputs start with '+'.
// tests/end_to_end/test_layouts.py has the real puzzles in the layouts of real contests.
#include "helpers.h"
#include "os/tree.h"
#include "run/inputs.h"

static InputFiles found;
static GmError error;
static const char *const OWN_FILES[] = {"best.txt", NULL};

// Makes the files of a list with spaces. One that is marked with '+' holds an input.
static void make(const char *list)
{
    Path copy = path_of("%s", list);
    for (char *rest = copy.text; rest;) {
        const char *word = strsep(&rest, " ");
        scratch_write(word + (*word == '+'), word);
    }
}

static void shell(const char *command)
{
    ck_assert_int_eq(system(command), 0);
}

static bool begins_with_plus(FILE *stream)
{
    return fgetc(stream) == '+';
}

static bool names_stage(const char *name)
{
    return strcmp(name, "toy") == 0 || strcmp(name, "other") == 0;
}

static bool is_best(const void *context, const char *path)
{
    return strcmp(path, context) == 0;
}

static GmStatus find(const char *inputs, bool alone)
{
    input_files_free(&found);
    const InputQuery query = {inputs,
                              "d",
                              "toy",
                              alone,
                              begins_with_plus,
                              names_stage,
                              OWN_FILES,
                              is_best,
                              .context = "d/toy/best.txt"};
    return input_files_find(&query, &found, &error);
}

static GmStatus gather(const char *path)
{
    input_files_free(&found);
    return input_files_gather(path, OWN_FILES, &found, &error);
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

static const ReaderCase TREES[] = {
    // Which files.
    {"+10 +2 +1 1.a 2.ans 10.out generator.py 3.txt +odd.dat", "1 2 10 odd.dat"},
    {"toy.in.10 toy.in.9a.gz toy.out.9 A.IN.GZ answer.in", "A answer toy.in.9a toy.in.10"},
    {"+a +a~ +a.in~ +a.in.BAK +a.orig +#a.in# +a.out +a.ans.gz a.a +.a.in +.git/1 +README", "a"},
    {"+a +a.in.bak2 +a.in.bak-20240101 +a.in_old +a.swp +a.in.tmp +a_old readme.in",
     "a a_old readme"},
    {"+toy/1 +other/2 3.in +more/4", "1"},
    {"+x/Toy/1 +x/other/2 +x/more/3 +x/other/toy/4", "1 4"},
    {"+1 +old/toy/2 other/3.in", "1 2"},
    {"+1 run/state/status.json +run/retired/toy/2 +run/toy/best.txt +run/toy/3 +best.txt",
     "1 3 best"},
    {"summary.json report.html +pictures/1 +toy/best.txt +toy/certificates/2 +toy/3", "3"},
    {"+pictures/1 +state/2 +toy.txt", "1 2 toy"},
    // Their names.
    {"sample/1.in secret/1.in secret/2.in", "2 sample_1 secret_1"},
    {"1.in more/1.in", "1 more_1"},
    {"a/x/1.in b/x/1.in c/y/1.in", "a_x_1 b_x_1 y_1"},
    {"a/1.in b/1.in c/a_1.in", "a_1 a_1.in b_1"},
    {"a.in +a.txt a.in.gz +a b/a.in", "a.in a.in.gz a.txt a_ b_a"},
    {"+a.txt +a b.in +b.gz 01.in +01/input.txt", "01 01_input.txt a a_ b b.gz"},
    {"T01/TOY.IN +T02/TOY.txt +T03/TOY.INP +T04/TOY.INP", "T01 T02 T03 T04"},
    {"+01/input.txt 01/output.txt 01/extra.in +02/in +x/input.txt", "01 02 extra input"},
    {"a/01/t.in b/01/t.in", "a_01 b_01"},
    {"g1/a.in g1/b.in g2/a.in g2/b.in", "g1_a g1_b g2_a g2_b"},
    {"g1/1.in g2/1.in", "g1_1 g2_1"},
};

START_TEST(a_folder_and_its_zips_give_the_same_inputs)
{
    make(TREES[_i].input);
    shell("mkdir -p .top/t && find . -mindepth 1 -maxdepth 1 ! -name .top -exec mv {} .top/t ';' &&"
          "mv .top top && zip -qr nested.zip top && cd top/t && zip -qr ../../flat.zip .");
    const char *const places[] = {"top/t", "top/", "flat.zip", "nested.zip"};
    for (int i = 0; i < COUNT_OF(places); i++)
        expect_names(find(places[i], true), TREES[_i].expected);
    for (size_t i = 0; i < found.count; i++)
        ck_assert_ptr_eq(input_files_named(&found, found.files[i].name), &found.files[i]);
}
END_TEST

START_TEST(one_folder_may_take_the_outputs_too)
{
    make("d/1.in +d/toy/1.out +d/toy/submission.zip +d/summary.json +d/retired/toy/2");
    expect_names(find("d", true), "1");
    ck_assert_str_eq(found.place.text, "d");
    expect_names(find(".", true), "1");
    make("+d/toy/07 +d/toy/best.txt");
    expect_names(find("d", false), "07");
    expect_failure(file_check_writable("d/toy/07", &error), &error, "is the input");
    expect_ok(file_check_writable("d/toy/best.txt", &error), &error);
}
END_TEST

START_TEST(an_empty_search_says_what_it_saw)
{
    expect_names(find("d", true), "");
    ck_assert_str_eq(found.place.text, "d/toy");
    ck_assert_str_eq(found.seen, "it does not exist");
    make("d/other/1.in d/a.dat");
    expect_names(find("d", true), "");
    ck_assert_str_eq(found.seen, "it does not exist, and the folder above holds 2 other files: "
                                 "a.dat, other/1.in");
    make("d/toy/a.c d/toy/b.c d/toy/c.c d/toy/d.c +d/stray");
    expect_names(find("d", false), "");
    ck_assert_str_eq(found.seen, "it holds 4 other files: a.c, b.c, c.c, ...; d/stray lies in no "
                                 "stage's folder, so name its stage, and no other");
}
END_TEST

START_TEST(an_archive_is_read_in_place)
{
    // The last four are in Shift-JIS, where 0x95 0x5c is one character, and in CP437.
    const char *const names[] = {
        "t\\in\\1.in",        "./t/2.in",       "t/2.in",      "../3.in",
        "__MACOSX/t/4.in",    "t/._5.in",       "..",          "t/\x95\\.in",
        "\x95\\\\\x94\\6.in", "\x82\xa0\\7.in", "caf\x82/8.in"};
    write_zip("t.zip", names, COUNT_OF(names));
    expect_failure(find("t.zip", false), &error, "name that stage");
    expect_names(find("t.zip", true), "1 3 7 8 t_2.in \x94\\6 \x95\\");
    ck_assert_str_eq(found.files[0].path, "t.zip/t/in/1.in");
    FILE *stream;
    const GmBuffer content = view_of(names[0]);
    expect_ok(input_open(&found.files[0], &stream, &error), &error);
    ck_assert(file_stream_holds(stream, &content));
    fclose(stream);
    expect_failure(input_open(&found.files[4], &stream, &error), &error, "would both be called");
    expect_failure(file_check_writable("t.zip", &error), &error, "is the input");
    make("text");
    expect_failure(find("text", true), &error, "text: neither a folder nor a zip");
}
END_TEST

START_TEST(links_are_followed_but_never_in_a_circle)
{
    make("+t/real/1 +away/2 +beside");
    shell("cd t && ln -s real again && ln -s .. up && ln -s . real/self && ln -s ../away far &&"
          "ln -s ../t ../away/back && ln -s real/1 3 && ln -s 4 4 && ln -s gone 5.in && mkfifo 6");
    expect_names(find("t", true), "1 2 3 5");
    ck_assert_str_eq(found.files[0].path, "t/real/1");
}
END_TEST

START_TEST(the_depth_has_a_limit)
{
    Path path = path_of("1.in");
    for (int depth = 0; depth < TREE_MOST_DEPTH; depth++)
        path = path_of("f/%s", path.text);
    make(path_of("t/%s", path.text).text);
    expect_names(find("t", true), "1");
    expect_failure(find(".", true), &error, ".: its folders are nested past the limit of 32");
    shell("zip -qr deep.zip t && cd t && zip -qr ../fits.zip f");
    expect_names(find("fits.zip", true), "1");
    expect_failure(find("deep.zip", true), &error, "deep.zip: its folders are nested past");
}
END_TEST

START_TEST(gathering_takes_any_name_but_only_the_answers_of_a_run)
{
    make("t/10.x t/9.x t/deep/9.x t/README t/.hidden t/run/summary.json t/run/state/status.json "
         "t/run/toy/a.out t/run/toy/best.txt t/run/toy/solution.txt t/run/toy/submission.zip "
         "t/run/retired/b.out t/run/mine/c");
    shell("cd t && ln -s .. deep/circle && zip -qry ../packed.zip . && mv ../packed.zip ../packed");
    const char *all = "9.x 10.x 9.x a.out best";
    expect_names(gather("t"), all);
    expect_names(gather("packed"), all);
    expect_names(gather("t/run/toy"), "a.out best");
    expect_names(gather("t/run/mine"), "c");
    expect_names(gather("t/README"), "README");
    expect_failure(gather("nope"), &error, "nope: cannot open");
}
END_TEST

static const struct {
    const char *inputs;
    const char *pattern;
    const char *expected; // the names, or a part of the refusal
} PATTERNS[] = {
    {"01_a2.in toy.in.7", NULL, "01_a2.out toy.in.7.out"},
    {"01_a2.in toy.in.7", "output_{number}.txt", "output_01.txt output_7.txt"},
    {"01_a2.in toy.in.7", "{number}%s{name}", "01%s01_a2 7%stoy.in.7"},
    {"0.in 00010.in 1234.in", "{number:03}", "010 000 1234"},
    {"7.in", "{number:012}_{number}", "000000000007_7"},
    {"v4_case1.in v4_case2.in", "{number}", "1 2"},
    {"v4_case1.in v4_case2.in v5_case3.in x4.in", "{number:02}", "01 02 03 04"},
    {"v4.0_1_of_9.in v4.0_2_of_9.in", "{number}", "1 2"},
    {"v4_case1.in v4_case2.in", "{number}{name}", "4v4_case1 4v4_case2"},
    {"g1_1.in g1_2.in g2_1.in", "{number}", "./g1_1.in and ./g1_2.in the same name, 1"},
    {"01_10x10.in 02_20x20.in 01_sample5.in", "{number}", "the same name, 01"},
    {"case1_n10.in case2_n20.in case2b_n30.in", "{number}", "the same name, 2"},
    {"01.in 02.in 02_v7.in", "{number}", "the same name, 02"},
    {"v4_case1.in v4_extra2.in", "{number}", "1 2"},
    {"01.in 1.in", "{number:03}", "the same name, 001"},
    {"1.in last.in", "{number}", "last.in has no number"},
    {"1.in 2.in", "same.txt", "./1.in and ./2.in the same name, same.txt"},
    {"1.in", "out/{name}", "is a path"},
    {"1.in", "..", "is a path"},
    {"1.in", "{Name}", "unknown field"},
    {"1.in", "{name", "unknown field"},
    {"1.in", "{number:3}", "unknown field"},
    {"1.in", "{number:0}", "unknown field"},
    {"1.in", "{number:0100}", "unknown field"},
};

START_TEST(answers_are_named_by_a_pattern)
{
    make(PATTERNS[_i].inputs);
    expect_ok(find(".", true), &error);
    char **names;
    const GmStatus status = answer_names_make(PATTERNS[_i].pattern, &found, &names, &error);
    Path all = {""};
    for (char **name = names; name && *name; name++)
        all = path_of("%s %s", all.text, *name);
    if (status == GM_OK)
        ck_assert_str_eq(all.text + 1, PATTERNS[_i].expected);
    else
        expect_failure(status, &error, PATTERNS[_i].expected);
    answer_names_free(names);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_scratch, scratch_remove);
    tcase_add_loop_test(tests, a_folder_and_its_zips_give_the_same_inputs, 0, COUNT_OF(TREES));
    tcase_add_test(tests, one_folder_may_take_the_outputs_too);
    tcase_add_test(tests, an_empty_search_says_what_it_saw);
    tcase_add_test(tests, an_archive_is_read_in_place);
    tcase_add_test(tests, links_are_followed_but_never_in_a_circle);
    tcase_add_test(tests, the_depth_has_a_limit);
    tcase_add_test(tests, gathering_takes_any_name_but_only_the_answers_of_a_run);
    tcase_add_loop_test(tests, answers_are_named_by_a_pattern, 0, COUNT_OF(PATTERNS));
}
