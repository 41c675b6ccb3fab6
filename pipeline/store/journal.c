#include "store/journal.h"

#include "os/console.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Compaction waits until the file has doubled and gained this much, so its cost stays a constant
// share of the writing, and short runs never pay it.
enum { SLACK_BYTES = 2 << 20 };
// The length of a line without its payload.
enum { USUAL_FIELD_BYTES = 90 };

static GmStatus read_content(const char *path, JournalContent *content, GmError *error)
{
    *content = (JournalContent){0};
    GmBuffer bytes = {0};
    GmStatus status = file_exists(path) ? file_read(path, &bytes, error) : GM_OK;
    if (status == GM_OK)
        status = journal_decode(path, bytes.data, bytes.size, content, error);
    gm_buffer_free(&bytes);
    return status;
}

GmStatus journal_read(const char *path, JournalContent *content, GmError *error)
{
    const GmStatus status = read_content(path, content, error);
    if (status == GM_OK && content->damage > 0)
        console_warning("%s: skipped %zu damaged part%s; the %zu intact records stand, and any "
                        "lost work will be redone",
                        path, content->damage, content->damage == 1 ? "" : "s", content->count);
    return status;
}

// The first record from `index` on that compaction keeps, or the count. A state stands for its
// search's past, so it makes the jobs up to its step needless, and the earlier states of its round.
static size_t next_needed(const JournalContent *content, size_t index)
{
    const Record *records = content->records;
    for (size_t later = index + 1;
         later < content->count && record_same_search(&records[index], &records[later]); later++) {
        if (records[later].kind != RECORD_STATE)
            continue;
        if (records[index].kind == RECORD_STATE && records[index].round != records[later].round)
            break;
        index = later;
    }
    return index;
}

static void encode_needed(const Journal *journal, const JournalContent *content, GmBuffer *bytes)
{
    GmBuffer lines = {0};
    for (size_t i = 0; (i = next_needed(content, i)) < content->count; i++)
        record_format(&content->records[i], &lines);
    journal_encode(gm_buffer_text(&journal->settings), &lines, bytes);
    gm_buffer_free(&lines);
}

// What compaction would leave of the file, if all its lines pack equally well.
static size_t guess_compact_size(const JournalContent *content)
{
    size_t needed = 0;
    for (size_t i = 0; (i = next_needed(content, i)) < content->count; i++)
        needed += USUAL_FIELD_BYTES + strlen(content->records[i].payload);
    const double share = (double)needed / (double)(content->text.size + 1);
    return (size_t)(share * (double)content->whole_size);
}

GmStatus journal_open(Journal *journal, const char *path, GmError *error)
{
    *journal = (Journal){.path = path_of("%s", path)};
    pthread_mutex_init(&journal->pending_mutex, NULL);
    pthread_mutex_init(&journal->file_mutex, NULL);
    const GmStatus status = journal_read(path, &journal->earlier, error);
    journal->size = journal->earlier.whole_size;
    journal->compact_size = guess_compact_size(&journal->earlier);
    return status;
}

// Keeps a copy of a damaged file, for whoever wants to know what happened, and compacts it.
static GmStatus heal(Journal *journal, GmError *error)
{
    GmBuffer bytes = {0};
    GmStatus status = file_read(journal->path.text, &bytes, error);
    if (status == GM_OK)
        status = file_replace(path_of("%s.damaged", journal->path.text).text, &bytes, FILE_DURABLE,
                              error);
    gm_buffer_free(&bytes);
    return status == GM_OK ? journal_compact(journal, error) : status;
}

static GmStatus cut_torn_tail(const Journal *journal, GmError *error)
{
    const char *path = journal->path.text;
    struct stat facts;
    if (stat(path, &facts) != 0 || (size_t)facts.st_size == journal->size)
        return GM_OK;
    return truncate(path, (off_t)journal->size) == 0 ? GM_OK : file_fail(error, path, "truncate");
}

GmStatus journal_begin(Journal *journal, const char *settings, GmError *error)
{
    const JournalContent *earlier = &journal->earlier;
    gm_buffer_puts(&journal->settings, settings);
    journal->settings_are_stored = earlier->settings && strcmp(earlier->settings, settings) == 0;
    GmStatus status = gm_buffer_status(&journal->settings, error);
    if (status == GM_OK)
        status = cut_torn_tail(journal, error);
    if (status == GM_OK && earlier->damage > 0)
        status = heal(journal, error);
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

void journal_append(Journal *journal, const Record *record)
{
    GmBuffer line = {0};
    record_format(record, &line);
    pthread_mutex_lock(&journal->pending_mutex);
    gm_buffer_append(&journal->pending, line.data, line.size);
    journal->pending.failed |= line.failed;
    pthread_mutex_unlock(&journal->pending_mutex);
    gm_buffer_free(&line);
}

GmStatus journal_flush(Journal *journal, GmError *error)
{
    pthread_mutex_lock(&journal->file_mutex);
    pthread_mutex_lock(&journal->pending_mutex);
    GmBuffer lines = journal->pending;
    journal->pending = (GmBuffer){0};
    pthread_mutex_unlock(&journal->pending_mutex);

    GmStatus status = GM_OK;
    if (!journal->broken && (lines.size > 0 || lines.failed || !journal->settings_are_stored)) {
        GmBuffer bytes = {0};
        journal_encode(gm_buffer_text(&journal->settings), &lines, &bytes);
        status = journal->size == 0 || bytes.failed
                     ? file_replace(journal->path.text, &bytes, FILE_DURABLE, error)
                     : file_append(journal->path.text, &bytes, error);
        journal->broken = status != GM_OK;
        journal->settings_are_stored = true;
        journal->size += journal->broken ? 0 : bytes.size;
        gm_buffer_free(&bytes);
    }
    pthread_mutex_unlock(&journal->file_mutex);
    gm_buffer_free(&lines);
    return status;
}

GmStatus journal_absorb(Journal *journal, const JournalContent *others, size_t count,
                        GmError *error)
{
    JournalContent *own = &journal->earlier;
    for (const JournalContent *other = others; other < others + count; other++)
        for (size_t i = 0; (i = next_needed(other, i)) < other->count; i++)
            if (!record_find(&other->records[i], own->records, own->count))
                journal_append(journal, &other->records[i]);
    const GmStatus status = journal_flush(journal, error);
    if (status != GM_OK)
        return status;
    journal_content_free(own);
    return read_content(journal->path.text, own, error);
}

bool journal_is_bloated(Journal *journal)
{
    pthread_mutex_lock(&journal->file_mutex);
    const bool bloated =
        !journal->broken && journal->size > 2 * journal->compact_size + SLACK_BYTES;
    pthread_mutex_unlock(&journal->file_mutex);
    return bloated;
}

// Gives the compact form of the file, and how many of the file's bytes that stands for.
static GmStatus compact_copy(Journal *journal, GmBuffer *compact, size_t *covered, GmError *error)
{
    GmBuffer bytes = {0};
    pthread_mutex_lock(&journal->file_mutex);
    GmStatus status = file_read(journal->path.text, &bytes, error);
    pthread_mutex_unlock(&journal->file_mutex);

    JournalContent content = {0};
    if (status == GM_OK)
        status = journal_decode(journal->path.text, bytes.data, bytes.size, &content, error);
    *covered = bytes.size;
    gm_buffer_free(&bytes);
    if (status == GM_OK)
        encode_needed(journal, &content, compact);
    journal_content_free(&content);
    return status;
}

GmStatus journal_compact(Journal *journal, GmError *error)
{
    GmBuffer compact = {0};
    GmBuffer current = {0};
    size_t covered;
    GmStatus status = compact_copy(journal, &compact, &covered, error);

    // Members that were flushed meanwhile move over as they are.
    pthread_mutex_lock(&journal->file_mutex);
    if (status == GM_OK)
        status = file_read(journal->path.text, &current, error);
    if (status == GM_OK && current.size > covered)
        gm_buffer_append(&compact, current.data + covered, current.size - covered);
    if (status == GM_OK)
        status = file_replace(journal->path.text, &compact, FILE_DURABLE, error);
    if (status == GM_OK)
        journal->size = compact.size;
    journal->compact_size = journal->size;
    pthread_mutex_unlock(&journal->file_mutex);

    gm_buffer_free(&compact);
    gm_buffer_free(&current);
    return status;
}
