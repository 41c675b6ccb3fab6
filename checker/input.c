#include "input.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DIGITS = 18 }; // so that no number overflows

void reject(Input *input, const char *format, ...)
{
    char cause[MAX_MESSAGE / 4];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (input->file)
        snprintf(input->message, MAX_MESSAGE, "%s:%" PRIu64 ": %s", input->path, input->line,
                 cause);
    else
        snprintf(input->message, MAX_MESSAGE, "%s: %s", input->path, cause);
    longjmp(input->escape, 1);
}

// zlib ends a damaged or truncated file like a whole one, unless it is asked.
static void require_clean_end(Input *input)
{
    int status = Z_OK;
    gzerror(input->file, &status);
    if (status == Z_ERRNO)
        reject(input, "cannot read: %s", strerror(errno));
    require(input, status == Z_OK, "the gzip data is damaged or truncated");
}

static inline int take(Input *input)
{
    const int taken = input->next;
    input->next = gzgetc(input->file);
    if (input->next == EOF)
        require_clean_end(input);
    return taken;
}

static bool is_blank(int character)
{
    return character == ' ' || character == '\t' || character == '\r';
}

static bool within_word(const Input *input)
{
    return !is_blank(input->next) && input->next != '\n' && input->next != EOF;
}

bool line_has_more(Input *input)
{
    while (is_blank(input->next))
        take(input);
    if (input->next == '#')
        while (input->next != '\n' && input->next != EOF)
            take(input);
    return within_word(input);
}

static void skip_blank_lines(Input *input)
{
    for (; !line_has_more(input) && input->next != EOF; input->line++)
        take(input);
}

void end_line(Input *input)
{
    require(input, !line_has_more(input), "the line is too long, or lacks its LF");
    skip_blank_lines(input);
}

bool at_end_of_file(const Input *input)
{
    return input->next == EOF && input->word[0] == '\0';
}

void input_open(Input *input, const char *path)
{
    input_close(input);
    input->path = path;
    input->line = 1;
    input->file = gzopen(path, "rb");
    if (!input->file)
        reject(input, "cannot open: %s", strerror(errno));
    take(input);
    for (const char *mark = "\xEF\xBB\xBF"; *mark && input->next == (unsigned char)*mark; mark++)
        take(input);
    skip_blank_lines(input);
}

void input_close(Input *input)
{
    if (input->file)
        gzclose(input->file);
    input->file = NULL;
}

bool accept_word(Input *input, const char *word)
{
    if (input->word[0] == '\0') {
        size_t length = 0;
        while (within_word(input)) {
            require(input, length < MAX_WORD && input->next > ' ' && input->next <= '~',
                    "this is no statement");
            input->word[length++] = (char)take(input);
        }
        input->word[length] = '\0';
    }
    if (strcmp(input->word, word) != 0)
        return false;
    input->word[0] = '\0';
    return true;
}

void expect_word(Input *input, const char *word)
{
    if (accept_word(input, word))
        return;
    if (at_end_of_file(input))
        reject(input, "the file ends where '%s' is due", word);
    reject(input, "'%s' stands where '%s' is due", input->word, word);
}

int read_symbol(Input *input)
{
    require(input, line_has_more(input), "the line is too short");
    return take(input);
}

int64_t read_number(Input *input, int64_t least, int64_t most, const char *what)
{
    const bool negative = line_has_more(input) && input->next == '-';
    if (negative)
        take(input);
    int64_t number = 0;
    int digits = 0;
    for (; input->next >= '0' && input->next <= '9' && digits < MAX_DIGITS; digits++)
        number = 10 * number + (take(input) - '0');
    if (negative)
        number = -number;
    if (digits == 0 || within_word(input) || number < least || number > most)
        reject(input, "%s must be a number from %" PRId64 " to %" PRId64, what, least, most);
    return number;
}

void *make_room(Input *input, void *items, size_t item_size, uint32_t count, uint32_t *capacity,
                uint32_t limit, const char *refusal)
{
    require(input, count < limit, refusal);
    if (count < *capacity)
        return items;
    const uint32_t larger = count > 0 ? 2 * count : 1;
    void *moved = realloc(items, larger * item_size);
    require(input, moved != NULL, "out of memory");
    *capacity = larger;
    return moved;
}

void *renew(Input *input, void *items, size_t count, size_t item_size)
{
    void *zeros = calloc(count, item_size);
    require(input, zeros != NULL, "out of memory");
    free(items);
    return zeros;
}
