// The command line. One table in options.c drives both the parsing and --help.
#ifndef OS_OPTIONS_H
#define OS_OPTIONS_H

#include <gridmill/buffer.h>

#include <stdint.h>

enum { MAX_EFFORT = 1000000, MAX_SHARDS = 4096 };

// Share `index`, from 1, of `count`. Share 0 is no work at all: only what is journalled is used.
typedef struct {
    uint32_t index;
    uint32_t count;
} Shard;

typedef enum {
    OPTION_INPUTS,
    OPTION_OUTPUTS,
    OPTION_START_FROM,
    OPTION_JOBS,
    OPTION_SEED,
    OPTION_EFFORT,
    OPTION_TIME_LIMIT,
    OPTION_STOP_AT_TARGET,
    OPTION_FRESH,
    OPTION_FROM_NOTHING,
    OPTION_SHARD,
    OPTION_POOL,
    OPTION_ANSWER_NAME,
    OPTION_CERTIFY,
    OPTION_BOUNDS,
    OPTION_TRACE,
    OPTION_WATCH,
    OPTION_EXTRACT,
    OPTION_JSON,
    OPTION_BLOCKS,
    OPTION_SIZE,
    OPTION_DENSITY,
    OPTION_NAME,
    OPTION_PATH,
    OPTION_OUTPUT,
    OPTION_QUIET,
    OPTION_HELP,
    OPTION_COUNT,
} OptionId;

// A set of options, one bit each.
typedef uint32_t OptionSet;
#define OPTION(name) (UINT32_C(1) << OPTION_##name)

typedef struct {
    double low;
    double high;
} Range;

typedef struct {
    OptionSet given; // on the command line; the others hold their defaults. Flags are only here.
    const char *inputs;
    const char *outputs;
    const char **start_from;
    size_t start_from_count;
    uint64_t jobs; // 0: as many as the machine allows
    uint64_t seed;
    uint64_t effort;
    double time_limit; // in seconds; 0 for none
    Shard shard;
    const char *answer_name;
    const char *trace;
    uint64_t extract;
    uint64_t blocks;
    uint64_t size;
    Range density;
    const char *name;
    const char *output;

    char **operands; // what is not an option
    size_t operand_count;
} Options;

// Options and operands may come in any order, and "--" ends the options. The lists of `options` are
// gathered in `words`. Gives GM_BAD_INPUT for wrong usage. Not for several threads at once.
GmStatus options_parse(char **words, size_t count, OptionSet allowed, Options *options,
                       GmError *error);
// Appends a line of help for each option of a set.
void options_describe(OptionSet set, OptionSet without_default, GmBuffer *text);

#endif
