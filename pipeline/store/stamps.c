#include "store/stamps.h"

#include <gridmill/version.h>

#include <fcntl.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// So many unused stamps are not worth a rewrite.
enum { SLACK_STAMPS = 1000 };

typedef struct {
    Key key;
    bool used;
} Stamp;

static int compare_stamps(const void *a, const void *b)
{
    return key_compare(((const Stamp *)a)->key, ((const Stamp *)b)->key);
}

// Finds a stamp, or makes it. NULL if memory ran out.
static Stamp *insert(Stamps *stamps, Key key)
{
    Stamp *fresh = malloc(sizeof *fresh);
    if (!fresh)
        return NULL;
    *fresh = (Stamp){.key = key};
    Stamp **place = tsearch(fresh, &stamps->tree, compare_stamps);
    if (place && *place == fresh)
        stamps->count++;
    else
        free(fresh);
    return place ? *place : NULL;
}

static bool use(Stamps *stamps, Key key)
{
    Stamp **place = tfind(&(Stamp){.key = key}, &stamps->tree, compare_stamps);
    if (place) {
        stamps->used += !(*place)->used;
        (*place)->used = true;
    }
    return place != NULL;
}

static bool has(Stamps *stamps, Key key)
{
    pthread_mutex_lock(&stamps->mutex);
    const bool found = use(stamps, key);
    pthread_mutex_unlock(&stamps->mutex);
    return found;
}

// A line starts with its newline, so that one which a kill has cut short spoils no other.
static GmStatus append(Stamps *stamps, Key key, GmError *error)
{
    const char *path = stamps->path.text;
    if (stamps->descriptor < 0) {
        const GmStatus status = folder_make_for(path, error);
        if (status != GM_OK)
            return status;
        stamps->descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
        if (stamps->descriptor < 0)
            return file_fail(error, path, "write");
    }
    char line[1 + KEY_DIGITS] = "\n";
    memcpy(line + 1, key_text(key).text, KEY_DIGITS);
    return file_write_all(stamps->descriptor, path, line, sizeof line, error);
}

static GmStatus add(Stamps *stamps, Key key, GmError *error)
{
    pthread_mutex_lock(&stamps->mutex);
    GmStatus status = GM_OK;
    if (!use(stamps, key)) {
        status = append(stamps, key, error);
        if (status == GM_OK && !(insert(stamps, key) && use(stamps, key)))
            status = gm_fail_memory(error);
    }
    pthread_mutex_unlock(&stamps->mutex);
    return status;
}

GmStatus stamps_open(Stamps *stamps, const char *outputs, const char *group, GmError *error)
{
    *stamps = (Stamps){
        .outputs = outputs,
        .path = path_of("%s/state/stamps/%s", outputs, group),
        .descriptor = -1,
    };
    pthread_mutex_init(&stamps->mutex, NULL);
    GmBuffer text = {0};
    GmStatus status =
        file_exists(stamps->path.text) ? file_read(stamps->path.text, &text, error) : GM_OK;
    for (char *rest = text.data; status == GM_OK && rest;) {
        Key key;
        if (key_parse(strsep(&rest, "\n"), &key) && !insert(stamps, key))
            status = gm_fail_memory(error);
    }
    gm_buffer_free(&text);
    return status;
}

static void list_used(const void *node, VISIT visit, void *text)
{
    const Stamp *stamp = *(Stamp *const *)node;
    if ((visit == postorder || visit == leaf) && stamp->used)
        gm_buffer_printf(text, "\n%s", key_text(stamp->key).text);
}

static void close_file(Stamps *stamps)
{
    if (stamps->descriptor >= 0)
        close(stamps->descriptor);
    stamps->descriptor = -1;
}

GmStatus stamps_prune(Stamps *stamps, GmError *error)
{
    if (stamps->count <= 2 * stamps->used + SLACK_STAMPS)
        return GM_OK;
    close_file(stamps);
    GmBuffer text = {0};
    twalk_r(stamps->tree, list_used, &text);
    const GmStatus status = file_replace(stamps->path.text, &text, FILE_DISPOSABLE, error);
    gm_buffer_free(&text);
    return status;
}

void stamps_close(Stamps *stamps)
{
    close_file(stamps);
    tdestroy(stamps->tree, free);
    pthread_mutex_destroy(&stamps->mutex);
}

static Key stamp_of_bytes(const char *name, Key bytes)
{
    return key_join(key_of_text(name), bytes);
}

// Another release may draw differently, so the version counts as a source.
static Key stamp_of_source(const char *name, Key bytes, Key source)
{
    return key_join(stamp_of_bytes(name, bytes), key_join(source, key_of_text(GM_VERSION)));
}

// Release 1.0 kept a file for each stamp, which ends in the key of the bytes.
static bool has_old_stamp(const Stamps *stamps, const char *name, Key bytes)
{
    const Path path =
        path_of("%s/state/stamps/%s", stamps->outputs, key_text(key_of_text(name)).text);
    GmBuffer text = {0};
    GmError ignored;
    file_read(path.text, &text, &ignored);
    const bool found = strstr(gm_buffer_text(&text), key_text(bytes).text) != NULL;
    gm_buffer_free(&text);
    return found;
}

bool stamps_is_ours(Stamps *stamps, const char *name, Key bytes)
{
    return has(stamps, stamp_of_bytes(name, bytes)) || has_old_stamp(stamps, name, bytes);
}

GmStatus stamps_claim(Stamps *stamps, const char *name, Key bytes, GmError *error)
{
    return add(stamps, stamp_of_bytes(name, bytes), error);
}

bool stamps_is_current(Stamps *stamps, const char *name, Key source)
{
    Key bytes;
    GmError ignored;
    if (key_of_file(path_of("%s/%s", stamps->outputs, name).text, &bytes, &ignored) != GM_OK)
        return false;
    has(stamps, stamp_of_bytes(name, bytes)); // so that it outlives a pruning too
    return has(stamps, stamp_of_source(name, bytes, source));
}

GmStatus stamps_note_source(Stamps *stamps, const char *name, Key bytes, Key source, GmError *error)
{
    return add(stamps, stamp_of_source(name, bytes, source), error);
}
