#include "helpers.h"

static GmError error;

static Archive *open_zip(const char *path)
{
    Archive *archive;
    expect_ok(archive_open(path, &archive, &error), &error);
    return archive;
}

static GmStatus check(const Archive *archive, const char *name, const char *text)
{
    const GmBuffer content = view_of(text);
    return archive_check(archive, name, &content, &error);
}

// Python's zipfile shares nothing with minizip.
static void python(const char *code)
{
    ck_assert_int_eq(system(path_of("python3 -c 'from zipfile import *\n%s'", code).text), 0);
}

START_TEST(names_of_any_encoding_leave_the_archive_readable)
{
    const char *const names[] = {"caf\xe9.out", "caf\xc3\xa9.out", "plain"};
    write_zip("a.zip", names, 3);
    python("z = ZipFile(\"a.zip\")\n"
           "assert not z.testzip() and z.namelist()[1:] == [\"caf\\xe9.out\", \"plain\"]");
    Archive *archive = open_zip("a.zip");
    for (size_t i = 0; i < 3; i++)
        expect_ok(check(archive, names[i], names[i]), &error);
    expect_failure(check(archive, "plain", "plai"), &error, "a.zip: its plain differs");
    expect_failure(check(archive, "plain", "plain!"), &error, "a.zip: its plain differs");
    expect_failure(check(archive, "Plain", "plain"), &error, "a.zip: has no Plain");
    archive_close(archive);
}
END_TEST

static const size_t LARGE_COUNTS[] = {65535, 65540};

START_TEST(the_count_of_entries_may_pass_16_bits)
{
    const size_t count = LARGE_COUNTS[_i];
    static char names[1 << 17][24];
    static ArchiveEntry entries[1 << 17];
    const GmBuffer content = view_of("x");
    archive_compress(&entries[0], &content);
    for (size_t i = 0; i < count; i++) {
        snprintf(names[i], sizeof names[i], "%zu", i);
        entries[i] = entries[0];
        entries[i].name = names[i];
    }
    GmBuffer zip = {0};
    archive_pack(entries, count, &zip);
    expect_ok(file_replace("a.zip", &zip, FILE_DISPOSABLE, &error), &error);
    gm_buffer_free(&zip);
    gm_buffer_free(&entries[0].packed);

    python(path_of("import zipfile\n"
                   "assert zipfile._EndRecData(open(\"a.zip\", \"rb\"))[4] == %zu",
                   count)
               .text);
    Archive *archive = open_zip("a.zip");
    ck_assert_uint_eq(archive_count(archive), count);
    expect_ok(check(archive, names[count - 1], "x"), &error);
    archive_close(archive);
}
END_TEST

START_TEST(damage_and_other_methods_are_named)
{
    python("with ZipFile(\"a.zip\", \"w\") as z:\n"
           "  z.writestr(\"folder/\", \"\"); z.writestr(\"empty\", \"\")\n"
           "  z.writestr(\"bad\", \"intact\"); z.writestr(\"odd\", \"x\", ZIP_BZIP2)\n"
           "data = open(\"a.zip\", \"rb\").read()\n"
           "open(\"a.zip\", \"wb\").write(data.replace(b\"intact\", b\"broken\"))\n"
           "open(\"cut.zip\", \"wb\").write(data[:-30]); ZipFile(\"none.zip\", \"w\").close()");
    Archive *archive = open_zip("a.zip");
    ck_assert_uint_eq(archive_count(archive), 3);
    expect_ok(check(archive, "empty", ""), &error);
    expect_failure(check(archive, "bad", "broken"), &error, "a.zip/bad: cannot read: its data");
    expect_failure(check(archive, "odd", "x"), &error, "another method than deflate");
    write_zip("a.zip", (const char *[]){"another"}, 1);
    expect_failure(check(archive, "bad", "intact"), &error, "has changed");
    archive_close(archive);

    expect_failure(archive_open("cut.zip", &archive, &error), &error, "cut short");
    expect_failure(archive_open("nope.zip", &archive, &error), &error, "No such file");
    archive = open_zip("none.zip");
    ck_assert_uint_eq(archive_count(archive), 0);
    archive_close(archive);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_scratch, scratch_remove);
    tcase_add_test(tests, names_of_any_encoding_leave_the_archive_readable);
    tcase_add_loop_test(tests, the_count_of_entries_may_pass_16_bits, 0, COUNT_OF(LARGE_COUNTS));
    tcase_add_test(tests, damage_and_other_methods_are_named);
}
