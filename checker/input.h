// Reads words and numbers from a file, and ends the check at the first fault.
#ifndef CHECKER_INPUT_H
#define CHECKER_INPUT_H

#include "source.h"

#include <setjmp.h>

// How a check ends. These are the program's exit statuses.
typedef enum { HOLDS, REJECTED, WRONG_USAGE, NO_VERDICT } Outcome;

// A small file must not cause much work, so it has to earn its steps. A step is a look at one
// literal of a hinted clause.
enum {
    FREE_STEPS = 1 << 26,
    STEPS_PER_BYTE = 1 << 10,  // earned by the file as it is stored
    STEPS_PER_SQUARE = 1 << 7, // earned by the board, since a solid one packs to next to nothing
    STEPS_PER_CHARACTER = 8,   // spent on the unpacked text
    MAX_FILLER = 1 << 20,      // blanks, line ends and characters of comments in a row
};

enum {
    MAX_WORD = 24,
    TEXT_SIZE = 1 << 16,
    MAX_CAUSE = FILENAME_MAX + 256, // it may name a file too
    MAX_MESSAGE = 2 * MAX_CAUSE,
};

typedef struct {
    Source source;
    const char *path;
    uint64_t line;
    uint64_t squares; // of the board, once they are known
    uint64_t steps;   // spent on this file
    uint32_t filler;  // characters since the last word
    // The text from `next` to `end` is not yet taken, and a line feed stands after it. Once
    // line_has_more() has found a word, more than MAX_WORD characters are here, or all that remain.
    const unsigned char *next;
    unsigned char *end;
    unsigned char text[TEXT_SIZE + 1];
    char word[MAX_WORD + 1]; // the first word of this line, if it is read but not yet accepted
    const char *misfit;      // if the file's start shows why it will be rejected: that cause
    jmp_buf escape;          // where a fault jumps to
    Outcome outcome;
    char message[MAX_MESSAGE];
} Input;

// Both jump to the escape. This leaves "PATH:LINE: cause" in the message,
_Noreturn void reject(Input *input, const char *format, ...) __attribute__((format(printf, 2, 3)));
// and this, for what is no fault of the text, "PATH: cause".
_Noreturn void give_up(Input *input, Outcome outcome, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline void require(Input *input, bool condition, const char *cause)
{
    if (!condition)
        reject(input, "%s", cause);
}

static inline void spend_steps(Input *input, uint64_t steps)
{
    input->steps += steps;
    require(input,
            input->steps <= FREE_STEPS + STEPS_PER_BYTE * input->source.bytes_read +
                                STEPS_PER_SQUARE * input->squares,
            "the limit of work for a file of this size is passed");
}

// Closes the file before, and goes to the first line that is not blank.
void input_open(Input *input, const char *path);

// Skips blanks and a comment, and tells whether the line holds more.
bool line_has_more(Input *input);
// The line must hold no more. Goes to the next one that is not blank.
void end_line(Input *input);
bool at_end_of_file(const Input *input);

// Takes the line's first word if it is this one.
bool accept_word(Input *input, const char *word);
void expect_word(Input *input, const char *word);
// The next character on this line that is not blank.
int read_symbol(Input *input);
// `what` names the number in a message.
int64_t read_number(Input *input, int64_t least, int64_t most, const char *what);

// A growing array. All zero is empty.
#define LIST(Type)         \
    struct {               \
        Type *items;       \
        uint32_t count;    \
        uint32_t capacity; \
    }

// Appends an item, unless the list already has `limit` of them.
#define PUSH(input, list, limit, ...)                                                        \
    ((list).count < (list).capacity                                                          \
         ? NULL                                                                              \
         : ((list).items = grow(input, (list).items, sizeof *(list).items, &(list).capacity, \
                                limit, "the limit " #limit " is passed")),                   \
     (list).items[(list).count++] = (__VA_ARGS__))

void *grow(Input *input, void *items, size_t item_size, uint32_t *capacity, uint32_t limit,
           const char *refusal);
// Frees the old array, and gives one of zeros in its place.
void *renew(Input *input, void *items, size_t count, size_t item_size);

#endif
