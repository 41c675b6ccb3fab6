// A stage's journal on disk: what earlier runs left, and where this run's results stream to.
//
// Workers append to memory and never wait for the disk. Some other thread flushes now and then,
// with one write and one sync for all that has gathered.
#ifndef STORE_JOURNAL_H
#define STORE_JOURNAL_H

#include "os/files.h"
#include "store/journal_format.h"

#include <pthread.h>

typedef struct {
    Path path;
    JournalContent earlier; // constant while the workers run, so they read it without a lock
    GmBuffer settings;      // likewise

    pthread_mutex_t pending_mutex;
    GmBuffer pending; // lines that are not yet in the file

    pthread_mutex_t file_mutex; // guards the file and the rest of the fields
    bool settings_are_stored;
    bool broken; // a write failed and may have left a torn tail, so nothing may follow it
    size_t size;
    size_t compact_size; // what compaction left, or would leave
} Journal;

// Reads a journal without changing it, and warns of damage. A missing file is an empty journal.
GmStatus journal_read(const char *path, JournalContent *content, GmError *error);

// Reads the file and does not yet touch it. Call journal_close() even after a failure.
GmStatus journal_open(Journal *journal, const char *path, GmError *error);
// Makes the file fit to append to: cuts a torn tail, and rewrites it without its damage.
GmStatus journal_begin(Journal *journal, const char *settings, GmError *error);
// Does not flush.
void journal_close(Journal *journal);

void journal_append(Journal *journal, const Record *record);
GmStatus journal_flush(Journal *journal, GmError *error);

// Stores the records of other journals that this one lacks, and adds them to `earlier`.
GmStatus journal_absorb(Journal *journal, const JournalContent *others, size_t count,
                        GmError *error);

// Whether the file has grown enough for compaction to pay.
bool journal_is_bloated(Journal *journal);
// Replaces the file by one with the last state of each round of each search, and with the jobs of
// unfinished steps. Appends and flushes may go on meanwhile.
GmStatus journal_compact(Journal *journal, GmError *error);

#endif
