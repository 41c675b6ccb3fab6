// The records of a journal that are still of use, in memory.
//
// The set thins itself out as it grows, so that it holds for each search:
//
//     the latest state, and the jobs after it      to go on from
//     the states of rounds 0, 1, 2, 4, 8, ...      to fall back on, should a later one be lost
//     marks of eight rounds in each doubling       for the history
//     any state that beats all the later ones      pooled from a search that took another way
//
// So its size grows with the logarithm of the rounds.
#ifndef STORE_RECORD_SET_H
#define STORE_RECORD_SET_H

#include "store/record.h"

// All zero is an empty set.
typedef struct {
    Record *records; // after record_set_thin(), in the order of record_compare()
    size_t count;
    size_t capacity;
    size_t bytes;         // of memory, roughly
    size_t bytes_thinned; // the same, just after the last thinning
} RecordSet;

// Copies the record and its payload. False if memory ran out.
bool record_set_add(RecordSet *set, const Record *record);
// Sorts the set, and drops what is repeated, withdrawn or superseded.
void record_set_thin(RecordSet *set);
void record_set_free(RecordSet *set);

// Records that lie together in a thinned set.
typedef struct {
    const Record *first;
    size_t count;
} RecordSpan;

RecordSpan record_set_find(const RecordSet *set, Key subject);
// The best record of the same work as `wanted`, or NULL.
const Record *record_span_find(RecordSpan span, const Record *wanted);

// Whether the figures of a step stay for the history, when the next step with a state belongs to
// `next_round`.
bool round_is_milestone(uint32_t round, uint32_t next_round);

#endif
