// The pieces that certificates are made of, filed by key. They can reach hundreds of megabytes,
// which is why they stay out of the journal: only their index is held in memory.
//
//     gridmill-proofs 1
//     KEY NUMBER SIZE SEAL        and then SIZE bytes, for each piece
//
// Nothing is synced, since a lost piece is only made again; the seal shows damage. Of two pieces
// with one key, the later counts. Any thread may use the store.
#ifndef STORE_PROOFS_H
#define STORE_PROOFS_H

#include "os/files.h"
#include "store/key.h"

#include <pthread.h>

typedef struct StoredPiece StoredPiece;

typedef struct {
    Path path;       // empty for a store that is only held in memory
    int descriptor;  // -1 while there is no file
    bool is_writing; // else the descriptor is only for reading
    pthread_mutex_t mutex;
    StoredPiece *pieces; // a hash table
    size_t count;
    size_t capacity;
    size_t size;      // of the file, without a torn tail
    GmBuffer pending; // what is to follow that
} Proofs;

// Reads the index, and changes nothing. `path` may be NULL. Call proofs_close() even after a
// failure.
GmStatus proofs_load(Proofs *proofs, const char *path, GmError *error);
void proofs_close(Proofs *proofs);

// `number` is the caller's to choose, and `content` may be NULL.
GmStatus proofs_put(Proofs *proofs, Key key, uint32_t number, const GmBuffer *content,
                    GmError *error);
// Appends a piece to `content`. False if it is missing or damaged. Either result may be NULL.
bool proofs_get(Proofs *proofs, Key key, uint32_t *number, GmBuffer *content);
// Adds the pieces of another store, but for those without content.
GmStatus proofs_absorb(Proofs *proofs, const char *path, GmError *error);

GmStatus proofs_flush(Proofs *proofs, GmError *error);
// Drops the pieces that were neither put nor asked for, if they are most of a large file. Only
// proofs_close() may follow.
GmStatus proofs_prune(Proofs *proofs, GmError *error);

#endif
