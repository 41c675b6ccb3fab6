// Writes refutations as DIMACS and LRAT, for other checkers. No verdict rests on this file.
#ifndef CHECKER_EXPORT_H
#define CHECKER_EXPORT_H

#include "clauses.h"

typedef struct {
    uint32_t unit;     // the first unit clause on the variable, or 0
    uint32_t named_in; // the last lemma whose line has no more need of that clause
} ExportedVariable;

// All zero but the stem is an export that has not begun.
typedef struct {
    const char *stem;
    uint64_t number; // that the files' names have after the stem, or 0
    char path[FILENAME_MAX];
    FILE *file;
    LIST(ExportedVariable) variables; // all zero between refutations
} Export;

// Writes STEM.cnf and begins STEM.lrat; or, given a number, STEM-NUMBER.cnf and STEM-NUMBER.lrat.
void export_axioms(Export *export, uint64_t number, const Clauses *clauses, Input *input);
// Adds the lemma that was read last. The empty one ends the file.
void export_lemma(Export *export, const Clauses *clauses, Input *input);
void export_free(Export *export);

#endif
