// What a stage's work depends on, besides its inputs. A journal stores these for `merge`.
#ifndef STORE_SETTINGS_H
#define STORE_SETTINGS_H

#include "os/json.h"
#include "os/options.h"

// Rounds are added until the time limit.
#define EFFORT_OPEN UINT32_MAX

typedef struct {
    uint64_t seed;
    uint32_t effort;
    bool from_nothing;
    Shard shard;
    uint64_t revision; // of the solver

    // These are not stored.
    bool stops_at_target;
    bool keeps_revision;   // the stored one, and not that of this build's solver
    bool takes_any_result; // else work that is left to another shard must be complete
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
