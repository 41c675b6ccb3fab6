// What a stage's work depends on, besides its inputs. A journal stores these for `merge`.
#ifndef ENGINE_SETTINGS_H
#define ENGINE_SETTINGS_H

#include <gridmill/buffer.h>

#include <stdint.h>

enum { MAX_EFFORT = 1000000, MAX_SHARDS = 4096 };

// Rounds are added until the time limit.
#define EFFORT_OPEN UINT32_MAX

// Share `index`, from 1, of `count`. Share 0 is no work at all: only what is journalled is used.
typedef struct {
    uint32_t index;
    uint32_t count;
} Shard;

typedef struct {
    uint64_t seed;
    uint32_t effort;
    bool from_nothing;
    Shard shard;
    uint64_t revision; // of the solver
} Settings;

// "seed=1 effort=1 from-nothing=0 shard=1/1 revision=0123456789abcdef"
void settings_format(const Settings *settings, GmBuffer *text);
bool settings_parse(const char *text, Settings *settings);

// NULL if work done under one may be merged with work done under the other; else what differs.
const char *settings_conflict(const Settings *a, const Settings *b);

#endif
