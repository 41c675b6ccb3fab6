// One line of a journal. journal_format.h has the format.
#ifndef STORE_RECORD_H
#define STORE_RECORD_H

#include "store/key.h"

#include <gridmill/search.h>

// In the order in which those of one step are sorted. The first two are all that format 1 has.
typedef enum {
    RECORD_JOB,   // the result of one job of a step
    RECORD_MARK,  // a state that has been thinned down to its figures
    RECORD_STATE, // all that a search knows at the end of a step
    RECORD_GIVEN, // an answer from a user's file, for searches to go on from
    RECORD_KEPT,  // an answer that was published once, and that no other record holds
    RECORD_VOID,  // withdraws the record of its step whose payload has the key that it holds
    RECORD_KINDS,
} RecordKind;

typedef struct {
    Key subject;       // what is being solved
    uint64_t revision; // by which solver; 0 in a given or kept answer, as are the next three
    uint64_t seed;     // 0 in a round that uses none
    uint32_t round;
    uint32_t step;
    RecordKind kind;
    uint32_t job;          // 0 but in a job
    uint64_t microseconds; // of CPU time: a job's own, or all that led to a state
    GmStanding standing;   // what the payload claims; 0 in a job
    const char *payload;   // the puzzle's own text
} Record;

// Appends the record's line.
void record_format(const Record *record, GmBuffer *text);
// Reads a line that has lost its newline. The payload points into it.
bool record_parse(const char *line, Record *record);

// Orders records by search, step, kind and job. 0 if both stand for the same work.
int record_compare_work(const Record *a, const Record *b);
// A total order that refines the one above: of two results of the same work, the better is later.
// Nothing in it depends on where a record came from, so journals join alike in any order.
int record_compare(const Record *a, const Record *b);
bool record_same_search(const Record *a, const Record *b);

#endif
