#include "store/manifest.h"

#include "os/console.h"
#include "store/layout.h"

#include <gridmill/version.h>

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The file is rewritten once half of it, and this much more, is outdated.
enum { MANIFEST_VERSION = 1, SLACK_BYTES = 256 << 10 };

static const char HEADER[] = "gridmill-manifest ";

// A change is [NAME, FIELD, VALUE]. `size` is that of its line.
static void apply(Manifest *manifest, const json_t *change, size_t size)
{
    const char *name = json_string_value(json_array_get(change, 0));
    const char *field = json_string_value(json_array_get(change, 1));
    if (!name || !field || !json_array_get(change, 2))
        return;
    if (!json_object_get(manifest->items, name))
        json_object_set_new(manifest->items, name, json_object());
    json_t *item = json_object_get(manifest->items, name);
    manifest->outdated += json_object_get(item, field) ? size : 0;
    json_object_set(item, field, json_array_get(change, 2));
}

GmStatus manifest_load(Manifest *manifest, const char *outputs, GmError *error)
{
    *manifest = (Manifest){.outputs = outputs, .items = json_object(), .descriptor = -1};
    pthread_mutex_init(&manifest->mutex, NULL);
    const Path path = layout_path(outputs, MANIFEST_FILE);
    GmBuffer text = {0};
    GmStatus status = file_exists(path.text) ? file_read(path.text, &text, error) : GM_OK;
    manifest->was_found = strncmp(gm_buffer_text(&text), HEADER, strlen(HEADER)) == 0;
    manifest->size = text.size;
    if (manifest->was_found &&
        strtol(gm_buffer_text(&text) + strlen(HEADER), NULL, 10) > MANIFEST_VERSION)
        status = gm_fail(error, GM_BAD_INPUT,
                         "%s: written in a newer format than this gridmill reads; use a newer one",
                         path.text);
    for (size_t at = 0; status == GM_OK && manifest->was_found && at < text.size;) {
        const size_t size = strcspn(text.data + at, "\n");
        json_t *change = json_loadb(text.data + at, size, 0, NULL);
        apply(manifest, change, size);
        json_decref(change);
        at += size + 1;
    }
    gm_buffer_free(&text);
    return status;
}

static GmStatus open_to_append(Manifest *manifest, const char *path, GmError *error)
{
    if (manifest->descriptor >= 0)
        close(manifest->descriptor);
    manifest->descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return manifest->descriptor >= 0 ? GM_OK : file_fail(error, path, "write");
}

static GmStatus rewrite(Manifest *manifest, const char *path, GmError *error)
{
    GmBuffer text = {0};
    gm_buffer_printf(&text, "%s%d\n", HEADER, MANIFEST_VERSION);
    const char *name;
    const char *field;
    json_t *item;
    json_t *value;
    json_object_foreach(manifest->items, name, item)
    {
        json_object_foreach(item, field, value)
        {
            json_t *change = json_pack("[s, s, O]", name, field, value);
            json_append(change, JSON_AS_LINE, &text);
            json_decref(change);
        }
    }
    const GmStatus status = file_replace(path, &text, FILE_DURABLE, error);
    manifest->size = text.size;
    manifest->outdated = 0;
    gm_buffer_free(&text);
    // Even after a failure the path may lead to a new file.
    GmError ignored;
    const GmStatus opened = open_to_append(manifest, path, status == GM_OK ? error : &ignored);
    return status == GM_OK ? opened : status;
}

GmStatus manifest_begin(Manifest *manifest, GmError *error)
{
    const Path path = layout_path(manifest->outputs, MANIFEST_FILE);
    GmStatus status = file_check_writable(path.text, error);
    if (status == GM_OK && manifest->was_found)
        return open_to_append(manifest, path.text, error);
    if (status == GM_OK && manifest->size > 0)
        status = output_spare(manifest, MANIFEST_FILE, error);
    if (status == GM_OK)
        status = file_detach(path.text, error);
    return status == GM_OK ? rewrite(manifest, path.text, error) : status;
}

void manifest_close(Manifest *manifest)
{
    if (manifest->descriptor >= 0)
        close(manifest->descriptor);
    json_decref(manifest->items);
    pthread_mutex_destroy(&manifest->mutex);
}

json_t *manifest_get(Manifest *manifest, const char *name, const char *field)
{
    json_t *key = json_text(name);
    pthread_mutex_lock(&manifest->mutex);
    json_t *value = json_incref(
        json_object_get(json_object_get(manifest->items, json_string_value(key)), field));
    pthread_mutex_unlock(&manifest->mutex);
    json_decref(key);
    return value;
}

static GmStatus append(Manifest *manifest, const GmBuffer *line, Durability durability,
                       GmError *error)
{
    const Path path = layout_path(manifest->outputs, MANIFEST_FILE);
    manifest->size += line->size;
    if (manifest->outdated > manifest->size / 2 + SLACK_BYTES)
        return rewrite(manifest, path.text, error);
    const GmStatus status =
        file_write_all(manifest->descriptor, path.text, small_text(line), line->size, error);
    return status == GM_OK && durability == FILE_DURABLE && fsync(manifest->descriptor) != 0
               ? file_fail(error, path.text, "sync")
               : status;
}

GmStatus manifest_set(Manifest *manifest, const char *name, const char *field, json_t *value,
                      Durability durability, GmError *error)
{
    json_t *before = manifest_get(manifest, name, field);
    json_t *change = json_pack("[o, s, o]", json_text(name), field, value);
    GmStatus status = GM_OK;
    if (!json_equal(before, value)) {
        // It starts with a newline too, so that a line which a kill has cut short spoils no other.
        GmBuffer line = {0};
        gm_buffer_puts(&line, "\n");
        json_append(change, JSON_AS_LINE, &line);
        pthread_mutex_lock(&manifest->mutex);
        apply(manifest, change, line.size);
        if (manifest->descriptor >= 0)
            status = append(manifest, &line, durability, error);
        pthread_mutex_unlock(&manifest->mutex);
        gm_buffer_free(&line);
    }
    json_decref(change);
    json_decref(before);
    return status;
}

json_t *manifest_get_of_stage(Manifest *manifest, const char *stage, const char *field)
{
    return manifest_get(manifest, path_of("/%s", stage).text, field);
}

GmStatus manifest_set_of_stage(Manifest *manifest, const char *stage, const char *field,
                               json_t *value, Durability durability, GmError *error)
{
    return manifest_set(manifest, path_of("/%s", stage).text, field, value, durability, error);
}

// ---- The one door ----

bool output_is_ours(Manifest *manifest, const char *name, Key bytes)
{
    json_t *ours = manifest_get(manifest, name, "ours");
    const bool is_ours = key_is(bytes, json_string_value(json_array_get(ours, 0))) ||
                         key_is(bytes, json_string_value(json_array_get(ours, 1)));
    json_decref(ours);
    return is_ours;
}

static GmStatus claim(Manifest *manifest, const char *name, Key bytes, const Key *replaced,
                      GmError *error)
{
    json_t *ours =
        json_pack("[s, s*]", key_text(bytes).text, replaced ? key_text(*replaced).text : NULL);
    return manifest_set(manifest, name, "ours", ours, FILE_DISPOSABLE, error);
}

GmStatus output_claim(Manifest *manifest, const char *name, Key bytes, GmError *error)
{
    return output_is_ours(manifest, name, bytes) ? GM_OK
                                                 : claim(manifest, name, bytes, NULL, error);
}

static bool key_of_output(const Manifest *manifest, const char *name, Key *bytes)
{
    GmError ignored;
    return key_of_file(layout_path(manifest->outputs, name).text, bytes, &ignored) == GM_OK;
}

bool output_is_intact(Manifest *manifest, const char *name)
{
    Key bytes;
    return key_of_output(manifest, name, &bytes) && output_is_ours(manifest, name, bytes);
}

// Another release may draw differently, so the version counts as a source.
static Key with_version(Key source)
{
    return key_join(source, key_of_text(GM_VERSION));
}

bool output_is_current(Manifest *manifest, const char *name, const Key *source)
{
    json_t *made = manifest_get(manifest, name, "made");
    Key bytes;
    const bool is_current =
        made &&
        (!source || key_is(with_version(*source), json_string_value(json_array_get(made, 1)))) &&
        key_of_output(manifest, name, &bytes) &&
        key_is(bytes, json_string_value(json_array_get(made, 0)));
    json_decref(made);
    return is_current;
}

GmStatus output_note_source(Manifest *manifest, const char *name, Key bytes, Key source,
                            GmError *error)
{
    json_t *made = json_pack("[s, s]", key_text(bytes).text, key_text(with_version(source)).text);
    return manifest_set(manifest, name, "made", made, FILE_DISPOSABLE, error);
}

Path output_retired_path(const Manifest *manifest, const char *name)
{
    return path_of("%s/retired/%s", manifest->outputs, name);
}

typedef GmStatus Transfer(const char *from, const char *to, GmError *error);

// What is retired there already gets a number, unless it has the same bytes.
static GmStatus put_aside(const char *from, const char *to, Transfer *transfer, GmError *error)
{
    Key keys[2];
    GmError ignored;
    const bool is_free = !file_exists(to) || (key_of_file(from, &keys[0], &ignored) == GM_OK &&
                                              key_of_file(to, &keys[1], &ignored) == GM_OK &&
                                              key_equal(keys[0], keys[1]));
    const GmStatus status = is_free ? GM_OK : file_move(to, path_unused(to).text, error);
    return status == GM_OK ? transfer(from, to, error) : status;
}

GmStatus output_spare(const Manifest *manifest, const char *name, GmError *error)
{
    const Path from = layout_path(manifest->outputs, name);
    const Path to = output_retired_path(manifest, name);
    const GmStatus status = put_aside(from.text, to.text, file_copy, error);
    if (status == GM_OK)
        console_note("copied %s to %s: it is to be replaced, and could not be made again",
                     from.text, to.text);
    return status;
}

GmStatus output_retire(const Manifest *manifest, const char *name, const char *reason,
                       GmError *error)
{
    const Path from = layout_path(manifest->outputs, name);
    const Path to = output_retired_path(manifest, name);
    const GmStatus status = put_aside(from.text, to.text, file_move, error);
    if (status == GM_OK)
        console_note("moved %s to %s: %s", from.text, to.text, reason);
    return status;
}

// Makes sure that nothing is lost with the file that is there, and claims the new bytes.
static GmStatus make_way(Manifest *manifest, const char *name, Key bytes, GmError *error)
{
    const Path path = layout_path(manifest->outputs, name);
    if (!file_exists(path.text))
        return output_claim(manifest, name, bytes, error);
    Key present;
    GmStatus status = file_check_writable(path.text, error);
    if (status == GM_OK)
        status = key_of_file(path.text, &present, error);
    if (status != GM_OK)
        return status;
    if (key_equal(present, bytes))
        return output_claim(manifest, name, bytes, error);
    const bool is_ours = output_is_ours(manifest, name, present);
    if (!is_ours && !key_equal(present, key_of_text("")))
        status = output_spare(manifest, name, error);
    return status == GM_OK ? claim(manifest, name, bytes, is_ours ? &present : NULL, error)
                           : status;
}

GmStatus output_write(Manifest *manifest, const char *name, const GmBuffer *content,
                      const Key *source, Durability durability, GmError *error)
{
    const Path path = layout_path(manifest->outputs, name);
    if (content->failed)
        return gm_fail(error, GM_NO_MEMORY, "%s: out of memory", path.text);
    const Key bytes = key_of_buffer(content);
    GmStatus status = make_way(manifest, name, bytes, error);
    if (status == GM_OK)
        status = file_replace(path.text, content, durability, error);
    return status == GM_OK && source ? output_note_source(manifest, name, bytes, *source, error)
                                     : status;
}
