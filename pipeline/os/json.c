#include "os/json.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNIFICANT_DIGITS = 12 };

static _Thread_local bool lacked_memory;

static void *allocate(size_t size)
{
    void *block = malloc(size);
    lacked_memory |= !block;
    return block;
}

void json_prepare(void)
{
    json_set_alloc_funcs(allocate, free);
}

static bool take_lack(void)
{
    const bool lacked = lacked_memory;
    lacked_memory = false;
    return lacked;
}

GmStatus json_check(GmError *error)
{
    return json_status(GM_OK, error);
}

GmStatus json_status(GmStatus status, GmError *error)
{
    return take_lack() && status == GM_OK ? gm_fail_memory(error) : status;
}

bool text_is_utf8(const char *text)
{
    json_error_t error;
    json_t *string = json_pack_ex(&error, 0, "s", text);
    const bool valid = string || json_error_code(&error) != json_error_invalid_utf8;
    json_decref(string);
    return valid;
}

json_t *json_text(const char *text)
{
    if (text_is_utf8(text))
        return json_string(text);
    GmBuffer escaped = {0};
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        gm_buffer_printf(&escaped, *byte > SCHAR_MAX ? "%%%02X" : "%c", *byte);
    lacked_memory |= escaped.failed;
    json_t *string = escaped.failed ? NULL : json_string(gm_buffer_text(&escaped));
    gm_buffer_free(&escaped);
    return string;
}

Path json_unescaped_path(const char *text)
{
    Path path = {{0}};
    for (size_t length = 0; *text && length < PATH_MAX; length++) {
        path.text[length] = *text++;
        if (path.text[length] == '%' && *text >= '8' && strspn(text, "0123456789ABCDEF") >= 2) {
            path.text[length] = (char)strtol((char[]){text[0], text[1], '\0'}, NULL, 16);
            text += 2;
        }
    }
    return path;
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
    text->failed |= json_dump_callback(value, append_piece, text, style) != 0;
    text->failed |= take_lack();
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
    FILE *stream;
    GmError ignored;
    if (file_open(path, &stream, &ignored) != GM_OK) {
        lacked_memory |= errno == ENOMEM;
        return NULL;
    }
    json_t *value = json_loadf(stream, 0, NULL);
    fclose(stream);
    if (json_is_object(value))
        return value;
    json_decref(value);
    return NULL;
}
