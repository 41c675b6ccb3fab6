// What the tests of the system layer share. They work inside their scratch folder.
#ifndef TESTS_OS_HELPERS_H
#define TESTS_OS_HELPERS_H

#include "os/archive.h"
#include "support/expect.h"
#include "support/scratch.h"

#include <stdlib.h>
#include <unistd.h>

static inline void enter_scratch(void)
{
    scratch_make();
    ck_assert_int_eq(chdir(scratch_path("").text), 0);
}

// A view of a string, which must not be freed.
static inline GmBuffer view_of(const char *text)
{
    return (GmBuffer){.data = (char *)text, .size = strlen(text)};
}

static inline void expect_ok(GmStatus status, const GmError *error)
{
    ck_assert_msg(status == GM_OK, "%s", error->message);
}

static inline void expect_failure(GmStatus status, const GmError *error, const char *part)
{
    ck_assert_msg(status != GM_OK, "no failure, though \"%s\" was due", part);
    ck_assert_msg(strstr(error->message, part), "\"%s\" lacks \"%s\"", error->message, part);
}

// Writes an archive in which each member holds its own name.
static inline void write_zip(const char *path, const char *const *names, size_t count)
{
    ArchiveEntry *entries = calloc(count + 1, sizeof *entries);
    ck_assert_ptr_nonnull(entries);
    for (size_t i = 0; i < count; i++) {
        const GmBuffer content = view_of(names[i]);
        entries[i].name = names[i];
        archive_compress(&entries[i], &content);
    }
    GmBuffer zip = {0};
    GmError error;
    archive_pack(entries, count, &zip);
    expect_ok(file_replace(path, &zip, FILE_DISPOSABLE, &error), &error);
    gm_buffer_free(&zip);
    for (size_t i = 0; i < count; i++)
        gm_buffer_free(&entries[i].packed);
    free(entries);
}

#endif
