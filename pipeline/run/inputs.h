// Finds the files that a user hands over: a stage's inputs, and answers to start from. A folder and
// its zip give the same files under the same names. docs/commands.md has the rule.
#ifndef RUN_INPUTS_H
#define RUN_INPUTS_H

#include "run/input_names.h"
#include "run/input_rule.h"

typedef struct {
    size_t count;
    InputFile *files; // in natural order: 1, 2, 10
    Path place;       // where they were looked for
    char seen[512];   // if there are none, what was there instead: "it does not exist"
    Archive *archive;
} InputFiles;

// Looks in INPUTS/STAGE, and if nothing is there and the stage is alone, in INPUTS. Protects what
// it finds, and names what it passes over. A folder that does not exist has no inputs.
GmStatus input_files_find(const InputQuery *query, InputFiles *found, GmError *error);
// For the result of input_files_find().
const InputFile *input_files_named(const InputFiles *found, const char *name);

// The answers at `path`: one file, or those of a folder or a zip, whatever their names, in the
// order of their paths. Of an output folder it takes only NAME.out and `answer_files`, which ends
// in NULL. It protects nothing.
GmStatus input_files_gather(const char *path, const char *const *answer_files, InputFiles *found,
                            GmError *error);

void input_files_free(InputFiles *files);

// A stream for fclose(). Any thread may call this. It refuses an input that has a rival.
GmStatus input_open(const InputFile *file, FILE **stream, GmError *error);

// ---- answer_names.c ----

// The names that answers get in a zip, from a pattern such as "output_{number}.txt". {name} is the
// input's name. {number} is the first number in it, or else the one in which the names differ, and
// {number:03} the same with three digits or more. A NULL pattern is "{name}.out".

// Refuses, with GM_BAD_INPUT, a pattern that is a path or has an unknown field.
GmStatus answer_names_check(const char *pattern, GmError *error);
// Gives a name for each input, in their order, and then NULL. Also refuses an input that lacks the
// number, and two answers of one name.
GmStatus answer_names_make(const char *pattern, const InputFiles *inputs, char ***names,
                           GmError *error);
// Takes NULL too.
void answer_names_free(char **names);

#endif
