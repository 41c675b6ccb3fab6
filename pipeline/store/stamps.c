#include "store/stamps.h"

#include "os/files.h"

#include <unistd.h>

static Path stamp_path(const char *outputs, const char *name)
{
    return path_of("%s/state/stamps/%s", outputs, key_text(key_of_text(name)).text);
}

// Another release may draw differently, so its version is part of the stamp.
static GmBuffer stamp_of(Key source, const GmBuffer *content)
{
    GmBuffer stamp = {0};
    gm_buffer_printf(&stamp, "%s %s %s\n", GRIDMILL_VERSION, key_text(source).text,
                     key_text(key_of(content->data, content->size)).text);
    return stamp;
}

bool derived_is_current(const char *outputs, const char *name, Key source)
{
    GmBuffer content = {0};
    GmError ignored;
    bool current = file_read(path_of("%s/%s", outputs, name).text, &content, &ignored) == GM_OK;
    if (current) {
        GmBuffer stamp = stamp_of(source, &content);
        current = !stamp.failed && file_holds(stamp_path(outputs, name).text, &stamp);
        gm_buffer_free(&stamp);
    }
    gm_buffer_free(&content);
    return current;
}

GmStatus derived_write(const char *outputs, const char *name, Key source, const GmBuffer *content,
                       GmError *error)
{
    GmStatus status =
        file_replace(path_of("%s/%s", outputs, name).text, content, FILE_DURABLE, error);
    if (status != GM_OK)
        return status;
    GmBuffer stamp = stamp_of(source, content);
    status = file_replace(stamp_path(outputs, name).text, &stamp, FILE_DISPOSABLE, error);
    gm_buffer_free(&stamp);
    return status;
}

void derived_remove(const char *outputs, const char *name)
{
    unlink(path_of("%s/%s", outputs, name).text);
    unlink(stamp_path(outputs, name).text);
}
