// Finds the command that the first words name, and runs it.

#include "cli/commands.h"
#include "os/console.h"
#include "os/machine.h"
#include "os/signals.h"

#include <gridmill/version.h>

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const Command *const COMMANDS[] = {&RUN_COMMAND,    &MERGE_COMMAND,  &CERTIFY_COMMAND,
                                          &STATUS_COMMAND, &VERIFY_COMMAND, NULL};

// Counts through those above, and then those of each puzzle. NULL past the last.
static const Command *command_at(size_t index)
{
    const Command *const *list = COMMANDS;
    for (size_t puzzle = 0;; list = PUZZLES[puzzle++]->commands) {
        for (; list && *list; list++)
            if (index-- == 0)
                return *list;
        if (!PUZZLES[puzzle])
            return NULL;
    }
}

// `run` also takes the puzzles' own flags.
static Syntax syntax_of(const Command *command)
{
    Syntax syntax = command->syntax;
    syntax.shared |= OPTION(QUIET) | OPTION(HELP);
    for (size_t i = 0, count = 0; command == &RUN_COMMAND && PUZZLES[i]; i++)
        if (PUZZLES[i]->from_nothing)
            syntax.own[count++] = PUZZLES[i]->from_nothing;
    return syntax;
}

static ExitStatus print_overview(void)
{
    GmBuffer text = {0};
    gm_buffer_puts(&text, "Usage: gridmill COMMAND [OPTION]...\n\n"
                          "Solves batches of grid puzzles on all cores, "
                          "and goes on where it stopped.\n\nCommands:\n");
    for (size_t i = 0; command_at(i); i++)
        gm_buffer_printf(&text, "  %-18s%s\n", command_at(i)->name, command_at(i)->summary);
    gm_buffer_puts(
        &text, "\nOptions:\n"
               "  -h, --help        show this; after a command, show its options\n"
               "  --version         show the version\n\n"
               "A missing file, or -, is standard input. The exit status is 0 when done; 1 for\n"
               "bad input, an invalid answer or an I/O failure; 2 for wrong usage; 3 for a merge\n"
               "that leaves inputs without an answer; and 128+N after signal N.\n");
    return command_print(GM_OK, &text, &(GmError){0});
}

static ExitStatus print_help(const Command *command)
{
    GmBuffer text = {0};
    gm_buffer_printf(&text, "Usage: gridmill %s [OPTION]...", command->name);
    for (size_t i = 0; command->takes_stages && PUZZLES[i]; i++)
        gm_buffer_printf(&text, " [%s]", PUZZLES[i]->name);
    gm_buffer_printf(&text, "%s%s\n\n%s\n\nOptions:\n", *command->operands ? " " : "",
                     command->operands, command->details);
    const Syntax syntax = syntax_of(command);
    options_describe(&syntax, &text);
    return command_print(GM_OK, &text, &(GmError){0});
}

static ExitStatus print_version(void)
{
    GmBuffer text = {0};
    gm_buffer_puts(&text, "gridmill " GM_VERSION "\n");
    return command_print(GM_OK, &text, &(GmError){0});
}

// How many of the words make up the command's name; 0 if they name another.
static size_t words_naming(const Command *command, char **words, size_t count)
{
    const char *name = command->name;
    for (size_t used = 0; used < count; used++) {
        const size_t length = strcspn(name, " ");
        if (strlen(words[used]) != length || strncmp(name, words[used], length) != 0)
            return 0;
        if (name[length] == '\0')
            return used + 1;
        name += length + 1;
    }
    return 0;
}

static ExitStatus run_command(const Command *command, char **words, size_t count)
{
    Options options;
    GmError error;
    const Syntax syntax = syntax_of(command);
    if (options_parse(words, count, &syntax, &options, &error) != GM_OK)
        return command_misused(command->name, error.message);
    if (options.given & OPTION(HELP))
        return print_help(command);
    if (options.operand_count > command->most_operands) {
        gm_fail(&error, GM_BAD_INPUT, "'%s' is one argument too many",
                options.operands[command->most_operands]);
        return command_misused(command->name, error.message);
    }
    if (options.operand_count < command->least_operands) {
        gm_fail(&error, GM_BAD_INPUT, "this command needs %s", command->operands);
        return command_misused(command->name, error.message);
    }
    console_open(options.given & OPTION(QUIET));
    return command->run(&options);
}

static ExitStatus dispatch(char **words, size_t count)
{
    if (count == 0)
        return command_misused("", "a command is needed, such as 'gridmill run'");
    for (size_t i = 0; command_at(i); i++) {
        const size_t used = words_naming(command_at(i), words, count);
        if (used > 0)
            return run_command(command_at(i), words + used, count - used);
    }
    const char *last = words[count - 1];
    if (strcmp(last, "--help") == 0 || strcmp(last, "-h") == 0 || strcmp(last, "help") == 0)
        return print_overview();
    if (strcmp(last, "--version") == 0)
        return print_version();

    GmError error;
    const bool two_words = count > 1 && words[1][0] != '-';
    gm_fail(&error, GM_BAD_INPUT, "there is no command '%s%s%s'", words[0], two_words ? " " : "",
            two_words ? words[1] : "");
    return command_misused("", error.message);
}

// If a standard stream were closed, the next file opened would get its number, and with it the
// output. Each closed one is filled with a descriptor that fails when it is used.
static void plug_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv)
{
    plug_closed_streams();
    machine_prepare();
    json_prepare();
    signals_install();
    const ExitStatus status = dispatch(argv + 1, argc > 1 ? (size_t)argc - 1 : 0);
    return signals_received() != 0 ? SIGNAL_EXIT_BASE + signals_received() : (int)status;
}
