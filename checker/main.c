// gridmill-check stands alone, and shares no code with the solver. To build it:
//
//     cc -O2 -o gridmill-check checker/*.c -lz
//
// Read verdict.c first, then account.c, axioms.c and clauses.c.
#include "verdict.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_HOLDS, EXIT_REJECTED, EXIT_USAGE };

static const char USAGE[] =
    "usage: gridmill-check [--export N STEM] BOARD CERTIFICATE [ORDER]\n"
    "\n"
    "Checks a certificate for an Azul board, and prints the bound that it proves: no order\n"
    "scores more. Given an order, it also prints that order's score, then 'optimal' or 'gap N'.\n"
    "Each file may be gzipped.\n"
    "\n"
    "  --export N STEM  write the N-th refutation, from 1, to STEM.cnf and STEM.lrat\n"
    "  --version        print the version of the certificate format\n"
    "  --help           print this text\n"
    "\n"
    "Exit status: 0 if the certificate holds and the order is valid, 1 if not, 2 on wrong usage.\n";

static bool parse_arguments(char **arguments, Request *request)
{
    const char **const paths[] = {&request->board, &request->certificate, &request->order};
    size_t path_count = 0;
    for (; *arguments; arguments++) {
        if (strcmp(*arguments, "--export") == 0 && arguments[1] && arguments[2]) {
            char *end = NULL;
            const long long number = strtoll(*++arguments, &end, 10);
            if (number < 1 || *end != '\0')
                return false;
            request->exported = (uint64_t)number;
            request->export_stem = *++arguments;
        } else if (**arguments != '-' && path_count < sizeof paths / sizeof *paths) {
            *paths[path_count++] = *arguments;
        } else {
            return false;
        }
    }
    return request->certificate != NULL;
}

static int report(const Request *request)
{
    const Verdict verdict = reach_verdict(request);
    if (!verdict.holds) {
        fprintf(stderr, "gridmill-check: %s\n", verdict.message);
        return EXIT_REJECTED;
    }
    printf("%" PRId64 "\n", verdict.bound);
    if (request->order && verdict.score == verdict.bound)
        printf("%" PRId64 "\noptimal\n", verdict.score);
    else if (request->order)
        printf("%" PRId64 "\ngap %" PRId64 "\n", verdict.score, verdict.bound - verdict.score);
    if (fflush(stdout) != 0) {
        perror("gridmill-check: cannot write the verdict");
        return EXIT_REJECTED;
    }
    return EXIT_HOLDS;
}

int main(int argc, char **argv)
{
    Request request = {0};
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        fputs(USAGE, stdout);
    } else if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        printf("gridmill-check, for certificates of version %d\n", FORMAT_VERSION);
    } else if (argc > 1 && parse_arguments(argv + 1, &request)) {
        return report(&request);
    } else {
        fputs(USAGE, stderr);
        return EXIT_USAGE;
    }
    return EXIT_SUCCESS;
}
