#include "helpers.h"
#include "os/json.h"

#include <errno.h>
#include <glob.h>
#include <setjmp.h>
#include <sys/stat.h>

static GmError error;

// What rename() does in place of its work.
static enum { WORKS, KILLED, BUSY, CROSSES_MOUNTS } renaming;
static jmp_buf after_kill;

int __real_rename(const char *from, const char *to);
int __wrap_rename(const char *from, const char *to);

int __wrap_rename(const char *from, const char *to)
{
    if (renaming == KILLED)
        longjmp(after_kill, 1);
    const bool crosses = !file_is_same(path_folder(from).text, path_folder(to).text);
    if (renaming == WORKS || (renaming == CROSSES_MOUNTS && !crosses))
        return __real_rename(from, to);
    errno = renaming == BUSY ? EBUSY : EXDEV;
    return -1;
}

static GmStatus replace(const char *path, const char *text)
{
    const GmBuffer content = view_of(text);
    return file_replace(path, &content, FILE_DISPOSABLE, &error);
}

static void expect_content(const char *path, const char *text)
{
    GmBuffer content = {0};
    expect_ok(file_read(path, &content, &error), &error);
    ck_assert_str_eq(gm_buffer_text(&content), text);
    gm_buffer_free(&content);
}

static void make_link(const char *path, const char *target)
{
    expect_ok(folder_make_for(path, &error), &error);
    ck_assert_int_eq(symlink(target, path), 0);
}

static size_t count_of(const char *pattern)
{
    glob_t matches;
    const size_t count = glob(pattern, 0, NULL, &matches) == 0 ? matches.gl_pathc : 0;
    globfree(&matches);
    return count;
}

START_TEST(replacing_writes_through_links)
{
    make_link("out/answer", "../kept/first");
    make_link("kept/first", "real");
    expect_ok(replace("out/answer", "dangling"), &error);
    expect_content("kept/real", "dangling");
    expect_ok(replace("out/answer", "present"), &error);
    expect_content("kept/real", "present");
    ck_assert(file_is_within("out/answer", "kept") && !file_is_within("out/answer", "out"));

    make_link("circle", "circle");
    expect_failure(replace("circle", "x"), &error, "circle: cannot write: Too many levels");
}
END_TEST

static void replace_and_die(const char *path)
{
    renaming = KILLED;
    if (setjmp(after_kill) == 0)
        replace(path, "new");
}

START_TEST(sweeping_follows_links_and_spares_the_drafts_of_others)
{
    scratch_write("kept/real", "old");
    make_link("out/linked", "../kept/real");
    replace_and_die("out/linked");
    replace_and_die("out/plain");
    replace_and_die("kept/theirs");
    ck_assert_uint_eq(count_of("kept/.grid*"), 2);
    ck_assert_uint_eq(count_of("out/.grid*"), 1);
    folder_sweep("out");
    ck_assert_uint_eq(count_of("*/.grid*"), 1);
    ck_assert_uint_eq(count_of("kept/.grid*.draft"), 1);
    expect_content("kept/real", "old");
}
END_TEST

START_TEST(nothing_waits_on_a_pipe)
{
    ck_assert_int_eq(mkfifo("fifo", 0666), 0);
    scratch_write("file", "x");
    GmBuffer empty = {0};
    FILE *stream;
    const char *cause = "it is a pipe, not a regular file";
    expect_failure(file_open("fifo", &stream, &error), &error, cause);
    expect_failure(file_read("fifo", &empty, &error), &error, cause);
    expect_failure(file_check_writable("fifo", &error), &error, cause);
    expect_failure(replace("fifo", ""), &error, cause);
    expect_failure(file_append("fifo", &empty, &error), &error, cause);
    expect_failure(file_move("file", "fifo", &error), &error, cause);
    ck_assert(!file_holds("fifo", &empty));
    ck_assert_ptr_null(json_restore("fifo"));
    expect_failure(replace(".", "x"), &error, "it is a folder");
}
END_TEST

START_TEST(a_mount_point_is_written_in_place)
{
    scratch_write("out/mounted", "a long old text");
    ck_assert_int_eq(link("out/mounted", "source"), 0);
    renaming = BUSY;
    expect_ok(replace("out/mounted", "new"), &error);
    expect_content("source", "new");
    ck_assert_uint_eq(count_of("out/.grid*"), 0);
}
END_TEST

START_TEST(moving_crosses_mounts_and_keeps_what_links_lead_to)
{
    scratch_write("real", "linked");
    make_link("out/link", "../real");
    expect_ok(file_move("out/link", "retired/deep/link", &error), &error);
    expect_content("retired/deep/link", "linked");
    expect_content("real", "linked");

    scratch_write("out/answer", "text");
    renaming = CROSSES_MOUNTS;
    expect_ok(file_move("out/answer", "retired/answer", &error), &error);
    expect_content("retired/answer", "text");
    ck_assert_uint_eq(count_of("out/*"), 0);
    expect_failure(file_move("out/answer", "retired/x", &error), &error, "out/answer: cannot");
}
END_TEST

static const char *const WAYS_TO_THE_INPUT[] = {"in/board", "./in/../in/board", "soft", "hard",
                                                "alias/board"};

START_TEST(a_protected_file_is_refused_by_every_path)
{
    scratch_write("in/board", "mine");
    scratch_write("other", "theirs");
    make_link("soft", "in/board");
    make_link("alias", "in");
    ck_assert_int_eq(link("in/board", "hard"), 0);
    file_protect("in/board");

    const char *path = WAYS_TO_THE_INPUT[_i];
    const GmBuffer text = view_of("x");
    const char *cause = "it is the input in/board";
    expect_failure(file_check_writable(path, &error), &error, cause);
    expect_failure(replace(path, "x"), &error, cause);
    expect_failure(file_write_named(path, &text, &error), &error, cause);
    expect_failure(file_append(path, &text, &error), &error, cause);
    expect_failure(file_copy("other", path, &error), &error, cause);
    expect_failure(file_move("other", path, &error), &error, cause);
    expect_failure(file_move(path, "away", &error), &error, cause);
    file_remove(path);
    expect_content(path, "mine");
    expect_ok(file_copy(path, "copy", &error), &error);
    file_remove("other");
    ck_assert(!file_exists("other"));
}
END_TEST

START_TEST(protection_does_not_pass_to_the_next_user_of_an_inode)
{
    scratch_write("input", "x");
    file_protect("input");
    ck_assert_int_eq(rename("input", "ours"), 0);
    expect_ok(replace("ours", "y"), &error);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_scratch, scratch_remove);
    tcase_add_test(tests, replacing_writes_through_links);
    tcase_add_test(tests, sweeping_follows_links_and_spares_the_drafts_of_others);
    tcase_add_test(tests, nothing_waits_on_a_pipe);
    tcase_add_test(tests, a_mount_point_is_written_in_place);
    tcase_add_test(tests, moving_crosses_mounts_and_keeps_what_links_lead_to);
    tcase_add_loop_test(tests, a_protected_file_is_refused_by_every_path, 0,
                        COUNT_OF(WAYS_TO_THE_INPUT));
    tcase_add_test(tests, protection_does_not_pass_to_the_next_user_of_an_inode);
}
