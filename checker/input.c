#include "input.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DIGITS = 18 }; // so that no number overflows

void reject(Input *input, const char *format, ...)
{
    char cause[MAX_CAUSE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    snprintf(input->message, MAX_MESSAGE, "%.*s:%" PRIu64 ": %s", FILENAME_MAX, input->path,
             input->line, input->misfit ? input->misfit : cause);
    input->outcome = REJECTED;
    longjmp(input->escape, 1);
}

void give_up(Input *input, Outcome outcome, const char *format, ...)
{
    char cause[MAX_CAUSE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    snprintf(input->message, MAX_MESSAGE, "%.*s: %s", FILENAME_MAX, input->path, cause);
    input->outcome = outcome;
    longjmp(input->escape, 1);
}

static void read_more(Input *input)
{
    const size_t kept = (size_t)(input->end - input->next);
    memmove(input->text, input->next, kept);
    const size_t size = source_read(&input->source, input->text + kept, TEXT_SIZE - kept);
    input->next = input->text;
    input->end = input->text + kept + size;
    *input->end = '\n';
    if (input->source.status == SOURCE_UNREADABLE)
        give_up(input, NO_VERDICT, "cannot read: %s", strerror(errno));
    if (input->source.status == SOURCE_NO_MEMORY)
        give_up(input, NO_VERDICT, "out of memory");
    require(input, input->source.status == SOURCE_FINE,
            "the gzip data is damaged, cut short, or followed by something else");
    spend_steps(input, STEPS_PER_CHARACTER * size);
}

// Returns the next character, or EOF, and makes sure that a word which starts there is at hand.
static inline int peek(Input *input)
{
    const bool may_be_more = input->end == input->text + TEXT_SIZE;
    if (input->end - input->next <= MAX_WORD && may_be_more)
        read_more(input);
    return input->next < input->end ? *input->next : EOF;
}

static bool is_blank(int character)
{
    return character == ' ' || character == '\t' || character == '\r';
}

static bool ends_word(int character)
{
    return is_blank(character) || character == '\n';
}

static void skip_filler(Input *input)
{
    input->next++;
    require(input, ++input->filler <= MAX_FILLER, "the limit of blanks and comments is passed");
}

static bool skip_to_word(Input *input)
{
    bool in_comment = false;
    for (int next; (next = peek(input)) != '\n' && next != EOF; skip_filler(input)) {
        in_comment |= next == '#';
        if (!in_comment && !is_blank(next)) {
            input->filler = 0;
            return true;
        }
    }
    return false;
}

inline bool line_has_more(Input *input)
{
    // Nearly always a word goes on, or starts after one space.
    const unsigned char *word = input->next + (*input->next == ' ');
    if (*word <= '#' || input->end - word <= MAX_WORD)
        return skip_to_word(input);
    input->next = word;
    return true;
}

static void skip_blank_lines(Input *input)
{
    for (; !skip_to_word(input) && peek(input) != EOF; input->line++)
        skip_filler(input);
}

void end_line(Input *input)
{
    require(input, !line_has_more(input), "the line is too long, or lacks its LF");
    skip_blank_lines(input);
}

bool at_end_of_file(const Input *input)
{
    return input->next == input->end && input->word[0] == '\0';
}

static const char *find_misfit(const unsigned char *text, size_t size)
{
    if (size >= 2 && (text[0] >= 0xFE || text[0] == 0 || text[1] == 0))
        return "the text is in UTF-16 or UTF-32: save it as ASCII";
    if (memchr(text, '\r', size) && !memchr(text, '\n', size))
        return "the lines end in CR alone: save them with LF";
    return NULL;
}

void input_open(Input *input, const char *path)
{
    static const char BYTE_ORDER_MARK[3] = {'\xEF', '\xBB', '\xBF'};
    source_close(&input->source);
    input->path = path;
    input->line = 1;
    input->steps = input->filler = 0;
    input->misfit = NULL;
    input->next = input->end = input->text;
    source_open(&input->source, path);
    read_more(input);
    input->misfit = find_misfit(input->text, (size_t)(input->end - input->text));
    if (memcmp(input->text, BYTE_ORDER_MARK, sizeof BYTE_ORDER_MARK) == 0)
        input->next += sizeof BYTE_ORDER_MARK;
    skip_blank_lines(input);
}

bool accept_word(Input *input, const char *word)
{
    if (input->word[0] == '\0') {
        size_t length = 0;
        for (; !ends_word(*input->next); input->next++) {
            require(input, length<MAX_WORD && * input->next> ' ' && *input->next <= '~',
                    "this is no statement");
            input->word[length++] = (char)*input->next;
        }
        input->word[length] = '\0';
    }
    if (input->word[0] != word[0] || strcmp(input->word, word) != 0)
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
    require(input, input->next[1] != '#', "a blank must stand before a comment");
    return *input->next++;
}

int64_t read_number(Input *input, int64_t least, int64_t most, const char *what)
{
    const bool negative = line_has_more(input) && *input->next == '-';
    const unsigned char *first = input->next + negative;
    const unsigned char *digit = first;
    int64_t number = 0;
    for (; *digit >= '0' && *digit <= '9' && digit - first < MAX_DIGITS; digit++)
        number = 10 * number + (*digit - '0');
    if (negative)
        number = -number;
    if (digit == first || !ends_word(*digit) || number < least || number > most)
        reject(input, "%s must be a number from %" PRId64 " to %" PRId64, what, least, most);
    input->next = digit;
    return number;
}

void *grow(Input *input, void *items, size_t item_size, uint32_t *capacity, uint32_t limit,
           const char *refusal)
{
    require(input, *capacity < limit, refusal);
    const uint32_t larger = *capacity < limit / 2 ? 2 * *capacity + 1 : limit;
    void *moved = realloc(items, larger * item_size);
    if (!moved)
        give_up(input, NO_VERDICT, "out of memory");
    *capacity = larger;
    return moved;
}

void *renew(Input *input, void *items, size_t count, size_t item_size)
{
    void *zeros = calloc(count, item_size);
    if (!zeros)
        give_up(input, NO_VERDICT, "out of memory");
    free(items);
    return zeros;
}
