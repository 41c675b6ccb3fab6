#include "os/command.h"

#include "os/console.h"
#include "os/files.h"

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

GmStatus operand_open(const Options *options, size_t index, Operand *operand, GmError *error)
{
    *operand = (Operand){stdin, "stdin"};
    if (index >= options->operand_count || strcmp(options->operands[index], "-") == 0) {
        file_protect("/dev/stdin");
        return GM_OK;
    }
    operand->name = options->operands[index];
    file_protect(operand->name);
    operand->stream = fopen(operand->name, "rbe");
    return operand->stream ? GM_OK : file_fail(error, operand->name, "open");
}

GmStatus operand_close(const Operand *operand, GmStatus status)
{
    if (operand->stream && operand->stream != stdin)
        fclose(operand->stream);
    return status;
}

ExitStatus command_render(const Command *command, const Options *options, Render *draw)
{
    if (!options->output)
        return command_misused(command->name, "the picture needs -o FILE");
    GmBuffer picture = {0};
    GmError error;
    GmStatus status = draw(options, &picture, &error);
    if (status == GM_OK)
        status = file_write_named(options->output, &picture, &error);
    gm_buffer_free(&picture);
    return command_result(status, &error);
}
