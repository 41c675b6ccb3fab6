#include "store/record_set.h"

#include <stdlib.h>
#include <string.h>

enum {
    // Thinning waits until the set has doubled and gained this much, so it takes linear time.
    SLACK_BYTES = 4 << 20,
    MILESTONE_BITS = 4, // significant ones: every round up to 16, then eight in each doubling
};

static size_t bytes_of(const Record *record)
{
    return sizeof *record + strlen(record->payload);
}

bool record_set_add(RecordSet *set, const Record *record)
{
    if (set->bytes > 2 * set->bytes_thinned + SLACK_BYTES)
        record_set_thin(set);
    if (set->count == set->capacity) {
        const size_t capacity = 2 * set->capacity + 64;
        Record *records = reallocarray(set->records, capacity, sizeof *records);
        if (!records)
            return false;
        set->records = records;
        set->capacity = capacity;
    }
    Record copy = *record;
    copy.payload = strdup(record->payload);
    if (!copy.payload)
        return false;
    set->records[set->count++] = copy;
    set->bytes += bytes_of(&copy);
    return true;
}

bool round_is_milestone(uint32_t round, uint32_t next_round)
{
    uint32_t odd = round;
    while (odd > 0 && odd % 2 == 0)
        odd /= 2;
    return round <= 1 || (round != next_round && odd < 1U << MILESTONE_BITS);
}

// What the records that follow one have shown of its search.
typedef struct {
    const Record *next;  // the nearest that stays
    const Record *state; // the nearest state or mark that stays
    GmStanding best;     // over all the states
    const Record *voids; // those of the current step
    size_t void_count;
} Future;

static bool is_withdrawn(const Record *record, const Future *future)
{
    if (future->void_count == 0 || future->voids->step != record->step)
        return false;
    const KeyText key = key_text(key_of_text(record->payload));
    for (size_t i = 0; i < future->void_count; i++)
        if (strcmp(future->voids[i].payload, key.text) == 0)
            return true;
    return false;
}

typedef enum { DROP, KEEP, KEEP_AS_MARK } Fate;

static Fate fate_of_state(const Record *record, const Future *future)
{
    if (record->kind == RECORD_STATE &&
        (!future->state || record->standing.score > future->best.score ||
         record->standing.bound < future->best.bound))
        return KEEP;
    if (!future->state || future->state->step == record->step ||
        !round_is_milestone(record->round, future->state->round))
        return DROP;
    return (record->round & (record->round - 1)) == 0 ? KEEP : KEEP_AS_MARK;
}

static Fate fate_of(const Record *record, const Future *future)
{
    const bool is_same_work = future->next && record_compare_work(record, future->next) == 0;
    if (is_withdrawn(record, future) ||
        (is_same_work && strcmp(record->payload, future->next->payload) == 0))
        return DROP;
    switch (record->kind) {
    case RECORD_JOB:
        return future->state ? DROP : KEEP;
    case RECORD_MARK:
    case RECORD_STATE:
        return fate_of_state(record, future);
    case RECORD_VOID:
        return KEEP;
    default:
        return is_same_work ? DROP : KEEP;
    }
}

static void look_back_from(const Record *record, Future *future)
{
    if (record->kind == RECORD_VOID) {
        const bool same_step = future->void_count > 0 && future->voids->step == record->step;
        future->void_count = same_step ? future->void_count + 1 : 1;
        future->voids = record;
    }
    if (record->kind == RECORD_STATE || record->kind == RECORD_MARK) {
        if (!future->state || record->standing.score > future->best.score)
            future->best.score = record->standing.score;
        if (!future->state || record->standing.bound < future->best.bound)
            future->best.bound = record->standing.bound;
        future->state = record;
    }
    future->next = record;
}

static int compare_records(const void *a, const void *b)
{
    return record_compare(a, b);
}

void record_set_thin(RecordSet *set)
{
    if (set->count == 0)
        return;
    qsort(set->records, set->count, sizeof *set->records, compare_records);

    // From last to first, gathering those that stay at the end of the array.
    Record *const end = set->records + set->count;
    Record *staying = end;
    Future future = {0};
    set->bytes = 0;
    for (size_t i = set->count; i-- > 0;) {
        Record record = set->records[i];
        if (future.next && !record_same_search(&record, future.next))
            future = (Future){0};
        const Fate fate = fate_of(&record, &future);
        char *nothing = fate == KEEP_AS_MARK ? strdup("") : NULL;
        if (fate == DROP || nothing)
            free((char *)record.payload);
        if (fate == DROP)
            continue;
        if (nothing) {
            record.kind = RECORD_MARK;
            record.payload = nothing;
        }
        *--staying = record;
        set->bytes += bytes_of(staying);
        look_back_from(staying, &future);
    }
    set->count = (size_t)(end - staying);
    set->bytes_thinned = set->bytes;
    memmove(set->records, staying, set->count * sizeof *staying);
}

void record_set_free(RecordSet *set)
{
    for (size_t i = 0; i < set->count; i++)
        free((char *)set->records[i].payload);
    free(set->records);
    *set = (RecordSet){0};
}

// How many of the records do not come after `wanted`, by their work.
static size_t count_up_to(RecordSpan span, const Record *wanted)
{
    size_t count = 0;
    for (size_t beyond = span.count; count < beyond;) {
        const size_t middle = count + (beyond - count) / 2;
        if (record_compare_work(&span.first[middle], wanted) <= 0)
            count = middle + 1;
        else
            beyond = middle;
    }
    return count;
}

RecordSpan record_set_find(const RecordSet *set, Key subject)
{
    const Record last = {subject, UINT64_MAX, UINT64_MAX, .step = UINT32_MAX};
    const size_t end = count_up_to((RecordSpan){set->records, set->count}, &last);
    size_t first = end;
    while (first > 0 && key_compare(set->records[first - 1].subject, subject) == 0)
        first--;
    return first < end ? (RecordSpan){&set->records[first], end - first} : (RecordSpan){0};
}

const Record *record_span_find(RecordSpan span, const Record *wanted)
{
    const size_t count = count_up_to(span, wanted);
    const Record *found = count > 0 ? &span.first[count - 1] : NULL;
    return found && record_compare_work(found, wanted) == 0 ? found : NULL;
}
