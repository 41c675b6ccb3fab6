#include "os/json.h"

#include <math.h>

enum { SIGNIFICANT_DIGITS = 12 };

json_t *json_text(const char *text)
{
    json_t *string = json_string(text);
    if (string)
        return string;
    GmBuffer escaped = {0};
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        gm_buffer_printf(&escaped, *byte > SCHAR_MAX ? "%%%02X" : "%c", *byte);
    string = escaped.failed ? NULL : json_string(gm_buffer_text(&escaped));
    gm_buffer_free(&escaped);
    return string;
}

json_t *json_seconds(double seconds)
{
    return json_real(round(seconds * 1e3) / 1e3);
}

static int append_piece(const char *piece, size_t size, void *text)
{
    gm_buffer_append(text, piece, size);
    return 0;
}

void json_append(const json_t *value, GmBuffer *text)
{
    const size_t style = JSON_ENCODE_ANY | JSON_INDENT(2) | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS);
    if (json_dump_callback(value, append_piece, text, style) != 0)
        text->failed = true;
}

GmStatus json_save(const char *path, const json_t *value, Durability durability, GmError *error)
{
    GmBuffer text = {0};
    json_append(value, &text);
    gm_buffer_puts(&text, "\n");
    const GmStatus status = file_replace(path, &text, durability, error);
    gm_buffer_free(&text);
    return status;
}

json_t *json_restore(const char *path)
{
    json_t *value = json_load_file(path, 0, NULL);
    if (json_is_object(value))
        return value;
    json_decref(value);
    return NULL;
}
