#include "os/console.h"

#include <gridmill/buffer.h>

#include <ctype.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MESSAGE_SIZE = 4096, USUAL_WIDTH = 80 };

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

void console_open(bool quiet)
{
    const char *terminal = getenv("TERM");
    const char *no_colour = getenv("NO_COLOR");
    console.quiet = quiet;
    console.terminal = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    console.colour = console.terminal && !(no_colour && *no_colour);
}

void console_defuse(char *text)
{
    for (; *text; text++)
        if (iscntrl((unsigned char)*text))
            *text = '?';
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
    console_defuse(message);

    const bool coloured = colour && console.colour;
    char line[2 * MESSAGE_SIZE];
    snprintf(line, sizeof line, "%s%s%s%s\n", coloured ? colour : "", label, coloured ? PLAIN : "",
             message);
    print(line, 0);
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

void console_show_live(const char *lines)
{
    // A line that wrapped could not be erased, so each is cut to the window.
    struct winsize window;
    const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    const size_t width = (known ? window.ws_col : USUAL_WIDTH) - 1U;

    GmBuffer text = {0};
    size_t count = 0;
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1, count++) {
        const size_t length = (size_t)(end - lines);
        gm_buffer_append(&text, lines, length < width ? length : width);
        gm_buffer_puts(&text, "\n");
    }
    if (!text.failed)
        print(gm_buffer_text(&text), count);
    gm_buffer_free(&text);
}
