// Lists the files below a folder, or in a zip archive, in the same way. Hidden files are left out.
#ifndef OS_TREE_H
#define OS_TREE_H

#include "os/archive.h"

enum {
    TREE_MOST_ENTRIES = 250000, // of those that the filter admits
    TREE_MOST_DEPTH = 32,       // folders within each other
    TREE_ABOVE_ROOT = -1,       // the `mark_above` that the filter gets with the root
};

typedef enum {
    ENTRY_FILE,        // or a link to one, or something that cannot be looked at
    ENTRY_BROKEN_LINK, // in an archive, any link that leads to no file
    ENTRY_LOOP,        // a link to a folder that is listed already, or that holds the tree
    ENTRY_SPECIAL,     // a pipe, a socket or a device
} EntryKind;

typedef struct {
    char *path; // ROOT/..., also in an archive
    EntryKind kind;
    size_t size;
    size_t member;
} TreeEntry;

typedef struct Tree Tree;

// Lets the caller keep whole folders out. It gives each folder a mark, and gets that back with
// everything that lies directly in the folder.
typedef struct {
    int (*mark)(const Tree *tree, const char *folder, int mark_above);
    bool (*admits)(const Tree *tree, const char *name, bool is_folder, int mark);
    const void *context;
} TreeFilter;

struct Tree {
    // The caller sets these, and leaves the rest zero.
    const char *root;
    const Archive *archive; // NULL if the root is a folder
    TreeFilter filter;

    size_t count;
    TreeEntry *entries; // in natural order of their paths: 1, 2, 10

    size_t capacity;
    size_t folders;
    size_t windows_folder; // the length of one that holds all of an archive, or 0
    struct json_t *known;  // as keys: the paths in an archive, or the folders entered on disk
};

// A folder that does not exist is empty. Call tree_free() even after a failure.
GmStatus tree_list(Tree *tree, GmError *error);
// Whether the tree would list this, in a folder with that mark.
bool tree_admits(const Tree *tree, const char *name, bool is_folder, int mark);
// For the filter: whether the tree has this file in that folder.
bool tree_has(const Tree *tree, const char *folder, const char *name);
// The part of an entry's path below the root.
const char *tree_below_root(const Tree *tree, const char *path);
void tree_free(Tree *tree);

#endif
