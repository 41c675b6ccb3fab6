#include "os/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNIFICANT_DIGITS = 12 };

static void *allocate_bytes(size_t size)
{
    return allocated(malloc(size));
}

void json_prepare(void)
{
    json_set_alloc_funcs(allocate_bytes, free);
}

bool text_is_utf8(const char *text)
{
    json_t *string = json_string(text);
    json_decref(string);
    return string != NULL;
}

static bool is_escaped_byte(unsigned char byte)
{
    return byte > SCHAR_MAX || byte == '%';
}

// False unless `text` has escapes, and is just what escaping some other text gives.
static bool unescape(const char *text, Path *bytes)
{
    size_t length = 0;
    bool has_escapes = false;
    for (; *text && length < PATH_MAX; length++) {
        const bool is_escape = *text == '%' && strspn(text + 1, "0123456789ABCDEF") >= 2;
        const unsigned char byte =
            is_escape ? (unsigned char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16)
                      : (unsigned char)*text;
        if (is_escape != is_escaped_byte(byte))
            return false;
        bytes->text[length] = (char)byte;
        text += is_escape ? strlen("%XX") : 1;
        has_escapes |= is_escape;
    }
    bytes->text[length] = '\0';
    return has_escapes;
}

// Whether json_text() writes some other text like this, which is then left in `bytes`.
static bool is_escaped(const char *text, Path *bytes)
{
    if (!unescape(text, bytes))
        return false;
    Path deeper = *bytes;
    while (text_is_utf8(deeper.text))
        if (!unescape(path_of("%s", deeper.text).text, &deeper))
            return false;
    return true;
}

json_t *json_text(const char *text)
{
    Path bytes;
    json_t *string = is_escaped(text, &bytes) ? NULL : json_string(text);
    if (string)
        return string;
    GmBuffer escaped = {0};
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        gm_buffer_printf(&escaped, is_escaped_byte(*byte) ? "%%%02X" : "%c", *byte);
    string = json_string(small_text(&escaped));
    gm_buffer_free(&escaped);
    return string;
}

Path json_text_bytes(const char *text)
{
    Path bytes;
    return is_escaped(text, &bytes) ? bytes : path_of("%s", text);
}

json_t *json_seconds(double seconds)
{
    return json_real(round(seconds * 1e3) / 1e3);
}

const char *json_text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

int64_t json_integer_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

bool json_is_true_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_true(value);
}

void json_set_integer(json_t *object, const char *key, int64_t value)
{
    json_object_set_new(object, key, json_integer(value));
}

static int append_piece(const char *piece, size_t size, void *text)
{
    gm_buffer_append(text, piece, size);
    return 0;
}

void json_append(const json_t *value, JsonStyle style, GmBuffer *text)
{
    json_dump_callback(value, append_piece, text,
                       style | JSON_ENCODE_ANY | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    gm_buffer_puts(text, "\n");
}

json_t *json_restore(const char *path)
{
    GmBuffer text = {0};
    GmError ignored;
    if (file_read(path, &text, &ignored) == GM_NO_MEMORY)
        memory_exhausted();
    json_t *value = json_loadb(gm_buffer_text(&text), text.size, 0, NULL);
    gm_buffer_free(&text);
    if (json_is_object(value))
        return value;
    json_decref(value);
    return NULL;
}
