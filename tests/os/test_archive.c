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

// Python's zipfile shares nothing with libzip.
static void python(const char *code)
{
    ck_assert_int_eq(system(path_of("python3 -c 'from zipfile import *\n%s'", code).text), 0);
}

START_TEST(names_of_any_encoding_leave_the_archive_readable)
{
    // The fourth is GBK that resembles UTF-8, and the fifth is what the first means in CP437.
    const char *const names[] = {"caf\xe9.out", "caf\xc3\xa9.out", "plain",
                                 "\xc0\xb4",    "caf\xce\x98.out", "\033\xc3\xa9"};
    write_zip("a.zip", names, COUNT_OF(names));
    python("z = ZipFile(\"a.zip\")\n"
           "assert not z.testzip() and z.namelist()[1:3] == [\"caf\\xe9.out\", \"plain\"]");
    ck_assert_int_eq(system("unzip -qqt a.zip"), 0);
    Archive *archive = open_zip("a.zip");
    for (int i = 0; i < COUNT_OF(names); i++)
        expect_ok(check(archive, names[i], names[i]), &error);
    expect_failure(check(archive, "plain", "plai"), &error, "a.zip: its plain differs");
    expect_failure(check(archive, "plain", "plain!"), &error, "a.zip: its plain differs");
    expect_failure(check(archive, "Plain", "plain"), &error, "a.zip: has no Plain");
    archive_close(archive);
}
END_TEST

START_TEST(the_bytes_are_the_same_in_every_time_zone)
{
    // The last zone skips the first hour of every year.
    const char *const zones[] = {"UTC0", "EAST-14", "WEST12", "WINTER3SUMMER,0/0,200"};
    for (int i = 0; i < COUNT_OF(zones); i++) {
        setenv("TZ", zones[i], true);
        write_zip(i == 0 ? "first.zip" : "a.zip", zones, 2);
        ck_assert(i == 0 || system("cmp first.zip a.zip") == 0);
    }
    python("info = ZipFile(\"a.zip\").infolist()[0]\n"
           "assert info.date_time[0] == 1980 and info.external_attr >> 16 == 0o100644");
}
END_TEST

START_TEST(zip64_is_read)
{
    scratch_write("small", "sixteen bytes...");
    ck_assert_int_eq(system("zip -q -fz a.zip small"), 0);
    Archive *archive = open_zip("a.zip");
    ck_assert_uint_eq(archive_size(archive, 0), 16);
    expect_ok(check(archive, "small", "sixteen bytes..."), &error);
    archive_close(archive);
}
END_TEST

START_TEST(a_link_reads_as_its_file_and_never_leaves_the_archive)
{
    scratch_write("t/g/file", "content");
    ck_assert_int_eq(system("cd t && ln -s g h && ln -s ../h/./file g/a && ln -s g/a b &&"
                            "ln -s loop loop && ln -s ../t/g/file up && ln -s $PWD/b whole &&"
                            "zip -qry ../a.zip ."),
                     0);
    Archive *archive = open_zip("a.zip");
    ck_assert_uint_eq(archive_count(archive), 7);
    const GmBuffer content = view_of("content");
    for (size_t i = 0; i < archive_count(archive); i++) {
        FILE *stream;
        const GmStatus status = archive_read(archive, i, &stream, &error);
        const bool is_file = i < 3; // b, g/a and g/file
        ck_assert(archive_leads_to_file(archive, i) == is_file);
        if (is_file)
            ck_assert(status == GM_OK && file_stream_holds(stream, &content) && !fclose(stream));
        else
            expect_failure(status, &error, "a link that leads to no file");
    }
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
           "  z.writestr(\"bad\", \"intact\"); z.writestr(\"odd\", \"x\")\n"
           "  z.getinfo(\"odd\").compress_type = 98\n"
           "data = open(\"a.zip\", \"rb\").read()\n"
           "open(\"a.zip\", \"wb\").write(data.replace(b\"intact\", b\"broken\"))\n"
           "open(\"cut.zip\", \"wb\").write(data[:-30]); ZipFile(\"none.zip\", \"w\").close()");
    Archive *archive = open_zip("a.zip");
    ck_assert_uint_eq(archive_count(archive), 3);
    expect_ok(check(archive, "empty", ""), &error);
    expect_failure(check(archive, "bad", "broken"), &error, "a.zip/bad: cannot read: its data");
    FILE *stream;
    expect_failure(archive_read(archive, 0, &stream, &error), &error, "bad: cannot read: its data");
    expect_failure(check(archive, "odd", "x"), &error, "a rare method");
    write_zip("a.zip", (const char *[]){"another"}, 1);
    expect_ok(check(archive, "empty", ""), &error);
    archive_close(archive);

    ck_assert_int_eq(system("zip -q -P word locked.zip cut.zip"), 0);
    archive = open_zip("locked.zip");
    expect_failure(check(archive, "cut.zip", ""), &error, "needs a password");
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
    tcase_add_test(tests, the_bytes_are_the_same_in_every_time_zone);
    tcase_add_test(tests, zip64_is_read);
    tcase_add_test(tests, a_link_reads_as_its_file_and_never_leaves_the_archive);
    tcase_add_loop_test(tests, the_count_of_entries_may_pass_16_bits, 0, COUNT_OF(LARGE_COUNTS));
    tcase_add_test(tests, damage_and_other_methods_are_named);
}
