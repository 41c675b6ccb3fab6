// One line of a journal. journal_format.h has the format.
#ifndef STORE_RECORD_H
#define STORE_RECORD_H

#include "store/key.h"

#include <gridmill/buffer.h>

typedef enum {
    RECORD_JOB,   // the result of one job of a step
    RECORD_STATE, // all that a search knows at the end of a step
} RecordKind;

// How good a search's best answer is, and how good any could be.
typedef struct {
    int64_t score;
    int64_t bound;
} Standing;

typedef struct {
    Key subject;       // what is being solved
    uint64_t revision; // by which solver
    uint64_t seed;     // 0 in a round that uses none
    uint32_t round;
    uint32_t step;
    RecordKind kind;
    uint32_t job;          // 0 in a state
    uint64_t microseconds; // of CPU time: a job's own, or all that led to a state
    Standing standing;     // 0 in a job
    const char *payload;   // the puzzle's own text
} Record;

// Appends the record's line.
void record_format(const Record *record, GmBuffer *text);
// Reads a line that has lost its newline. The payload points into it.
bool record_parse(const char *line, Record *record);

// Orders records by search, then step, jobs before the state. 0 if both hold the same work.
int record_compare(const Record *a, const Record *b);
// The record of the same work as `wanted` among sorted ones, or NULL.
const Record *record_find(const Record *wanted, const Record *sorted, size_t count);
bool record_same_search(const Record *a, const Record *b);

#endif
