#include "os/console.h"

#include "os/display.h"
#include "os/memory.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MESSAGE_SIZE = 4096, USUAL_ROWS = 24 };

static const char RED[] = "\033[1;31m";
static const char YELLOW[] = "\033[1;33m";
static const char PLAIN[] = "\033[0m";
static const char ERASE_LINE_ABOVE[] = "\r\033[A\033[K";

static struct {
    pthread_mutex_t mutex;
    bool quiet;
    bool terminal;
    bool colour;
    size_t live_lines; // on the screen now
} console = {.mutex = PTHREAD_MUTEX_INITIALIZER};

bool console_can_redraw(int descriptor)
{
    const char *terminal = getenv("TERM");
    return isatty(descriptor) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void console_open(bool quiet)
{
    const char *no_colour = getenv("NO_COLOR");
    console.quiet = quiet;
    console.terminal = console_can_redraw(STDERR_FILENO);
    console.colour = console.terminal && !(no_colour && *no_colour);
}

// Prints `text` in place of the live lines.
static void print(const char *text, size_t live_lines)
{
    pthread_mutex_lock(&console.mutex);
    for (; console.live_lines > 0; console.live_lines--)
        fputs(ERASE_LINE_ABOVE, stderr);
    fputs(text, stderr);
    console.live_lines = live_lines;
    pthread_mutex_unlock(&console.mutex);
}

__attribute__((format(printf, 3, 0))) static void say(const char *colour, const char *label,
                                                      const char *format, va_list arguments)
{
    char message[MESSAGE_SIZE];
    vsnprintf(message, sizeof message, format, arguments);

    const bool coloured = colour && console.colour;
    GmBuffer line = {0};
    gm_buffer_printf(&line, "%s%s%s", coloured ? colour : "", label, coloured ? PLAIN : "");
    display_text(&line, message);
    gm_buffer_puts(&line, "\n");
    print(small_text(&line), 0);
    gm_buffer_free(&line);
}

void console_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!console.quiet)
        say(NULL, "", format, arguments);
    va_end(arguments);
}

void console_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(YELLOW, "warning: ", format, arguments);
    va_end(arguments);
}

void console_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(RED, "error: ", format, arguments);
    va_end(arguments);
}

bool console_is_live(void)
{
    return console.terminal && !console.quiet;
}

// A line that is too long ends at a blank, since half a number would be a wrong one.
static void append_cut(GmBuffer *text, const char *line, size_t length, size_t columns)
{
    size_t kept = display_fit(line, columns);
    if (kept < length) {
        const char *blank = memrchr(line, ' ', kept + 1);
        kept = blank ? (size_t)(blank - line) : kept;
    }
    gm_buffer_append(text, line, kept < length ? kept : length);
    gm_buffer_puts(text, "\n");
}

size_t console_fit(int descriptor, const char *lines, GmBuffer *text)
{
    struct winsize window = {0};
    ioctl(descriptor, TIOCGWINSZ, &window);
    const size_t columns = window.ws_col > 0 ? window.ws_col : DISPLAY_COLUMNS;
    const size_t rows = window.ws_row > 0 ? window.ws_row : USUAL_ROWS;

    size_t count = 0;
    for (const char *end; count + 1 < rows && (end = strchr(lines, '\n')); lines = end + 1, count++)
        append_cut(text, lines, (size_t)(end - lines), columns);
    return count;
}

void console_erase(size_t count, GmBuffer *text)
{
    for (; count > 0; count--)
        gm_buffer_puts(text, ERASE_LINE_ABOVE);
}

void console_show_live(const char *lines)
{
    GmBuffer text = {0};
    const size_t count = console_fit(STDERR_FILENO, lines, &text);
    if (!text.failed)
        print(gm_buffer_text(&text), count);
    gm_buffer_free(&text);
}
