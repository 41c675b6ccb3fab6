// What a command is, and the little that commands share.
#ifndef OS_COMMAND_H
#define OS_COMMAND_H

#include "os/options.h"

#include <stdio.h>

typedef enum {
    EXIT_DONE = 0,
    EXIT_FAILED = 1, // bad input, an invalid answer, or an I/O failure
    EXIT_USAGE = 2,
    EXIT_INCOMPLETE = 3, // a merge has left inputs without an answer
} ExitStatus;

typedef struct Command Command;
struct Command {
    const char *name; // one word or two
    const char *operands;
    bool takes_stages; // as its operands, which --help then lists
    size_t least_operands;
    size_t most_operands;
    Syntax syntax; // besides --quiet and --help
    const char *summary;
    const char *details;
    ExitStatus (*run)(const Options *options);
};

// Reports wrong usage.
ExitStatus command_misused(const char *name, const char *message);
// Reports a failure, if there was one.
ExitStatus command_result(GmStatus status, const GmError *error);
// Prints and frees `text`, or else reports the failure that came before.
ExitStatus command_print(GmStatus status, GmBuffer *text, GmError *error);

typedef struct {
    FILE *stream;
    const char *name;
} Operand;

// Opens and protects the file that an operand names, which may be a pipe. A missing operand, or
// "-", is standard input.
GmStatus operand_open(const Options *options, size_t index, Operand *operand, GmError *error);
// Also after a failed operand_open(). Returns `status`.
GmStatus operand_close(const Operand *operand, GmStatus status);

typedef GmStatus Render(const Options *options, GmBuffer *picture, GmError *error);
// The whole of a command that draws a picture into the file named by -o.
ExitStatus command_render(const Command *command, const Options *options, Render *draw);

#endif
