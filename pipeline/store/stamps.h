// What gridmill has written into an output folder, and from what.
//
// A stamp is a key that ties a file's name and bytes to what they were made from. Stamps tell
// gridmill's files from a user's, and spare making a picture or an archive again. Losing them costs
// only that work, and a needless copy of a file that is replaced. Any thread may use them.
#ifndef STORE_STAMPS_H
#define STORE_STAMPS_H

#include "os/files.h"
#include "store/key.h"

#include <pthread.h>

typedef struct {
    const char *outputs;
    Path path; // a key on each line
    pthread_mutex_t mutex;
    void *tree;     // for tsearch()
    size_t count;   // in the tree
    size_t used;    // of those, the ones that this run has asked for or added
    int descriptor; // -1 until something is added
} Stamps;

// `group` names the file. Call stamps_close() even after a failure.
GmStatus stamps_open(Stamps *stamps, const char *outputs, const char *group, GmError *error);
// Drops the stamps that this run had no use for, once they are most.
GmStatus stamps_prune(Stamps *stamps, GmError *error);
void stamps_close(Stamps *stamps);

// `name` is a file's path under the outputs, and `bytes` the key of its content.

bool stamps_is_ours(Stamps *stamps, const char *name, Key bytes);
// Comes before the file is written, so that no kill can make it look like a user's.
GmStatus stamps_claim(Stamps *stamps, const char *name, Key bytes, GmError *error);

// Whether the file that is there was made from `source` by this release, and is undamaged.
bool stamps_is_current(Stamps *stamps, const char *name, Key source);
GmStatus stamps_note_source(Stamps *stamps, const char *name, Key bytes, Key source,
                            GmError *error);

#endif
