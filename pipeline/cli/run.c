#include "cli/session.h"

#include <string.h>

static bool names_stage(const char *word, size_t kind)
{
    return strcmp(word, STAGE_KINDS[kind]->puzzle->name) == 0;
}

// Returns an operand that names no stage, or NULL.
static const char *choose_stages(const Options *options, bool chosen[STAGE_KIND_COUNT])
{
    for (size_t kind = 0; kind < STAGE_KIND_COUNT; kind++)
        chosen[kind] = options->operand_count == 0;
    for (size_t i = 0; i < options->operand_count; i++) {
        size_t kind = 0;
        while (kind < STAGE_KIND_COUNT && !names_stage(options->operands[i], kind))
            kind++;
        if (kind == STAGE_KIND_COUNT)
            return options->operands[i];
        chosen[kind] = true;
    }
    return NULL;
}

static ExitStatus run(const Options *options)
{
    GmError error;
    bool chosen[STAGE_KIND_COUNT];
    const char *stranger = choose_stages(options, chosen);
    if (stranger) {
        gm_fail(&error, GM_BAD_INPUT, "there is no stage '%s'", stranger);
        return command_misused(RUN_COMMAND.name, error.message);
    }

    Session session;
    GmStatus status = session_open(&session, options, &error);
    if (status != GM_OK)
        return command_result(status, &error);
    const Settings settings = options_settings(options);
    for (size_t kind = 0; status == GM_OK && kind < STAGE_KIND_COUNT; kind++)
        if (chosen[kind])
            status = session_add(&session, STAGE_KINDS[kind], &settings, &error);
    if (status == GM_OK)
        status = session_work(&session, &error);
    return session_close(&session, status, &error);
}

const Command RUN_COMMAND = {
    .name = "run",
    .operands = "[azul] [sokoban] [checkers]",
    .most_operands = SIZE_MAX,
    .options = OPTION(INPUTS) | OPTION(OUTPUTS) | OPTION(JOBS) | OPTION(SEED) | OPTION(EFFORT) |
               OPTION(TIME_LIMIT) | OPTION(FRESH) | OPTION(FROM_NOTHING) | OPTION(SHARD) |
               OPTION(TRACE),
    .summary = "solve the batch, or go on with it",
    .details =
        "Solves every input of the named stages, or of all three, and writes checked answers,\n"
        "summary.json and report.html. Run it again to go on where it stopped.",
    .run = run,
};
