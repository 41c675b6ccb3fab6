// What a stage's work depends on, besides its inputs. A journal stores these for `merge`.
#ifndef STORE_SETTINGS_H
#define STORE_SETTINGS_H

#include "os/json.h"
#include "os/options.h"

// Rounds are added until the time limit.
#define EFFORT_OPEN UINT32_MAX

// What a command does with its searches.
typedef enum {
    MODE_SEARCH,  // runs the jobs of its shard
    MODE_MERGE,   // runs none, and takes only results that are complete
    MODE_POOL,    // runs none, and takes any result
    MODE_CERTIFY, // likewise, and changes no answer
} Mode;

typedef struct {
    uint64_t seed;
    uint32_t effort;
    bool from_nothing; // a puzzle that needs no inputs ignores those that it has
    Shard shard;
    uint64_t revision; // of the solver

    // These are not stored.
    Mode mode;
    bool stops_at_target;
} Settings;

// The settings that the options ask for, but for the revision.
Settings options_settings(const Options *options);

// "seed=1 effort=1 from-nothing=0 shard=1/1 revision=0123456789abcdef"
void settings_format(const Settings *settings, GmBuffer *text);
bool settings_parse(const char *text, Settings *settings);
// Adds "seed" and "effort" to a JSON object.
void settings_describe(const Settings *settings, json_t *object);

// NULL if work done under one may be merged with work done under the other; else what differs.
const char *settings_conflict(const Settings *a, const Settings *b);

#endif
