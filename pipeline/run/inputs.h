// Finds the inputs of a stage.
#ifndef RUN_INPUTS_H
#define RUN_INPUTS_H

#include "run/input_files.h"

typedef struct {
    const char *inputs;
    const char *outputs;
    const char *stage;
    bool alone; // no other stage is asked for, so `inputs` may hold the files directly, or be a zip
    // Optional: whether a file on disk is one that the stage itself has written.
    bool (*is_output)(const void *context, const char *path);
    const void *context;
} InputQuery;

// Looks in INPUTS/STAGE, and if nothing is there and the stage is alone, in INPUTS. Protects what
// it finds. Passes over hidden files, READMEs, answers and our own outputs, and says which other
// files it ignores. A folder that does not exist has no inputs.
GmStatus input_files_find(const InputQuery *query, InputFiles *found, GmError *error);
// For the result of input_files_find().
const InputFile *input_files_named(const InputFiles *found, const char *name);

#endif
