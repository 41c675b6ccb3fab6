#include "os/options.h"

#include "os/memory.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_JOBS = 4096, HELP_COLUMN = 24, ALL_OPTIONS = OPTION_COUNT + MOST_OWN_OPTIONS };

// What getopt_long() returns for an operand, and for the long name of the first option.
enum { OPERAND = 1, FIRST_LONG_NAME = UCHAR_MAX + 1 };

static_assert(OPTION_COUNT <= sizeof(OptionSet) * CHAR_BIT, "every option needs a bit");

static Parser parse_source, parse_duration, parse_shard;

#define FIELD(name) .offset = offsetof(Options, name)

static const Option OPTIONS[OPTION_COUNT] = {
    [OPTION_INPUTS] = {"inputs", "PATH",
                       "a folder of stages, or one stage's folder or zip; remembered", option_text,
                       "inputs", FIELD(inputs)},
    [OPTION_OUTPUTS] = {"outputs", "DIR", "the folder for the results", option_text, "outputs",
                        FIELD(outputs)},
    [OPTION_START_FROM] = {"start-from", "PATH",
                           "answers to build on: a file, folder or zip; may be repeated",
                           parse_source, .offset = 0},
    [OPTION_JOBS] = {"jobs", "N", "workers (default: the cores that this process may use)",
                     option_number, NULL, 1, MAX_JOBS, 'j', FIELD(jobs)},
    [OPTION_SEED] = {"seed", "N", "the seed of the random numbers", option_number, "1", 0,
                     INT64_MAX, FIELD(seed)},
    [OPTION_EFFORT] = {"effort", "N", "rounds of search for what is open", option_number, "1", 0,
                       MAX_EFFORT, FIELD(effort)},
    [OPTION_TIME_LIMIT] = {"time-limit", "TIME",
                           "stop by then (90s, 20m, 8h); without --effort, search until then",
                           parse_duration, FIELD(time_limit)},
    [OPTION_STOP_AT_TARGET] = {.name = "stop-at-target",
                               .help = "give no more work to what has full marks"},
    [OPTION_FRESH] = {.name = "fresh", .help = "put the saved state aside and start again"},
    [OPTION_SHARD] = {"shard", "I/N", "do share I of N, for 'gridmill merge' to join", parse_shard,
                      "1/1", FIELD(shard)},
    [OPTION_POOL] = {.name = "pool",
                     .help = "join runs of any seed, effort or release; keep the best"},
    [OPTION_ANSWER_NAME] = {"answer-name", "PATTERN",
                            "names in the zip, from {name}, {number}, {number:03}; remembered",
                            option_text, FIELD(answer_name)},
    [OPTION_CERTIFY] = {.name = "certify", .help = "certify the bounds of what stays open, too"},
    [OPTION_BOUNDS] = {.name = "bounds", .help = "fail where a stated bound is unchecked"},
    [OPTION_TRACE] = {"trace", "FILE", "write each task's time, and what it waited for",
                      option_text, FIELD(trace)},
    [OPTION_WATCH] = {.name = "watch", .help = "keep showing it until the run ends"},
    [OPTION_JSON] = {.name = "json", .help = "print JSON"},
    [OPTION_OUTPUT] = {"output", "FILE", "where the picture goes; - is standard output",
                       option_text, .letter = 'o', FIELD(output)},
    [OPTION_QUIET] = {.name = "quiet", .help = "no progress and no notes", .letter = 'q'},
    [OPTION_HELP] = {.name = "help", .help = "show this", .letter = 'h'},
};

static GmStatus refuse(const Option *option, const char *text, const char *wanted, GmError *error)
{
    return gm_fail(error, GM_BAD_INPUT, "--%s takes %s, not '%s'", option->name, wanted, text);
}

GmStatus option_text(const Option *option, const char *text, void *field, GmError *error)
{
    *(const char **)field = text;
    return *text ? GM_OK : refuse(option, text, "a name", error);
}

// Its field is the whole of the options.
static GmStatus parse_source(const Option *option, const char *text, void *field, GmError *error)
{
    Options *options = field;
    return option_text(option, text, &options->start_from[options->start_from_count++], error);
}

// Reads the digits at *text and moves past them.
static bool take_whole(const char **text, uint64_t least, uint64_t most, uint64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoull(*text, &end, 10);
    const bool valid = isdigit((unsigned char)**text) && errno == 0;
    *text = end;
    return valid && least <= *number && *number <= most;
}

// Reads the decimal fraction at *text and moves past it.
static bool take_decimal(const char **text, double *number)
{
    char *end;
    *number = strtod(*text, &end);
    const bool valid = end != *text && end == *text + strspn(*text, "0123456789.");
    *text = end;
    return valid && isfinite(*number);
}

GmStatus option_number(const Option *option, const char *text, void *field, GmError *error)
{
    const char *rest = text;
    if (take_whole(&rest, option->least, option->most, field) && !*rest)
        return GM_OK;
    return gm_fail(error, GM_BAD_INPUT,
                   "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                   option->name, option->least, option->most, text);
}

// Amounts with units add up, as in 1h30m. A number on its own is seconds.
static GmStatus parse_duration(const Option *option, const char *text, void *field, GmError *error)
{
    static const char UNITS[] = "smhd";
    static const double SECONDS[] = {1, 60, 3600, 86400};
    double total = 0;
    bool valid = true;
    for (const char *rest = text; valid && *rest;) {
        const bool is_first = rest == text;
        double amount;
        valid = take_decimal(&rest, &amount) && (*rest || is_first);
        const char *unit = *rest ? strchr(UNITS, tolower((unsigned char)*rest++)) : UNITS;
        valid = valid && unit;
        total += valid ? amount * SECONDS[unit - UNITS] : 0;
    }
    *(double *)field = total;
    return valid && total > 0 ? GM_OK
                              : refuse(option, text, "a time such as 90s, 20m or 8h", error);
}

static GmStatus parse_shard(const Option *option, const char *text, void *field, GmError *error)
{
    const char *rest = text;
    uint64_t index;
    uint64_t count;
    if (!take_whole(&rest, 1, MAX_SHARDS, &index) || *rest++ != '/' ||
        !take_whole(&rest, index, MAX_SHARDS, &count) || *rest)
        return gm_fail(error, GM_BAD_INPUT, "--%s takes I/N with 1 <= I <= N <= %d, not '%s'",
                       option->name, MAX_SHARDS, text);
    *(Shard *)field = (Shard){(uint32_t)index, (uint32_t)count};
    return GM_OK;
}

GmStatus option_range(const Option *option, const char *text, void *field, GmError *error)
{
    Range *range = field;
    const char *rest = text;
    bool valid = take_decimal(&rest, &range->low);
    range->high = range->low;
    if (valid && *rest)
        valid = strchr(",:-", *rest++) && take_decimal(&rest, &range->high) && !*rest;
    if (valid && range->low <= range->high && range->high <= 1)
        return GM_OK;
    return refuse(option, text, "a number from 0 to 1, or two such as 0.55,0.66", error);
}

// The shared options, and then the command's own. NULL past the last.
static const Option *option_at(const Syntax *syntax, size_t index)
{
    return index < OPTION_COUNT ? &OPTIONS[index] : syntax->own[index - OPTION_COUNT];
}

static void *field_at(Options *options, size_t index)
{
    return index < OPTION_COUNT ? (void *)((char *)options + OPTIONS[index].offset)
                                : &options->own[index - OPTION_COUNT].text;
}

// The options in the form that getopt_long() wants.
typedef struct {
    char letters[sizeof "-:" + 2 * (size_t)ALL_OPTIONS];
    struct option names[ALL_OPTIONS + 1];
} Grammar;

static Grammar grammar_of(const Syntax *syntax)
{
    // Operands come in their order, whatever the environment says, and the messages are ours.
    Grammar grammar = {.letters = "-:"};
    char *letter = strchr(grammar.letters, '\0');
    const Option *option;
    for (size_t i = 0; (option = option_at(syntax, i)); i++) {
        grammar.names[i] =
            (struct option){option->name, option->parse ? required_argument : no_argument, NULL,
                            FIRST_LONG_NAME + (int)i};
        if (option->letter)
            *letter++ = option->letter;
        if (option->letter && option->parse)
            *letter++ = ':';
    }
    return grammar;
}

// The index of the option that getopt_long() took `word` for, or ALL_OPTIONS; and in *joined the
// value within the word, as in "--jobs=4" and "-j4". An abbreviation is none: a new option could
// change what it means.
static size_t option_named(const Syntax *syntax, int code, const char *word, const char **joined)
{
    if (code >= FIRST_LONG_NAME) {
        const size_t index = (size_t)(code - FIRST_LONG_NAME);
        const char *end = strchrnul(word, '=');
        *joined = *end ? end + 1 : NULL;
        return (size_t)(end - word) == strlen("--") + strlen(option_at(syntax, index)->name)
                   ? index
                   : ALL_OPTIONS;
    }
    *joined = word[2] ? word + 2 : NULL;
    for (size_t index = 0; code != 0 && option_at(syntax, index); index++)
        if (option_at(syntax, index)->letter == code)
            return index;
    return ALL_OPTIONS;
}

static GmStatus take_option(int code, const char *word, const Syntax *syntax, Options *options,
                            GmError *error)
{
    const char *joined;
    const size_t index =
        option_named(syntax, code == '?' || code == ':' ? optopt : code, word, &joined);
    if (index == ALL_OPTIONS)
        return gm_fail(error, GM_BAD_INPUT, "there is no option %s", word);
    const Option *option = option_at(syntax, index);
    if (index >= OPTION_COUNT)
        options->own[index - OPTION_COUNT].is_given = true;
    else if (syntax->shared >> index & 1)
        options->given |= UINT32_C(1) << index;
    else
        return gm_fail(error, GM_BAD_INPUT, "this command has no option --%s", option->name);

    if (!option->parse)
        return joined ? refuse(option, joined, "no value", error) : GM_OK;
    if (code == ':' || (!joined && strncmp(optarg, "--", 2) == 0))
        return gm_fail(error, GM_BAD_INPUT, "--%s needs its %s", option->name, option->value);
    return option->parse(option, optarg, field_at(options, index), error);
}

// The values of --start-from follow the operands. Each took a word at least, so there is room.
static void take_operand(char *word, Options *options)
{
    memmove(options->start_from + 1, options->start_from,
            options->start_from_count * sizeof *options->start_from);
    options->start_from++;
    options->operands[options->operand_count++] = word;
}

GmStatus options_parse(char **words, size_t count, const Syntax *syntax, Options *options,
                       GmError *error)
{
    *options = (Options){.operands = words, .start_from = (const char **)words};
    const Option *option;
    for (size_t i = 0; (option = option_at(syntax, i)); i++) {
        if (i >= OPTION_COUNT)
            options->own[i - OPTION_COUNT].option = option;
        if (option->fallback)
            option->parse(option, option->fallback, field_at(options, i), error);
    }

    char **argv = allocate(count + 2, sizeof *argv);
    argv[0] = "";
    memcpy(argv + 1, words, count * sizeof *words);
    const int argc = (int)count + 1;

    const Grammar grammar = grammar_of(syntax);
    GmStatus status = GM_OK;
    optind = 0; // starts afresh
    for (int at = 1; status == GM_OK; at = optind) {
        const int code = getopt_long(argc, argv, grammar.letters, grammar.names, NULL);
        if (code == -1)
            break;
        if (code == OPERAND)
            take_operand(optarg, options);
        else
            status = take_option(code, argv[at], syntax, options, error);
    }
    while (status == GM_OK && optind < argc)
        take_operand(argv[optind++], options);
    free(argv);
    return status;
}

OwnValue options_own(const Options *options, const Option *option)
{
    for (size_t i = 0; i < MOST_OWN_OPTIONS; i++)
        if (options->own[i].option == option)
            return options->own[i];
    return (OwnValue){.option = option};
}

static void describe(const Option *option, bool shows_default, GmBuffer *text)
{
    const size_t start = text->size;
    gm_buffer_puts(text, "  ");
    if (option->letter)
        gm_buffer_printf(text, "-%c, ", option->letter);
    gm_buffer_printf(text, "--%s %s", option->name, option->value ? option->value : "");
    gm_buffer_printf(text, "%*s%s", HELP_COLUMN - (int)(text->size - start), "", option->help);
    if (option->fallback && shows_default)
        gm_buffer_printf(text, " (default: %s)", option->fallback);
    gm_buffer_puts(text, "\n");
}

void options_describe(const Syntax *syntax, GmBuffer *text)
{
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        for (const Option *const *own = syntax->own; i == OPTION_QUIET && *own; own++)
            describe(*own, true, text);
        if (syntax->shared >> i & 1)
            describe(&OPTIONS[i], !(syntax->without_default >> i & 1), text);
    }
}
