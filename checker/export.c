#include "export.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void fail_to_write(const Export *export, Input *input)
{
    give_up(input, NO_VERDICT, "cannot write %s: %s", export->path, strerror(errno));
}

static void open_file(Export *export, Input *input, const char *suffix)
{
    char number[sizeof "-18446744073709551615"] = "";
    if (export->number > 0)
        snprintf(number, sizeof number, "-%" PRIu64, export->number);
    errno = ENAMETOOLONG;
    if (snprintf(export->path, FILENAME_MAX, "%s%s.%s", export->stem, number, suffix) <
        FILENAME_MAX)
        export->file = fopen(export->path, "w");
    if (!export->file)
        fail_to_write(export, input);
}

static void close_file(Export *export, Input *input)
{
    const bool failed = ferror(export->file);
    const bool closed = fclose(export->file) == 0;
    export->file = NULL;
    if (failed || !closed)
        fail_to_write(export, input);
}

static void write_clause(Export *export, Clause clause)
{
    for (uint32_t i = 0; i < clause.size; i++)
        fprintf(export->file, "%d ", clause.literals[i]);
    fputs("0", export->file);
}

static void note_if_unit(Export *export, Clause clause, uint32_t number)
{
    if (clause.size == 1 && export->variables.items[abs(clause.literals[0])].unit == 0)
        export->variables.items[abs(clause.literals[0])].unit = number;
}

void export_axioms(Export *export, uint64_t number, const Clauses *clauses, Input *input)
{
    export->number = number;
    while (export->variables.count < clauses->values.count)
        PUSH(input, export->variables, MAX_VARIABLES, (ExportedVariable){0});
    open_file(export, input, "cnf");
    fprintf(export->file, "p cnf %u %u\n", clauses->values.count - 1, clauses_count(clauses));
    for (uint32_t axiom = 1; axiom <= clauses_count(clauses); axiom++) {
        write_clause(export, clauses_get(clauses, axiom));
        fputs("\n", export->file);
        note_if_unit(export, clauses_get(clauses, axiom), axiom);
    }
    close_file(export, input);
    open_file(export, input, "lrat");
}

// LRAT wants a hint for each unit clause that a step relies on, and none for one that is true.
static void write_hint(Export *export, const Clauses *clauses, uint32_t hint)
{
    const Clause clause = clauses_get(clauses, hint);
    for (uint32_t i = 0; i < clause.size; i++) {
        ExportedVariable *variable = &export->variables.items[abs(clause.literals[i])];
        if (variable->unit != 0 && variable->named_in != clauses_count(clauses))
            fprintf(export->file, " %u", variable->unit);
        variable->named_in = clauses_count(clauses);
    }
    fprintf(export->file, " %u", hint);
}

void export_lemma(Export *export, const Clauses *clauses, Input *input)
{
    const uint32_t number = clauses_count(clauses);
    const Clause lemma = clauses_get(clauses, number);
    fprintf(export->file, "%u ", number);
    write_clause(export, lemma);
    uint32_t repeated_unit = 0; // a lemma that contains a unit clause needs no other hint
    for (uint32_t i = 0; i < lemma.size; i++) {
        ExportedVariable *variable = &export->variables.items[abs(lemma.literals[i])];
        variable->named_in = number;
        if (variable->unit && clauses_get(clauses, variable->unit).literals[0] == lemma.literals[i])
            repeated_unit = variable->unit;
    }
    if (repeated_unit != 0)
        write_hint(export, clauses, repeated_unit);
    for (uint32_t i = 0; i < clauses->used.count; i++)
        write_hint(export, clauses, clauses->used.items[i]);
    fputs(" 0\n", export->file);
    note_if_unit(export, lemma, number);
    if (lemma.size > 0)
        return;
    for (uint32_t i = 0; i < clauses->literals.count; i++)
        export->variables.items[abs(clauses->literals.items[i])] = (ExportedVariable){0};
    close_file(export, input);
}

void export_free(Export *export)
{
    if (export->file)
        fclose(export->file);
    free(export->variables.items);
}
