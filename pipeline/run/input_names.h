// An input's name is as much of its path as makes it unique.
#ifndef RUN_INPUT_NAMES_H
#define RUN_INPUT_NAMES_H

#include "os/archive.h"

typedef struct {
    char *path;  // what messages call it; for a member of an archive, ARCHIVE/MEMBER
    char *name;  // fit to be a file's name; an input's is unique
    char *rival; // NULL, or the path of another input that no name can tell from it
    size_t size;
    const Archive *archive; // NULL for a file on disk
    size_t member;
} InputFile;

// The name of a file without .gz, and without .in or .txt. For free().
char *input_names_stem(const char *path);
// Takes at least one input below `place`, in the order of their paths, and leaves them in that of
// their names. Of those that no name can tell apart, one stays and gets a rival. Returns the count.
size_t input_names_give(InputFile *files, size_t count, const char *place);

#endif
