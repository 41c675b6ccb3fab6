// The commands, one file each, and the little that they share.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/options.h"

#include <gridmill/azul.h>
#include <gridmill/checkers.h>
#include <gridmill/sokoban.h>

typedef enum {
    EXIT_DONE = 0,
    EXIT_FAILED = 1, // bad input, an invalid answer, or an I/O failure
    EXIT_USAGE = 2,
} ExitStatus;

typedef struct Command Command;
struct Command {
    const char *name; // one word or two
    const char *operands;
    size_t least_operands;
    size_t most_operands;
    OptionSet options;         // besides --quiet and --help
    OptionSet without_default; // those whose absence means something else than usual
    const char *summary;
    const char *details;
    ExitStatus (*run)(const Options *options);
};

extern const Command RUN_COMMAND, MERGE_COMMAND, STATUS_COMMAND, VERIFY_COMMAND;
extern const Command AZUL_GENERATE_COMMAND, AZUL_SOLVE_COMMAND, AZUL_SCORE_COMMAND;
extern const Command SOKOBAN_SOLVE_COMMAND, CHECKERS_SOLVE_COMMAND;
extern const Command AZUL_RENDER_COMMAND, SOKOBAN_RENDER_COMMAND, CHECKERS_RENDER_COMMAND;

// Reports wrong usage.
ExitStatus command_misused(const char *name, const char *message);
// Reports a failure, if there was one.
ExitStatus command_result(GmStatus status, const GmError *error);
// Prints and frees `text`, or else reports the failure that came before.
ExitStatus command_print(GmStatus status, GmBuffer *text, GmError *error);

// These read the file that an operand names. A missing operand, or "-", is standard input.
GmStatus operand_azul_board(const Options *options, GmAzulBoard *board, GmError *error);
GmStatus operand_azul_order(const Options *options, const GmAzulBoard *board, GmAzulOrder *order,
                            GmError *error);
// These solve it too. `path` may be NULL for Sokoban.
GmStatus operand_sokoban_solved(const Options *options, GmSokobanGrid *grid, uint32_t *moves,
                                GmBuffer *path, GmError *error);
GmStatus operand_checkers_solved(const Options *options, GmCheckersBoard *board,
                                 GmCheckersPath *path, GmError *error);

#endif
