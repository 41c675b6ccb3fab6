#include "cli/command.h"

#include "engine/console.h"
#include "engine/files.h"

#include <string.h>

ExitStatus command_misused(const char *name, const char *message)
{
    console_error("%s; see 'gridmill %s%s--help'", message, name, *name ? " " : "");
    return EXIT_USAGE;
}

ExitStatus command_result(GmStatus status, const GmError *error)
{
    if (status == GM_OK)
        return EXIT_DONE;
    console_error("%s", error->message);
    return EXIT_FAILED;
}

ExitStatus command_print(GmStatus status, GmBuffer *text, GmError *error)
{
    if (status == GM_OK)
        status = file_write_stdout(text, error);
    gm_buffer_free(text);
    return command_result(status, error);
}

typedef struct {
    FILE *stream;
    const char *name;
} Operand;

static GmStatus open_operand(const Options *options, size_t index, Operand *operand, GmError *error)
{
    *operand = (Operand){stdin, "stdin"};
    if (index >= options->operand_count || strcmp(options->operands[index], "-") == 0)
        return GM_OK;
    operand->name = options->operands[index];
    return file_open(operand->name, &operand->stream, error);
}

static GmStatus close_operand(const Operand *operand, GmStatus status)
{
    if (operand->stream && operand->stream != stdin)
        fclose(operand->stream);
    return status;
}

GmStatus operand_azul_board(const Options *options, GmAzulBoard *board, GmError *error)
{
    Operand file;
    GmStatus status = open_operand(options, 0, &file, error);
    if (status == GM_OK)
        status = gm_azul_board_read(file.stream, file.name, board, error);
    return close_operand(&file, status);
}

GmStatus operand_azul_order(const Options *options, const GmAzulBoard *board, GmAzulOrder *order,
                            GmError *error)
{
    Operand file;
    GmStatus status = open_operand(options, 1, &file, error);
    if (status == GM_OK)
        status = gm_azul_order_read(file.stream, file.name, board, order, error);
    return close_operand(&file, status);
}

GmStatus operand_sokoban_solved(const Options *options, GmSokobanGrid *grid, uint32_t *moves,
                                GmBuffer *path, GmError *error)
{
    Operand file;
    GmStatus status = open_operand(options, 0, &file, error);
    if (status == GM_OK)
        status = gm_sokoban_grid_read(file.stream, file.name, grid, error);
    if (status == GM_OK) {
        GmSokobanSolver *solver = gm_sokoban_solver_new();
        status =
            solver ? gm_sokoban_solve(solver, grid, moves, path, error) : gm_fail_memory(error);
        gm_sokoban_solver_free(solver);
    }
    return close_operand(&file, status);
}

GmStatus operand_checkers_solved(const Options *options, GmCheckersBoard *board,
                                 GmCheckersPath *path, GmError *error)
{
    Operand file;
    GmStatus status = open_operand(options, 0, &file, error);
    if (status == GM_OK)
        status = gm_checkers_board_read(file.stream, file.name, board, error);
    if (status == GM_OK)
        status = gm_checkers_solve(board, path, error);
    return close_operand(&file, status);
}
