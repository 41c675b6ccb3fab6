// What is in an output folder, whose it is, and which batch it belongs to.
//
// The manifest maps names to objects. The name of a file under the outputs has:
//
//     ours      the keys of the bytes that gridmill last wrote there, and of those they replaced
//     made      the keys of its bytes and of what they were made from, to spare making them again
//     figures   what is known of it, for the summary
//
// Each stage has a name too, and so has the run. Those start with a slash, as no file's does.
//
// On disk it is a line of JSON for each change, so a kill costs a line at most. A file is claimed
// before it is written, so no kill can make it look like a user's. Any thread may use a manifest.
// Values that go in or come out are shared, and nobody may change them.
#ifndef STORE_MANIFEST_H
#define STORE_MANIFEST_H

#include "os/json.h"
#include "store/key.h"

#include <pthread.h>

typedef struct {
    const char *outputs;
    bool was_found; // on disk
    pthread_mutex_t mutex;
    json_t *items;
    int descriptor; // -1 before manifest_begin(), when changes stay in memory
    size_t size;
    size_t outdated; // the bytes of lines that later ones replace, roughly
} Manifest;

// Changes nothing. Call manifest_close() even after a failure.
GmStatus manifest_load(Manifest *manifest, const char *outputs, GmError *error);
// From now on changes reach the file.
GmStatus manifest_begin(Manifest *manifest, GmError *error);
void manifest_close(Manifest *manifest);

// A new reference, or NULL.
json_t *manifest_get(Manifest *manifest, const char *name, const char *field);
// Takes over the reference to `value`.
GmStatus manifest_set(Manifest *manifest, const char *name, const char *field, json_t *value,
                      Durability durability, GmError *error);

// The same for a stage. It has "batch", where its inputs are and how its answers are named;
// "by_content", the paths of the inputs that are not named as such; and "results".
json_t *manifest_get_of_stage(Manifest *manifest, const char *stage, const char *field);
GmStatus manifest_set_of_stage(Manifest *manifest, const char *stage, const char *field,
                               json_t *value, Durability durability, GmError *error);

// Has "settings", those of the latest search, and the "state" of the latest run.
#define MANIFEST_RUN_NAME "/"

// ---- The one door ----

// How every output is written. A file that gridmill did not write is first copied to retired/.
// `source` is the key of what the content is made from, or NULL.
GmStatus output_write(Manifest *manifest, const char *name, const GmBuffer *content,
                      const Key *source, Durability durability, GmError *error);
// Copies a file to retired/, because something else is to take its place.
GmStatus output_spare(const Manifest *manifest, const char *name, GmError *error);
// Moves a file to retired/. One that is there already gets a number.
GmStatus output_retire(const Manifest *manifest, const char *name, const char *reason,
                       GmError *error);
Path output_retired_path(const Manifest *manifest, const char *name);

// `bytes` is the key of a file's content.
bool output_is_ours(Manifest *manifest, const char *name, Key bytes);
GmStatus output_claim(Manifest *manifest, const char *name, Key bytes, GmError *error);
// Whether the file is there, and is ours.
bool output_is_intact(Manifest *manifest, const char *name);
// Whether the file is as it was when its source was noted; and unless `source` is NULL, whether
// this release made it from that.
bool output_is_current(Manifest *manifest, const char *name, const Key *source);
GmStatus output_note_source(Manifest *manifest, const char *name, Key bytes, Key source,
                            GmError *error);

#endif
