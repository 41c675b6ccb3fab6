// gridmill-check stands alone, and shares no code with the solver. To build it:
//
//     cc -O2 -o gridmill-check checker/*.c -lz
//
// Read verdict.c first, then account.c, axioms.c and clauses.c.
#include "verdict.h"

#include <ctype.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "usage: gridmill-check [--export N|all STEM] [--repeat] BOARD CERTIFICATE [ORDER]\n"
    "\n"
    "Checks a certificate for an Azul board, and prints the bound that it proves: no order\n"
    "scores more. Given an order, it also prints that order's score, then 'optimal' or 'gap N'.\n"
    "Each file may be gzipped.\n"
    "\n"
    "  --export N STEM    write the N-th refutation, from 1, to STEM.cnf and STEM.lrat\n"
    "  --export all STEM  write every refutation, the N-th to STEM-N.cnf and STEM-N.lrat\n"
    "  --repeat           after a verdict that holds, print an empty line, and check the\n"
    "                     files anew for each line of standard input\n"
    "  --version          print the version of the certificate format\n"
    "  --help             print this text\n"
    "\n"
    "Exit status: 0 if the certificate holds and the order is valid, 1 if either is rejected,\n"
    "2 on wrong usage, and 3 for no verdict, as when a file cannot be read.\n";

static bool parse_arguments(char **arguments, Request *request, bool *repeats)
{
    const char **const paths[] = {&request->board, &request->certificate, &request->order};
    size_t path_count = 0;
    for (; *arguments; arguments++) {
        if (strcmp(*arguments, "--export") == 0 && arguments[1] && arguments[2]) {
            char *end = NULL;
            const long long number = strtoll(*++arguments, &end, 10);
            if ((number < 1 || *end != '\0') && strcmp(*arguments, "all") != 0)
                return false;
            request->exported = (uint64_t)number;
            request->export_stem = *++arguments;
        } else if (strcmp(*arguments, "--repeat") == 0) {
            *repeats = true;
        } else if (**arguments != '-' && path_count < sizeof paths / sizeof *paths) {
            *paths[path_count++] = *arguments;
        } else {
            return false;
        }
    }
    return request->certificate != NULL;
}

static Outcome report(const Request *request)
{
    Verdict verdict = reach_verdict(request);
    if (verdict.outcome != HOLDS) {
        // A file's name must neither break the line nor steer the terminal.
        for (char *letter = verdict.message; *letter; letter++)
            if (iscntrl((unsigned char)*letter))
                *letter = '?';
        fprintf(stderr, "gridmill-check: %s\n", verdict.message);
        return verdict.outcome;
    }
    printf("%" PRId64 "\n", verdict.bound);
    if (request->order && verdict.score == verdict.bound)
        printf("%" PRId64 "\noptimal\n", verdict.score);
    else if (request->order)
        printf("%" PRId64 "\ngap %" PRId64 "\n", verdict.score, verdict.bound - verdict.score);
    return HOLDS;
}

static bool is_asked_again(void)
{
    int letter = putchar('\n') != EOF && fflush(stdout) == 0 ? getchar() : EOF;
    while (letter != EOF && letter != '\n')
        letter = getchar();
    return letter != EOF;
}

int main(int argc, char **argv)
{
    // So that output which fails ends in an exit status.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    Request request = {0};
    bool repeats = false;
    Outcome outcome = HOLDS;
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        fputs(USAGE, stdout);
    } else if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        printf("gridmill-check, for certificates up to version %d\n", FORMAT_VERSION);
    } else if (argc > 1 && parse_arguments(argv + 1, &request, &repeats)) {
        do
            outcome = report(&request);
        while (repeats && outcome == HOLDS && is_asked_again());
    } else {
        fputs(USAGE, stderr);
        outcome = WRONG_USAGE;
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("gridmill-check: cannot write the output");
        outcome = NO_VERDICT;
    }
    return (int)outcome;
}
