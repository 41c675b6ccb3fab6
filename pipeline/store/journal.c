#include "store/journal.h"

#include "os/console.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Compaction waits until the file has doubled and gained this much, so its cost stays a constant
// share of the writing, and short runs never pay it.
enum { SLACK_BYTES = 2 << 20 };
enum {
    // Records are packed this much at a time, so that compaction never holds all their lines.
    PIECE_BYTES = 1 << 20,
    // Compaction holds the records, twice over before a thinning, and their packed form.
    COMPACTION_BYTES_PER_BYTE = 12,
    COMPACTION_BYTES = 8 << 20,
};

// `size` is SIZE_MAX for the whole file.
static GmStatus read_content(const char *path, size_t size, JournalContent *content, GmError *error)
{
    *content = (JournalContent){0};
    FILE *stream;
    GmStatus status = file_open(path, &stream, error);
    if (status != GM_OK)
        return status;
    struct stat facts;
    if (fstat(fileno(stream), &facts) != 0)
        status = file_fail(error, path, "read");
    else
        status = journal_decode(path, stream, size < SIZE_MAX ? size : (size_t)facts.st_size,
                                content, error);
    fclose(stream);
    return status == GM_NO_MEMORY ? gm_fail(error, status, "%s: out of memory", path) : status;
}

GmStatus journal_read(const char *path, JournalContent *content, GmError *error)
{
    *content = (JournalContent){0};
    const GmStatus status =
        file_exists(path) ? read_content(path, SIZE_MAX, content, error) : GM_OK;
    if (status == GM_OK && content->damage > 0)
        console_warning("%s: skipped %zu damaged part%s; the intact records stand, and any lost "
                        "work will be redone",
                        path, content->damage, content->damage == 1 ? "" : "s");
    return status;
}

static void encode_set(const Journal *journal, const RecordSet *set, GmBuffer *bytes)
{
    GmBuffer lines = {0};
    size_t next = 0;
    do {
        while (next < set->count && lines.size < PIECE_BYTES)
            record_format(&set->records[next++], &lines);
        journal_encode(gm_buffer_text(&journal->settings), &lines, bytes);
        gm_buffer_clear(&lines);
    } while (next < set->count);
    gm_buffer_free(&lines);
}

void journal_init(Journal *journal, const char *path)
{
    *journal = (Journal){.path = path_of("%s", path)};
    pthread_mutex_init(&journal->pending_mutex, NULL);
    pthread_mutex_init(&journal->file_mutex, NULL);
}

GmStatus journal_load(Journal *journal, GmError *error)
{
    const JournalContent *earlier = &journal->earlier;
    const GmStatus status = journal_read(journal->path.text, &journal->earlier, error);
    journal->size = earlier->whole_size;
    // A guess, which takes all lines to pack equally well.
    const double share = (double)earlier->set.bytes / (double)(earlier->text_size + 1);
    journal->compact_size = (size_t)(share * (double)journal->size);
    return status;
}

GmStatus journal_absorb(Journal *journal, const JournalContent *guest, GmError *error)
{
    RecordSet *own = &journal->earlier.set;
    for (size_t i = 0; i < guest->set.count; i++)
        if (!record_set_add(own, &guest->set.records[i]))
            return gm_fail_memory(error);
    record_set_thin(own);
    journal->has_guests = true;
    return GM_OK;
}

// A link is followed to a journal, and to no other file.
static GmStatus detach_unless_journal(const Journal *journal, GmError *error)
{
    const char *path = journal->path.text;
    return journal->earlier.settings || !file_exists(path) ? GM_OK : file_detach(path, error);
}

// Replaces the file by what `earlier` holds. A damaged one is kept, for whoever wants to know what
// happened.
static GmStatus rewrite(Journal *journal, GmError *error)
{
    const char *path = journal->path.text;
    GmStatus status = GM_OK;
    const Path copy = path_of("%s.damaged", path);
    if (journal->earlier.damage > 0 && (status = file_detach(copy.text, error)) == GM_OK)
        status = file_copy(path, copy.text, error);
    if (status == GM_OK)
        status = detach_unless_journal(journal, error);
    GmBuffer bytes = {0};
    encode_set(journal, &journal->earlier.set, &bytes);
    if (status == GM_OK)
        status = file_replace(path, &bytes, FILE_DURABLE, error);
    journal->size = journal->compact_size = bytes.size;
    journal->settings_are_stored = true;
    gm_buffer_free(&bytes);
    return status;
}

static GmStatus cut_torn_tail(const Journal *journal, GmError *error)
{
    const char *path = journal->path.text;
    struct stat facts;
    if (journal->size == 0) // the first flush replaces it
        return detach_unless_journal(journal, error);
    if (stat(path, &facts) != 0 || (size_t)facts.st_size == journal->size)
        return GM_OK;
    return truncate(path, (off_t)journal->size) == 0 ? GM_OK : file_fail(error, path, "truncate");
}

GmStatus journal_begin(Journal *journal, const char *settings, GmError *error)
{
    const JournalContent *earlier = &journal->earlier;
    gm_buffer_puts(&journal->settings, settings);
    journal->settings_are_stored =
        earlier->settings && strcmp(earlier->settings, small_text(&journal->settings)) == 0;
    if (earlier->damage > 0 || journal->has_guests || journal_compaction_due(journal) > 0)
        return rewrite(journal, error);
    const GmStatus status = cut_torn_tail(journal, error);
    return status == GM_OK ? journal_flush(journal, error) : status;
}

void journal_close(Journal *journal)
{
    journal_content_free(&journal->earlier);
    gm_buffer_free(&journal->settings);
    gm_buffer_free(&journal->pending);
    pthread_mutex_destroy(&journal->pending_mutex);
    pthread_mutex_destroy(&journal->file_mutex);
}

static bool enqueue(Journal *journal, const GmBuffer *lines)
{
    pthread_mutex_lock(&journal->pending_mutex);
    if (!lines->failed)
        gm_buffer_append(&journal->pending, lines->data, lines->size);
    const bool queued = !lines->failed && !journal->pending.failed;
    journal->pending.failed = false;
    pthread_mutex_unlock(&journal->pending_mutex);
    return queued;
}

bool journal_append(Journal *journal, const Record *record)
{
    GmBuffer line = {0};
    record_format(record, &line);
    const bool queued = enqueue(journal, &line);
    gm_buffer_free(&line);
    return queued;
}

static GmStatus write_lines(Journal *journal, const GmBuffer *lines, GmError *error)
{
    const char *path = journal->path.text;
    GmBuffer bytes = {0};
    journal_encode(gm_buffer_text(&journal->settings), lines, &bytes);
    GmStatus status;
    if (bytes.failed) {
        status = gm_fail(error, enqueue(journal, lines) ? GM_NO_MEMORY : GM_IO_FAILURE,
                         "%s: out of memory", path);
    } else {
        status = journal->size == 0 ? file_replace(path, &bytes, FILE_DURABLE, error)
                                    : file_append(path, &bytes, error);
        status = status == GM_OK ? GM_OK : GM_IO_FAILURE;
    }
    journal->broken = status == GM_IO_FAILURE;
    journal->settings_are_stored |= status == GM_OK;
    journal->size += status == GM_OK ? bytes.size : 0;
    gm_buffer_free(&bytes);
    return status;
}

GmStatus journal_flush(Journal *journal, GmError *error)
{
    pthread_mutex_lock(&journal->file_mutex);
    pthread_mutex_lock(&journal->pending_mutex);
    GmBuffer lines = journal->pending;
    journal->pending = (GmBuffer){0};
    pthread_mutex_unlock(&journal->pending_mutex);

    const bool has_news = lines.size > 0 || !journal->settings_are_stored;
    const GmStatus status =
        has_news && !journal->broken ? write_lines(journal, &lines, error) : GM_OK;
    pthread_mutex_unlock(&journal->file_mutex);
    gm_buffer_free(&lines);
    return status;
}

size_t journal_compaction_due(Journal *journal)
{
    pthread_mutex_lock(&journal->file_mutex);
    const bool due = !journal->broken && journal->size > 2 * journal->compact_size + SLACK_BYTES;
    const size_t bytes = COMPACTION_BYTES + COMPACTION_BYTES_PER_BYTE * journal->compact_size;
    pthread_mutex_unlock(&journal->file_mutex);
    return due ? bytes : 0;
}

// Appends the members that were flushed after the file had `covered` bytes, as they are.
static GmStatus append_tail(const Journal *journal, size_t covered, GmBuffer *bytes, GmError *error)
{
    const size_t size = journal->size - covered;
    char *room = gm_buffer_reserve(bytes, size);
    FILE *stream;
    GmStatus status = room ? file_open(journal->path.text, &stream, error) : gm_fail_memory(error);
    if (status != GM_OK)
        return status;
    if (fseeko(stream, (off_t)covered, SEEK_SET) == 0 && fread(room, 1, size, stream) == size)
        gm_buffer_commit(bytes, size);
    else
        status = file_fail(error, journal->path.text, "read");
    fclose(stream);
    return status;
}

GmStatus journal_compact(Journal *journal, GmError *error)
{
    pthread_mutex_lock(&journal->file_mutex);
    const size_t covered = journal->size;
    pthread_mutex_unlock(&journal->file_mutex);

    JournalContent content;
    GmBuffer compact = {0};
    GmStatus status = read_content(journal->path.text, covered, &content, error);
    if (status == GM_OK)
        encode_set(journal, &content.set, &compact);
    journal_content_free(&content);

    pthread_mutex_lock(&journal->file_mutex);
    if (status == GM_OK)
        status = append_tail(journal, covered, &compact, error);
    if (status == GM_OK) {
        status = file_replace(journal->path.text, &compact, FILE_DURABLE, error);
        // After a failure the file may be the old one or the new.
        journal->broken |= status == GM_IO_FAILURE;
    }
    if (status == GM_OK)
        journal->size = compact.size;
    journal->compact_size = journal->size;
    pthread_mutex_unlock(&journal->file_mutex);
    gm_buffer_free(&compact);
    return status;
}
