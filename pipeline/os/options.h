// The command line. Descriptions of options drive both the parsing and --help: those that all
// puzzles share stand in options.c, and a puzzle's own in its folder.
#ifndef OS_OPTIONS_H
#define OS_OPTIONS_H

#include <gridmill/buffer.h>

#include <stdint.h>

enum { MAX_EFFORT = 1000000, MAX_SHARDS = 4096, MOST_OWN_OPTIONS = 8 };

// Share `index`, from 1, of `count`.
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
    OPTION_SHARD,
    OPTION_POOL,
    OPTION_ANSWER_NAME,
    OPTION_CERTIFY,
    OPTION_BOUNDS,
    OPTION_TRACE,
    OPTION_WATCH,
    OPTION_JSON,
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

typedef struct Option Option;

// Stores the value of an option at `field`, or says what is expected instead.
typedef GmStatus Parser(const Option *option, const char *text, void *field, GmError *error);
Parser option_text, option_number, option_range;

struct Option {
    const char *name;
    const char *value; // what help calls it; NULL for a flag
    const char *help;
    Parser *parse;
    const char *fallback; // the default, or NULL
    uint64_t least;       // for whole numbers
    uint64_t most;
    char letter;
    size_t offset; // of a shared option's field in Options
};

// What a command takes.
typedef struct {
    OptionSet shared;
    OptionSet without_default;               // those whose absence means something else than usual
    const Option *own[MOST_OWN_OPTIONS + 1]; // ended by NULL
} Syntax;

typedef struct {
    const Option *option;
    bool is_given; // else it holds its default
    union {
        const char *text;
        uint64_t number;
        Range range;
    };
} OwnValue;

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
    const char *output;
    OwnValue own[MOST_OWN_OPTIONS];

    char **operands; // what is not an option
    size_t operand_count;
} Options;

// Options and operands may come in any order, and "--" ends the options. The lists of `options` are
// gathered in `words`. Gives GM_BAD_INPUT for wrong usage. Not for several threads at once.
GmStatus options_parse(char **words, size_t count, const Syntax *syntax, Options *options,
                       GmError *error);
// The value of an option that is not shared. One that the command does not take is never given.
OwnValue options_own(const Options *options, const Option *option);
// Appends a line of help for each option.
void options_describe(const Syntax *syntax, GmBuffer *text);

#endif
