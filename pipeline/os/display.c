#include "os/display.h"

#include <inttypes.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

void display_count(GmBuffer *out, int64_t count)
{
    char digits[sizeof "-9223372036854775808"];
    const int length = snprintf(digits, sizeof digits, "%" PRId64, count);
    for (int i = 0; i < length; i++) {
        if (i > (count < 0) && (length - i) % 3 == 0)
            gm_buffer_puts(out, ",");
        gm_buffer_append(out, &digits[i], 1);
    }
}

void display_points(GmBuffer *out, double points)
{
    const double nudge = 1e-9; // undoes binary rounding: 0.29 * 100 is below 29
    const int64_t hundredths = (int64_t)floor(fmax(points, 0) * 100 + nudge);
    display_count(out, hundredths / 100);
    gm_buffer_printf(out, ".%02d", (int)(hundredths % 100));
}

void display_duration(GmBuffer *out, double seconds)
{
    const long long whole = llround(seconds);
    if (whole < 60)
        gm_buffer_printf(out, "%llds", whole);
    else if (whole < 3600)
        gm_buffer_printf(out, "%lldm%02llds", whole / 60, whole % 60);
    else
        gm_buffer_printf(out, "%lldh%02lldm", whole / 3600, whole % 3600 / 60);
}

void display_seconds(GmBuffer *out, double seconds)
{
    if (seconds < 120)
        gm_buffer_printf(out, "%.*f s", seconds < 10 ? 2 : 1, seconds);
    else if (seconds < 7200)
        gm_buffer_printf(out, "%.1f min", seconds / 60);
    else
        gm_buffer_printf(out, "%.1f h", seconds / 3600);
}

typedef struct {
    size_t size; // in bytes
    size_t width;
    wint_t code; // a stray byte stands for itself
    bool is_harmless;
} Character;

static locale_t utf8;

static void open_utf8(void)
{
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

// The overrides, embeddings and isolates of bidirectional text, which iswcntrl() leaves out.
static bool reorders(wchar_t code)
{
    return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

static Character first_of(const char *text)
{
    if (*text >= ' ' && *text <= '~')
        return (Character){.size = 1, .width = 1, .code = (wint_t)*text, .is_harmless = true};

    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_utf8);
    const locale_t before = uselocale(utf8);
    Character character = {.size = 1, .width = 1, .code = (unsigned char)*text};
    wchar_t code;
    const size_t size = mbrtowc(&code, text, strnlen(text, MB_LEN_MAX), &(mbstate_t){0});
    if (size <= MB_LEN_MAX) {
        const int width = wcswidth(&code, 1);
        character = (Character){size, width < 0 ? 1 : (size_t)width, (wint_t)code,
                                !iswcntrl((wint_t)code) && !reorders(code)};
    }
    uselocale(before);
    return character;
}

void display_text(GmBuffer *out, const char *text)
{
    for (Character next; *text; text += next.size) {
        next = first_of(text);
        if (next.is_harmless)
            gm_buffer_append(out, text, next.size);
        else
            gm_buffer_printf(out, next.code <= UCHAR_MAX ? "\\x%02x" : "\\u%04x", next.code);
    }
}

void display_word(GmBuffer *out, const char *word)
{
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
                                "%+,-./:@_";
    if (*word && !word[strspn(word, plain)]) {
        gm_buffer_puts(out, word);
        return;
    }
    gm_buffer_puts(out, "'");
    for (Character next; *word; word += next.size) {
        next = first_of(word);
        if (*word == '\'')
            gm_buffer_puts(out, "'\\''");
        else if (next.is_harmless)
            gm_buffer_append(out, word, next.size);
        for (size_t i = 0; !next.is_harmless && i < next.size; i++)
            gm_buffer_printf(out, "'$'\\x%02x''", (unsigned char)word[i]);
    }
    gm_buffer_puts(out, "'");
}

size_t display_width(const char *text)
{
    size_t width = 0;
    for (Character next; *text; text += next.size) {
        next = first_of(text);
        width += next.width;
    }
    return width;
}

size_t display_fit(const char *text, size_t columns)
{
    size_t size = 0;
    while (text[size]) {
        const Character next = first_of(text + size);
        if (next.width > columns)
            break;
        columns -= next.width;
        size += next.size;
    }
    return size;
}

void display_shortened(GmBuffer *out, const char *text, size_t columns)
{
    static const char dots[] = "...";
    size_t width = display_width(text);
    if (width > columns) {
        const size_t tail = (columns - strlen(dots)) / 2;
        gm_buffer_append(out, text, display_fit(text, columns - strlen(dots) - tail));
        gm_buffer_puts(out, dots);
        for (Character next; width > tail; text += next.size) {
            next = first_of(text);
            width -= next.width;
        }
    }
    gm_buffer_puts(out, text);
}
