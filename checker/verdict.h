// Checks a certificate of an upper bound on an Azul board's score. docs/certificates.md has the
// format, and the argument that whatever passes is true.
//
//     certificate = "gridmill-certificate" "board" { shape } "bound"
//     shape       = "shape" { "set" | "group" | "core" refutation | "loss" refutation } { "copy" }
//     refutation  = { "count" | "cycle" | "term" | "sum" | "deny" } { "lemma" } the empty "lemma"
//
// Each quoted word stands for a line that starts with it.
#ifndef CHECKER_VERDICT_H
#define CHECKER_VERDICT_H

#include "input.h"

enum { FORMAT_VERSION = 2 };

// The paths of the files to check.
typedef struct {
    const char *board;
    const char *certificate;
    const char *order;       // or NULL
    const char *export_stem; // or NULL
    uint64_t exported;       // the number of a refutation, counted from 1, or 0 for all
} Request;

typedef struct {
    Outcome outcome;
    int64_t bound;             // if it holds: no order scores more
    int64_t score;             // if it holds: of the order
    char message[MAX_MESSAGE]; // if it does not: why
} Verdict;

Verdict reach_verdict(const Request *request);

#endif
