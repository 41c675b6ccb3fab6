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
    bool has_guests;        // `earlier` holds records that the file lacks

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

// An empty journal, for journal_close().
void journal_init(Journal *journal, const char *path);
// Reads the file, and does not yet touch it. Without this, the file must be gone before it begins.
GmStatus journal_load(Journal *journal, GmError *error);
// Adds the records of another journal to `earlier`. journal_begin() stores them.
GmStatus journal_absorb(Journal *journal, const JournalContent *guest, GmError *error);
// Makes the file fit to append to: cuts a torn tail, and rewrites it if it is damaged or bloated.
GmStatus journal_begin(Journal *journal, const char *settings, GmError *error);
// Does not flush.
void journal_close(Journal *journal);

// False if memory ran out, which costs only this record.
bool journal_append(Journal *journal, const Record *record);
// After GM_NO_MEMORY the records still wait, and a later flush may succeed.
GmStatus journal_flush(Journal *journal, GmError *error);

// The memory that compaction would take, if the file has grown enough for it to pay; else 0.
size_t journal_compaction_due(Journal *journal);
// Replaces the file by one that is thinned out as record_set.h says. Appends and flushes may go on
// meanwhile.
GmStatus journal_compact(Journal *journal, GmError *error);

#endif
