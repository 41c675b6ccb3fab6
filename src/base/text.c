#include "base/text.h"

#include <stdarg.h>
#include <string.h>

// A longer file name loses its start, so that the cause still fits in the message.
enum { LONGEST_NAME = GM_ERROR_SIZE - 320 };

void gm_text_open(GmText *text, FILE *stream, const char *name, GmError *error)
{
    *text = (GmText){
        .source = {.stream = stream, .limit = GM_TEXT_SLACK},
        .name = name,
        .error = error,
    };
}

GmStatus gm_text_close(GmText *text)
{
    gm_source_free(&text->source);
    gm_buffer_free(&text->window);
    return text->status;
}

void gm_text_allow(GmText *text, uint64_t bytes)
{
    text->source.limit += bytes;
}

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

GmPlace gm_text_place(const GmText *text, const char *at)
{
    GmPlace place = {text->line_number, 1};
    for (const char *byte = text->line; byte < at; byte++)
        place.column += !is_continuation(*byte);
    return place;
}

GmPlace gm_text_place_after(const GmText *text)
{
    return (GmPlace){text->line_number + 1, 1};
}

static bool fail_with(GmText *text, GmStatus status, GmPlace place, const char *cause)
{
    if (text->status != GM_OK)
        return false;

    const size_t length = strlen(text->name);
    const char *name = text->name + (length > LONGEST_NAME ? length - LONGEST_NAME : 0);
    while (name > text->name && is_continuation(*name))
        name++;
    const char *cut = name > text->name ? "..." : "";
    if (status == GM_BAD_INPUT)
        gm_fail(text->error, status, "%s%s:%zu:%zu: %s", cut, name, place.line, place.column,
                cause);
    else
        gm_fail(text->error, status, "%s%s: %s", cut, name, cause);

    // A file name may hold anything, but a message is one line.
    for (char *byte = text->error->message; *byte; byte++)
        if ((unsigned char)*byte < ' ' || *byte == '\x7f')
            *byte = '?';
    text->status = status;
    return false;
}

bool gm_text_fail(GmText *text, GmPlace place, const char *format, ...)
{
    char cause[GM_ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return fail_with(text, GM_BAD_INPUT, place, cause);
}

bool gm_text_fail_memory(GmText *text)
{
    return fail_with(text, GM_NO_MEMORY, (GmPlace){0}, "out of memory");
}

// Reports the source's fault at the end of the unfinished line in the window.
static bool fail_with_source(GmText *text)
{
    text->line = gm_buffer_text(&text->window);
    text->line_number++;
    const GmPlace place = gm_text_place(text, text->line + text->window.size);
    return fail_with(text, text->source.status, place, text->source.cause);
}

// Drops the lines already seen, and reads until the window starts with a whole line.
static bool refill(GmText *text)
{
    GmBuffer *window = &text->window;
    if (text->next > 0) {
        window->size -= text->next;
        memmove(window->data, window->data + text->next, window->size);
        text->next = 0;
    }

    while (!text->source.ended) {
        const size_t searched = window->size;
        if (searched > GM_TEXT_MAX_LINE)
            return gm_text_fail(text, gm_text_place_after(text),
                                "the line is longer than the limit of %d bytes", GM_TEXT_MAX_LINE);
        gm_source_read(&text->source, window);
        text->end = memchr(gm_buffer_text(window) + searched, '\n', window->size - searched);
        if (text->end)
            return true;
    }

    if (text->source.status != GM_OK)
        return fail_with_source(text);
    if (window->size == 0)
        return false;
    gm_buffer_puts(window, "\n");
    text->end = window->data + window->size - 1;
    return !window->failed || gm_text_fail_memory(text);
}

bool gm_text_next_line(GmText *text)
{
    if (text->is_held && text->status == GM_OK) {
        text->is_held = false;
        return true;
    }
    const GmBuffer *window = &text->window;
    for (size_t skipped = 0; text->status == GM_OK;) {
        text->end = text->next < window->size
                        ? memchr(window->data + text->next, '\n', window->size - text->next)
                        : NULL;
        if (!text->end && !refill(text))
            return false;
        text->line = window->data + text->next;
        text->start = gm_text_skip_blanks(text->line);
        text->line_number++;

        const size_t length = (size_t)(text->end - text->line) + 1;
        text->next += length;
        if (text->start != text->end) {
            if (text->watch)
                text->watch(text->context, text);
            return true;
        }
        skipped += length;
        if (skipped > GM_TEXT_SLACK)
            gm_text_fail(text, gm_text_place(text, text->line),
                         "the blank lines run past the limit of %d bytes", GM_TEXT_SLACK);
    }
    return false;
}

// How many bytes the blank at `at` takes, or 0. The line's '\n' ends every comparison in time.
static inline size_t blank_size(const char *at)
{
    static const bool is_blank[256] = {
        [' '] = true,  ['\t'] = true, ['\v'] = true, ['\f'] = true,
        [','] = true,  [';'] = true,  ['"'] = true,
        [0x1a] = true, // the end-of-file mark of DOS
        [0xa0] = true, // the no-break space of Latin-1
    };
    const unsigned char *byte = (const unsigned char *)at;
    if (byte[0] < 0xc2)
        return is_blank[byte[0]];
    if (byte[0] == 0xc2 && byte[1] == 0xa0) // no-break space
        return 2;
    if (byte[0] == 0xe2 && byte[1] == 0x80 &&
        ((byte[2] >= 0x80 && byte[2] <= 0x8b) || byte[2] == 0xaf)) // typographers' spaces
        return 3;
    if (byte[0] == 0xef && byte[1] == 0xbb && byte[2] == 0xbf) // a stray byte order mark
        return 3;
    return 0;
}

const char *gm_text_skip_blanks(const char *at)
{
    for (size_t size; (size = blank_size(at)) > 0;)
        at += size;
    return at;
}

bool gm_text_is_comment(const char *at)
{
    return at[0] == '#' || (at[0] == '/' && at[1] == '/');
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

bool gm_text_is_number(const char *at)
{
    return is_digit(at[*at == '-' || *at == '+']);
}

bool gm_text_number(const char **at, int64_t *value)
{
    if (!gm_text_is_number(*at))
        return false;

    const char *digit = *at + !is_digit(**at);
    int64_t magnitude = 0;
    for (; is_digit(*digit); digit++)
        magnitude = magnitude < INT64_MAX / 10 ? magnitude * 10 + (*digit - '0') : INT64_MAX;

    const char *next = gm_text_skip_blanks(digit);
    if (next == digit && *digit != '\n' && !gm_text_is_comment(digit))
        return false;
    *value = **at == '-' ? -magnitude : magnitude;
    *at = next;
    return true;
}

GmCharacterName gm_text_character_name(const char *at)
{
    const unsigned char first = (unsigned char)*at;
    const int size = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : first >= 0xc2 ? 2 : 1;
    unsigned code = first & (0x7fU >> size);
    int length = 1;
    while (length < size && is_continuation(at[length]))
        code = code << 6 | ((unsigned char)at[length++] & 0x3fU);

    GmCharacterName name;
    if (first >= ' ' && first < 0x7f)
        snprintf(name.text, sizeof name.text, "'%c'", first);
    else if (size > 1 && length == size)
        snprintf(name.text, sizeof name.text, "U+%04X", code);
    else
        snprintf(name.text, sizeof name.text, "byte 0x%02X", first);
    return name;
}
