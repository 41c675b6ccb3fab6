// A list of files to read, each on disk or in a zip archive.
#ifndef RUN_INPUT_FILES_H
#define RUN_INPUT_FILES_H

#include "os/archive.h"

typedef struct {
    char *path;  // what messages call it; for a member of an archive, ARCHIVE/MEMBER
    char *name;  // the file's, without .in or .txt, and without .gz
    char *rival; // NULL, or the path of another file that has the same name
    size_t size;
    const Archive *archive; // NULL for a file on disk
    size_t member;
} InputFile;

typedef struct {
    size_t count;
    InputFile *files; // in natural order: 1, 2, 10
    Path place;       // where they were looked for
    char seen[256];   // if there are none, what was there instead: "it does not exist"

    size_t capacity;
    Archive *archive;
} InputFiles;

// Adds a file of the disk.
GmStatus input_files_add(InputFiles *list, const char *path, size_t size, GmError *error);
// Adds all members of an archive but the hidden ones and READMEs. A list holds one archive at most.
GmStatus input_files_add_archive(InputFiles *list, const char *path, GmError *error);
// Takes a file off the list at the next input_files_close_ranks().
void input_file_drop(InputFile *file);
void input_files_close_ranks(InputFiles *list);
// For qsort(): natural order.
int input_file_compare_paths(const void *a, const void *b);
void input_files_free(InputFiles *list);

// A stream for fclose(). Any thread may call this.
GmStatus input_open(const InputFile *file, FILE **stream, GmError *error);

#endif
