#include "store/migrate.h"

#include "store/layout.h"

#include <string.h>
#include <unistd.h>

static const uint64_t REVISION_OF_1_0 = 0x5c07be5a7493822a;
static const uint64_t REVISION_OF_1_1 = 0x5c956ebb41a5229f;

bool migrate_can_join(uint64_t revision)
{
    return revision == REVISION_OF_1_0 || revision == REVISION_OF_1_1;
}

typedef struct {
    Manifest *manifest;
    // Release 1.1 has a key on each line of a stage's file. Release 1.0 has a file for each
    // output, named by the key of its name, which ends in the key of its bytes.
    json_t *stamps;
    json_t *summary; // NULL unless one of those releases wrote it
    GmError ignored; // in memory, nothing fails
} Migration;

static void read_stamps(Migration *migration, const char *folder, const char *file)
{
    GmBuffer text = {0};
    file_read(layout_path(folder, file).text, &text, &migration->ignored);
    Key name;
    const bool is_of_one_output = key_parse(file, &name);
    for (char *rest = text.data; rest;) {
        Key key;
        const char *word = strsep(&rest, " \n");
        const size_t length = strlen(word);
        if (length >= KEY_DIGITS && key_parse(word + length - KEY_DIGITS, &key))
            json_object_set_new(migration->stamps,
                                key_text(is_of_one_output ? key_join(name, key) : key).text,
                                json_true());
    }
    gm_buffer_free(&text);
}

// `source` is NULL for the stamp that says only whose a file is.
static bool is_stamped(const Migration *migration, const char *name, Key bytes, const Key *source)
{
    Key stamp = key_join(key_of_text(name), bytes);
    if (source)
        stamp = key_join(stamp, key_join(*source, key_of_text("1.1.0")));
    return json_object_get(migration->stamps, key_text(stamp).text) != NULL;
}

static bool read_key(Migration *migration, const char *name, Key *bytes)
{
    return key_of_file(layout_path(migration->manifest->outputs, name).text, bytes,
                       &migration->ignored) == GM_OK;
}

static void claim(Migration *migration, const char *name)
{
    Key bytes;
    if (read_key(migration, name, &bytes))
        output_claim(migration->manifest, name, bytes, &migration->ignored);
}

// Returns whether the file is stamped.
static bool claim_if_stamped(Migration *migration, const char *name, const Key *source)
{
    Key bytes;
    return read_key(migration, name, &bytes) && is_stamped(migration, name, bytes, source) &&
           output_claim(migration->manifest, name, bytes, &migration->ignored) == GM_OK;
}

static void claim_folder(Migration *migration, const char *folder)
{
    Listing listing;
    folder_list(layout_path(migration->manifest->outputs, folder).text, &listing,
                &migration->ignored);
    for (size_t i = 0; i < listing.count; i++)
        claim_if_stamped(migration, layout_path(folder, listing_name(&listing, i)).text, NULL);
    listing_free(&listing);
}

// A stamp ties a certificate to its board and to the checker's verdict. Without one, nothing but
// the search's word stood behind the entry's claims.
static void migrate_certificate(Migration *migration, json_t *entry, Key content)
{
    const Path name = json_text_bytes(json_text_at(entry, "certificate"));
    const int64_t bound = json_integer_at(entry, "certified_bound");
    const Key verdict = key_join(content, key_of(&bound, sizeof bound));
    Key bytes;
    const bool is_checked =
        read_key(migration, name.text, &bytes) && is_stamped(migration, name.text, bytes, &verdict);
    if (is_checked) {
        output_note_source(migration->manifest, name.text, bytes, verdict, &migration->ignored);
        manifest_set(migration->manifest, name.text, "figures", json_integer(bound),
                     FILE_DISPOSABLE, &migration->ignored);
    } else {
        json_object_del(entry, "certificate");
        json_object_del(entry, "certified_bound");
    }
    if (json_object_get(entry, "optimal") &&
        !(is_checked && bound == json_integer_at(entry, "score"))) {
        json_object_set_new(entry, "optimal", json_false());
        json_set_integer(entry, "proved", 0);
    }
}

static void migrate_entry(Migration *migration, const char *stage, json_t *entry, json_t *answers)
{
    // Release 1.0 does not name the file of an answer to an input.
    const Path name =
        json_object_get(entry, "name")
            ? path_of("%s/%s.out", stage, json_text_bytes(json_text_at(entry, "name")).text)
            : json_text_bytes(json_text_at(entry, "grid"));
    Key bytes;
    if (!read_key(migration, name.text, &bytes))
        return;
    Key content = {0};
    const bool has_input = key_parse(json_text_at(entry, "input_hash"), &content);
    const Key drawn_from = has_input ? key_join(content, bytes) : bytes;
    const Path picture = json_text_bytes(json_text_at(entry, "picture"));
    claim_if_stamped(migration, picture.text, &drawn_from);
    if (has_input && !key_is(bytes, json_text_at(entry, "answer_hash")))
        return;
    // Release 1.0 stamped no answers. Its summary knows them, and which were a user's.
    if (has_input && !json_is_true_at(entry, "kept"))
        claim(migration, name.text);
    migrate_certificate(migration, entry, content);
    if (!has_input && output_is_ours(migration->manifest, name.text, bytes)) {
        json_object_set_new(entry, "input_hash", json_string(key_text(content).text));
        json_object_set_new(entry, "answer_hash", json_string(key_text(bytes).text));
    }
    manifest_set(migration->manifest, name.text, "figures", json_incref(entry), FILE_DISPOSABLE,
                 &migration->ignored);
    json_array_append_new(answers, json_text(name.text));
}

static json_t *items_of_stage(const json_t *items, const char *stage)
{
    json_t *own = json_array();
    for (size_t i = 0; i < json_array_size(items); i++)
        if (strcmp(json_text_at(json_array_get(items, i), "stage"), stage) == 0)
            json_array_append(own, json_array_get(items, i));
    return own;
}

static void migrate_stage(Migration *migration, const char *stage)
{
    claim_folder(migration, stage);
    claim_folder(migration, path_of("%s/certificates", stage).text);
    claim_folder(migration, path_of("pictures/%s", stage).text);

    const json_t *summary = migration->summary;
    json_t *entries = json_object_get(summary, stage);
    if (!entries)
        return;
    json_t *answers = json_array();
    if (json_is_object(entries))
        migrate_entry(migration, stage, entries, answers);
    for (size_t i = 0; i < json_array_size(entries); i++)
        migrate_entry(migration, stage, json_array_get(entries, i), answers);
    manifest_set_of_stage(migration->manifest, stage, "results",
                          json_pack("{s:o, s:o, s:o}", "answers", answers, "errors",
                                    items_of_stage(json_object_get(summary, "errors"), stage),
                                    "left",
                                    items_of_stage(json_object_get(summary, "left"), stage)),
                          FILE_DISPOSABLE, &migration->ignored);
    if (json_is_string(json_object_get(summary, "answer_name")))
        manifest_set_of_stage(
            migration->manifest, stage, "batch",
            json_pack("{s:O}", "answer_name", json_object_get(summary, "answer_name")),
            FILE_DISPOSABLE, &migration->ignored);
}

static void migrate_overview(Migration *migration)
{
    Manifest *manifest = migration->manifest;
    claim(migration, SUMMARY_FILE);
    GmBuffer report = {0};
    file_read(layout_path(manifest->outputs, REPORT_FILE).text, &report, &migration->ignored);
    if (strstr(gm_buffer_text(&report), "<title>gridmill report"))
        claim(migration, REPORT_FILE);
    gm_buffer_free(&report);
    manifest_set(
        manifest, MANIFEST_RUN_NAME, "state",
        json_string(json_is_true_at(migration->summary, "running") ? "running" : "finished"),
        FILE_DISPOSABLE, &migration->ignored);
    manifest_set(manifest, MANIFEST_RUN_NAME, "settings",
                 json_pack("{s:O*, s:O*}", "seed", json_object_get(migration->summary, "seed"),
                           "effort", json_object_get(migration->summary, "effort")),
                 FILE_DISPOSABLE, &migration->ignored);
}

static json_t *old_summary(const char *outputs)
{
    json_t *summary = json_restore(layout_path(outputs, SUMMARY_FILE).text);
    const char *version = json_text_at(summary, "version");
    if ((strcmp(version, "1.0.0") == 0 || strcmp(version, "1.1.0") == 0) &&
        json_object_get(summary, "left") && json_object_get(summary, "errors"))
        return summary;
    json_decref(summary);
    return NULL;
}

void migrate_folder(Manifest *manifest, Recognise *recognise, const void *context)
{
    const char *outputs = manifest->outputs;
    Migration migration = {manifest, json_object(), .summary = old_summary(outputs)};
    const Path stamps = layout_path(outputs, "state/stamps");
    Listing listing;
    folder_list(stamps.text, &listing, &migration.ignored);
    for (size_t i = 0; i < listing.count; i++)
        read_stamps(&migration, stamps.text, listing_name(&listing, i));
    listing_free(&listing);

    bool has_journals = false;
    folder_list(outputs, &listing, &migration.ignored);
    for (size_t i = 0; i < listing.count; i++) {
        const char *stage = listing_name(&listing, i);
        for (const char *const *file = recognise(context, stage); file && *file; file++)
            claim(&migration, layout_path(stage, *file).text);
        if (file_exists(layout_journal(outputs, stage).text)) {
            has_journals = true;
            migrate_stage(&migration, stage);
        }
    }
    listing_free(&listing);
    if (migration.summary && (has_journals || file_exists(layout_path(outputs, STATUS_FILE).text)))
        migrate_overview(&migration);
    json_decref(migration.summary);
    json_decref(migration.stamps);
}

// Their files are named by a key, or after a stage.
static void remove_folder(const char *outputs, const char *name)
{
    const Path folder = layout_path(outputs, name);
    Listing listing;
    GmError ignored;
    folder_list(folder.text, &listing, &ignored);
    for (size_t i = 0; i < listing.count; i++) {
        Key key;
        const char *file = listing_name(&listing, i);
        if (key_parse(file, &key) || file_exists(layout_journal(outputs, file).text))
            file_remove(layout_path(folder.text, file).text);
    }
    listing_free(&listing);
    rmdir(folder.text);
}

void migrate_clean_up(const char *outputs)
{
    remove_folder(outputs, "state/stamps");
    remove_folder(outputs, "state/certificates");
}
