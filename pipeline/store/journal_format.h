// The journal's bytes.
//
// A journal is a sequence of complete gzip members, so zcat reads it. A member is lines of text:
//
//     gridmill-journal 1 SETTINGS
//     CHECK KIND SUBJECT REVISION SEED ROUND STEP JOB MICROSECONDS SCORE BOUND PAYLOAD
//     ...
//
// The first line gives the format's version, as it will in every later format, and the settings of
// the run that wrote the member. Each other line is a Record. KIND is "job" or "state"; SUBJECT,
// REVISION and CHECK are hexadecimal; CHECK is the low 32 bits of the key of the rest of the line.
//
// A member counts if it inflates to its end and its CRC matches, and a record counts if its member
// does and its CHECK matches. The CRC catches a bad disk, and CHECK a journal that was unpacked,
// edited and packed again. Records stand alone and their order means nothing, so losing some never
// spoils the rest.
//
// After bytes that are no member, reading goes on at the next gzip magic that starts one. A last
// member that merely ends early is a torn tail: what a kill during a write leaves.
#ifndef STORE_JOURNAL_FORMAT_H
#define STORE_JOURNAL_FORMAT_H

#include "store/record.h"

enum { JOURNAL_VERSION = 1 };

// All zero is an empty journal.
typedef struct {
    GmBuffer text;   // the lines, which `settings` and the payloads point into
    Record *records; // in the order of record_compare(), without repeats
    size_t count;
    const char *settings; // of the last member, or NULL
    size_t whole_size;    // of the file without its torn tail
    size_t damage;        // how many stretches of bytes, and lines, had to be skipped
} JournalContent;

// Survives any bytes. It fails only for want of memory, or on a newer format.
GmStatus journal_decode(const char *name, const void *bytes, size_t size, JournalContent *content,
                        GmError *error);
void journal_content_free(JournalContent *content);

// The first of a subject's records, which lie together, and their number.
const Record *journal_content_find(const JournalContent *content, Key subject, size_t *count);

// Packs lines into one or more members, and appends those to `bytes`.
void journal_encode(const char *settings, const GmBuffer *lines, GmBuffer *bytes);

#endif
