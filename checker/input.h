// Reads words and numbers from a plain or gzipped file, and ends the check at the first fault.
#ifndef CHECKER_INPUT_H
#define CHECKER_INPUT_H

#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <zlib.h>

enum { MAX_WORD = 24, MAX_MESSAGE = 1024 };

typedef struct {
    gzFile file;
    const char *path;
    uint64_t line;
    int next;                // the first character not yet taken, or EOF
    char word[MAX_WORD + 1]; // the first word of this line, if it is read but not yet accepted
    jmp_buf escape;          // where reject() goes
    char message[MAX_MESSAGE];
} Input;

// Leaves "PATH:LINE: cause" in the message, and jumps to the escape.
_Noreturn void reject(Input *input, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline void require(Input *input, bool condition, const char *cause)
{
    if (!condition)
        reject(input, "%s", cause);
}

// Closes the file before, and goes to the first line that is not blank.
void input_open(Input *input, const char *path);
void input_close(Input *input);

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
#define PUSH(input, list, limit, ...)                                                     \
    ((list).items = make_room(input, (list).items, sizeof *(list).items, (list).count,    \
                              &(list).capacity, limit, "the limit " #limit " is passed"), \
     (list).items[(list).count++] = (__VA_ARGS__))

void *make_room(Input *input, void *items, size_t item_size, uint32_t count, uint32_t *capacity,
                uint32_t limit, const char *refusal);
// Frees the old array, and gives one of zeros in its place.
void *renew(Input *input, void *items, size_t count, size_t item_size);

#endif
