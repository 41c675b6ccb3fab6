// The journal's bytes.
//
// A journal is a sequence of complete gzip members, so zcat reads it. A member is lines of text:
//
//     gridmill-journal 2 SETTINGS
//     CHECK KIND SUBJECT REVISION SEED ROUND STEP JOB MICROSECONDS SCORE BOUND PAYLOAD
//     ...
//
// The first line gives the format's version, as it will in every later format, and the settings of
// the run that wrote the member. Each other line is a Record. KIND is a RecordKind, in lower case;
// SUBJECT, REVISION and CHECK are hexadecimal; CHECK is the low 32 bits of the key of the rest of
// the line. Format 1 differs only in having fewer kinds, so one file may hold members of both.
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

#include "store/record_set.h"

#include <stdio.h>

enum { JOURNAL_OLDEST_VERSION = 1, JOURNAL_VERSION = 2 };

// All zero is an empty journal.
typedef struct {
    RecordSet set;     // thinned
    char *settings;    // of the last member, or NULL
    size_t whole_size; // of the file without its torn tail
    size_t text_size;  // of all its members, unpacked
    size_t damage;     // how many stretches of bytes, and lines, had to be skipped
} JournalContent;

// Reads the first `size` bytes of a stream, a member at a time. It survives any bytes, and fails
// only for want of memory, on a failed read, or on a newer format.
GmStatus journal_decode(const char *name, FILE *stream, size_t size, JournalContent *content,
                        GmError *error);
void journal_content_free(JournalContent *content);

// Packs lines into one or more members, and appends those to `bytes`.
void journal_encode(const char *settings, const GmBuffer *lines, GmBuffer *bytes);

#endif
