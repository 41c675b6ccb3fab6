// Finds the answers that a user brings.
#ifndef RUN_GATHER_H
#define RUN_GATHER_H

#include "run/input_files.h"

// One file, or those of a folder tree or a zip, whatever their names, in the order of their paths.
// Of an output folder it takes only the answers. It protects nothing.
GmStatus input_files_gather(const char *path, InputFiles *found, GmError *error);

#endif
