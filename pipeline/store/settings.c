#include "store/settings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void settings_format(const Settings *settings, GmBuffer *text)
{
    gm_buffer_printf(text, "seed=%" PRIu64, settings->seed);
    if (settings->effort == EFFORT_OPEN)
        gm_buffer_puts(text, " effort=open");
    else
        gm_buffer_printf(text, " effort=%u", settings->effort);
    gm_buffer_printf(text, " from-nothing=%d shard=%u/%u revision=%016" PRIx64,
                     settings->from_nothing, settings->shard.index, settings->shard.count,
                     settings->revision);
}

// Reads the number after `label`. A failure clears *valid.
static uint64_t number_after(const char *text, const char *label, int base, uint64_t largest,
                             bool *valid)
{
    const char *found = strstr(text, label);
    const char *digits = found ? found + strlen(label) : "";
    char *end;
    const uint64_t number = strtoull(digits, &end, base);
    *valid = *valid && end != digits && number <= largest;
    return number;
}

bool settings_parse(const char *text, Settings *settings)
{
    bool valid = true;
    *settings = (Settings){0};
    settings->seed = number_after(text, "seed=", 10, UINT64_MAX, &valid);
    settings->effort = strstr(text, "effort=open")
                           ? EFFORT_OPEN
                           : (uint32_t)number_after(text, "effort=", 10, MAX_EFFORT, &valid);
    settings->from_nothing = number_after(text, "from-nothing=", 10, 1, &valid) == 1;
    settings->shard.index = (uint32_t)number_after(text, "shard=", 10, MAX_SHARDS, &valid);
    settings->shard.count = (uint32_t)number_after(text, "/", 10, MAX_SHARDS, &valid);
    settings->revision = number_after(text, "revision=", 16, UINT64_MAX, &valid);
    return valid;
}

void settings_describe(const Settings *settings, json_t *object)
{
    json_object_set_new(object, "seed", json_integer((json_int_t)settings->seed));
    json_object_set_new(object, "effort",
                        settings->effort == EFFORT_OPEN ? json_null()
                                                        : json_integer(settings->effort));
}

const char *settings_conflict(const Settings *a, const Settings *b)
{
    if (a->seed != b->seed)
        return "--seed";
    if (a->effort != b->effort)
        return "--effort";
    if (a->from_nothing != b->from_nothing)
        return "--from-nothing";
    return a->revision != b->revision ? "the solver's revision" : NULL;
}

Settings options_settings(const Options *options)
{
    const bool is_open =
        (options->given & (OPTION(TIME_LIMIT) | OPTION(EFFORT))) == OPTION(TIME_LIMIT);
    return (Settings){
        .seed = options->seed,
        .effort = is_open ? EFFORT_OPEN : (uint32_t)options->effort,
        .shard = options->shard,
        .stops_at_target = options->given & OPTION(STOP_AT_TARGET),
    };
}
