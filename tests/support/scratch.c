#include "support/scratch.h"

#include <check.h>
#include <ftw.h>
#include <stdlib.h>

enum { OPEN_FOLDERS = 16 };

static Path folder;

void scratch_make(void)
{
    const char *base = getenv("TMPDIR");
    folder = path_of("%s/gridmill-test-XXXXXX", base ? base : "/tmp");
    ck_assert_ptr_nonnull(mkdtemp(folder.text));
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

void scratch_remove(void)
{
    nftw(folder.text, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

Path scratch_path(const char *name)
{
    return path_of("%s/%s", folder.text, name);
}

void scratch_write(const char *name, const char *text)
{
    GmBuffer content = {0};
    GmError error;
    gm_buffer_puts(&content, text);
    ck_assert_int_eq(file_replace(scratch_path(name).text, &content, FILE_DISPOSABLE, &error),
                     GM_OK);
    gm_buffer_free(&content);
}
