// The commands that start with "azul".
#ifndef PUZZLES_AZUL_COMMANDS_H
#define PUZZLES_AZUL_COMMANDS_H

#include "os/command.h"

#include <gridmill/azul.h>

extern const Command AZUL_GENERATE_COMMAND, AZUL_SOLVE_COMMAND, AZUL_SCORE_COMMAND,
    AZUL_INSPECT_COMMAND, AZUL_RENDER_COMMAND;

// These read the first operand, and the second.
GmStatus operand_azul_board(const Options *options, GmAzulBoard *board, GmError *error);
GmStatus operand_azul_order(const Options *options, const GmAzulBoard *board, GmAzulOrder *order,
                            GmError *error);

#endif
