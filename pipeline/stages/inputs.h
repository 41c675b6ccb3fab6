// Which files of an input folder are inputs, and what they are called.
#ifndef STAGES_INPUTS_H
#define STAGES_INPUTS_H

#include "os/files.h"

typedef struct {
    char *path;
    char *name;  // the file's, without .in or .txt, and without .gz
    char *rival; // NULL, or the path of another file that has the same name
    size_t size;
} InputFile;

typedef struct {
    size_t count;
    InputFile *files; // in byte order of their names
} InputFiles;

// Passes over hidden files and READMEs, and says which other files it ignores.
GmStatus input_files_find(const char *folder, InputFiles *found, GmError *error);
bool input_files_have(const InputFiles *found, const char *name);
void input_files_free(InputFiles *found);

#endif
