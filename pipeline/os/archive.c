#include "os/archive.h"

#include "os/json.h"
#include "os/memory.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zip.h>
#include <zlib.h>

enum {
    UNIX_MODE_SHIFT = 16,
    // Noon of 1 January 1980. Libzip goes through local time, which some zones skip at midnight.
    DOS_DATE = 1 << 5 | 1,
    DOS_TIME = 12 << 11,
    // A member up to this size is tested before it is read, or damage would first show as a
    // baffling fault in its text. A larger one is left to its reader, which may refuse it sooner.
    MOST_TESTED_BYTES = 64 << 20,
    MOST_LINKS = 40, // in one path, as in Linux
};

// Libzip lets one thread at a time use an archive, and opening any sets up static variables.
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

// Takes over `source`, unless it fails.
static zip_t *open_source(zip_source_t *source, int flags)
{
    pthread_mutex_lock(&mutex);
    zip_t *zip = source ? zip_open_from_source(source, flags, NULL) : NULL;
    pthread_mutex_unlock(&mutex);
    return zip;
}

// Libzip would flag some names as UTF-8 that only resemble it, and readers reject a whole archive
// for one false claim. Such a name is stored with %XX for its bytes past ASCII.
static Path escaped(const char *name)
{
    Path path = {""};
    int length = 0;
    for (const char *at = name; *at && length < PATH_MAX - (int)strlen("%XX"); at++)
        length += sprintf(path.text + length, *at & 0x80 ? "%%%02X" : "%c", (unsigned char)*at);
    return path;
}

// ---- Writing ----

void archive_compress(ArchiveEntry *entry, const GmBuffer *content)
{
    entry->size = content->size;
    entry->crc = (uint32_t)crc32_z(0, (const Bytef *)content->data, content->size);
    deflate_append(content, DEFLATE_RAW, &entry->packed);
}

typedef struct {
    const ArchiveEntry *entry;
    size_t position;
} Supply;

// A source that declares its data deflated, so that libzip merely copies it.
static zip_int64_t supply_entry(void *context, void *data, zip_uint64_t size,
                                zip_source_cmd_t command)
{
    Supply *supply = context;
    const ArchiveEntry *entry = supply->entry;
    const size_t left = entry->packed.size - supply->position;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_READABLE;
    case ZIP_SOURCE_STAT:
        *(zip_stat_t *)data = (zip_stat_t){
            .valid = ZIP_STAT_SIZE | ZIP_STAT_COMP_SIZE | ZIP_STAT_CRC | ZIP_STAT_COMP_METHOD,
            .size = entry->size,
            .comp_size = entry->packed.size,
            .crc = entry->crc,
            .comp_method = ZIP_CM_DEFLATE,
        };
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_READ:
        size = size < left ? size : left;
        memcpy(data, entry->packed.data + supply->position, size);
        supply->position += size;
        return (zip_int64_t)size;
    default: // it never fails, and has nothing to open, close or free
        return 0;
    }
}

static bool add_entry(zip_t *zip, Supply *supply)
{
    const ArchiveEntry *entry = supply->entry;
    zip_source_t *source =
        entry->packed.failed ? NULL : zip_source_function(zip, supply_entry, supply);
    if (!source)
        return false;
    const zip_flags_t encoding = text_is_utf8(entry->name) ? ZIP_FL_ENC_GUESS : ZIP_FL_ENC_CP437;
    errno = 0;
    zip_int64_t added = zip_file_add(zip, entry->name, source, encoding);
    if (added < 0 && errno != ENOMEM)
        added = zip_file_add(zip, escaped(entry->name).text, source, ZIP_FL_ENC_GUESS);
    if (added < 0) {
        zip_source_free(source);
        return false;
    }
    const zip_uint64_t index = (zip_uint64_t)added;
    const zip_uint32_t mode = S_IFREG | (entry->executable ? 0755 : 0644);
    return zip_file_set_dostime(zip, index, DOS_TIME, DOS_DATE, 0) == 0 &&
           zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX,
                                            mode << UNIX_MODE_SHIFT) == 0;
}

static bool append_source(zip_source_t *source, GmBuffer *bytes)
{
    zip_stat_t facts;
    if (zip_source_stat(source, &facts) != 0 || zip_source_open(source) != 0)
        return false;
    char *room = gm_buffer_reserve(bytes, facts.size);
    const bool is_read = room && zip_source_read(source, room, facts.size) == (int64_t)facts.size;
    if (is_read)
        gm_buffer_commit(bytes, facts.size);
    zip_source_close(source);
    return is_read;
}

// The archive is made in memory, so that it reaches the disk like any answer.
void archive_pack(const ArchiveEntry *entries, size_t count, GmBuffer *zip)
{
    zip_source_t *memory = allocated(zip_source_buffer_create(NULL, 0, 0, NULL));
    zip_t *archive = allocated(open_source(memory, ZIP_TRUNCATE));
    zip_source_keep(memory);
    Supply *supplies = allocate(count, sizeof *supplies);
    bool is_whole = true;
    for (size_t i = 0; is_whole && i < count; i++) {
        supplies[i].entry = &entries[i];
        is_whole = add_entry(archive, &supplies[i]);
    }
    is_whole = is_whole && zip_close(archive) == 0;
    if (!is_whole)
        zip_discard(archive);
    if (!is_whole || !append_source(memory, zip))
        zip->failed = true;
    zip_source_free(memory);
    free(supplies);
}

// ---- Reading ----

typedef struct Member {
    const char *name; // libzip's
    zip_uint64_t index;
    size_t size;
    bool is_link;
    char *target;              // of a link, if it can be read
    const struct Member *file; // itself, or the file that a link leads to, or NULL
} Member;

struct Archive {
    Path path;
    zip_t *zip;
    size_t count;
    Member *members;
};

static int compare_members(const void *a, const void *b)
{
    return strcmp(((const Member *)a)->name, ((const Member *)b)->name);
}

static const Member *find_member(const Archive *archive, const char *name)
{
    const Member wanted = {.name = name};
    return bsearch(&wanted, archive->members, archive->count, sizeof wanted, compare_members);
}

typedef struct {
    zip_file_t *file;
    size_t left; // of the size that the archive states
} Unpacking;

// Libzip checks the CRC in the read that finds the end.
static ssize_t read_member(void *context, char *bytes, size_t size)
{
    Unpacking *unpacking = context;
    pthread_mutex_lock(&mutex);
    errno = 0;
    const zip_int64_t got = zip_fread(unpacking->file, bytes, size);
    pthread_mutex_unlock(&mutex);
    if (got < 0 || (size_t)got > unpacking->left) {
        errno = errno == ENOMEM ? ENOMEM : EBADMSG;
        return -1;
    }
    unpacking->left -= (size_t)got;
    return (ssize_t)got;
}

static int close_member(void *context)
{
    Unpacking *unpacking = context;
    pthread_mutex_lock(&mutex);
    zip_fclose(unpacking->file);
    pthread_mutex_unlock(&mutex);
    free(unpacking);
    return 0;
}

static GmStatus refuse_member(const Archive *archive, const Member *member, int code,
                              GmError *error)
{
    if (code == ZIP_ER_MEMORY || errno == ENOMEM)
        return gm_fail_memory(error);
    const char *cause = code == ZIP_ER_NOENT ? "it is a link that leads to no file in the archive"
                        : code == ZIP_ER_NOPASSWD ? "it needs a password; unpack the archive first"
                        : code == ZIP_ER_COMPNOTSUPP
                            ? "it is packed by a rare method; unpack the archive first"
                            : "its data in the archive is damaged (bad CRC or compression)";
    return gm_fail(error, GM_BAD_INPUT, "%s/%s: cannot read: %s", archive->path.text, member->name,
                   cause);
}

static GmStatus open_member(const Archive *archive, const Member *member, FILE **stream,
                            GmError *error)
{
    static const cookie_io_functions_t UNPACKING = {.read = read_member, .close = close_member};
    *stream = NULL;
    errno = 0;
    if (!member->file)
        return refuse_member(archive, member, ZIP_ER_NOENT, error);
    pthread_mutex_lock(&mutex);
    zip_file_t *file = zip_fopen_index(archive->zip, member->file->index, 0);
    const int code = zip_error_code_zip(zip_get_error(archive->zip));
    pthread_mutex_unlock(&mutex);
    if (!file)
        return refuse_member(archive, member, code, error);
    Unpacking *unpacking = allocate(1, sizeof *unpacking);
    *unpacking = (Unpacking){file, member->file->size};
    *stream = allocated(fopencookie(unpacking, "r", UNPACKING));
    return GM_OK;
}

// A link's content is the path that it leads to.
static char *read_target(const Archive *archive, const Member *link)
{
    FILE *stream;
    GmError ignored;
    const GmStatus status = open_member(archive, link, &stream, &ignored);
    if (status == GM_NO_MEMORY)
        memory_exhausted();
    if (status != GM_OK)
        return NULL;
    Path target = {""};
    const bool is_read = fread(target.text, 1, PATH_MAX, stream) > 0 && feof(stream);
    fclose(stream);
    return is_read ? copy_text(target.text) : NULL;
}

// Resolves a link as the system would once the archive was unpacked, but never leaves the archive.
static const Member *follow(const Archive *archive, const Member *link)
{
    Path done = path_of("%s", link->name);
    Path ahead;
    const Member *member = link;
    char *rest = NULL;
    for (int links = 0; rest || (member && member->is_link);) {
        char *last = done.text + (path_name(done.text) - done.text);
        char *slash = last - (last > done.text);
        if (member && member->is_link) {
            if (!member->target || *member->target == '/' || links++ == MOST_LINKS)
                return NULL;
            ahead = path_of("%s/%s", member->target, rest ? rest : "");
            rest = ahead.text;
            *slash = '\0';
        } else {
            const char *part = strsep(&rest, "/");
            if (strcmp(part, "..") == 0 && !*done.text)
                return NULL;
            if (strcmp(part, "..") == 0)
                *slash = '\0';
            else if (*part && strcmp(part, ".") != 0)
                done = path_of("%s%s%s", done.text, *done.text ? "/" : "", part);
        }
        member = find_member(archive, done.text);
    }
    return member;
}

static void index_members(Archive *archive)
{
    const zip_uint64_t entries = (zip_uint64_t)zip_get_num_entries(archive->zip, 0);
    archive->members = allocate(entries, sizeof(Member));
    for (zip_uint64_t index = 0; index < entries; index++) {
        zip_stat_t facts;
        zip_uint32_t attributes;
        if (zip_stat_index(archive->zip, index, ZIP_FL_ENC_RAW, &facts) != 0 ||
            zip_file_get_external_attributes(archive->zip, index, 0, NULL, &attributes) != 0)
            memory_exhausted();
        const mode_t mode = attributes >> UNIX_MODE_SHIFT;
        const char *end = strchr(facts.name, '\0');
        const bool is_folder = end == facts.name || end[-1] == '/' || S_ISDIR(mode) ||
                               (end[-1] == '\\' && facts.size == 0);
        if (!is_folder)
            archive->members[archive->count++] =
                (Member){facts.name, index, facts.size, .is_link = S_ISLNK(mode)};
    }
    qsort(archive->members, archive->count, sizeof(Member), compare_members);

    Member *const end = archive->members + archive->count;
    for (Member *member = archive->members; member < end; member++) {
        member->file = member;
        member->target = member->is_link ? read_target(archive, member) : NULL;
    }
    for (Member *member = archive->members; member < end; member++)
        if (member->is_link)
            member->file = follow(archive, member);
}

bool archive_is_at(const char *path)
{
    FILE *stream;
    GmError ignored;
    if (file_open(path, &stream, &ignored) != GM_OK)
        return false;
    char start[sizeof "PK\3\4"] = "";
    const bool is_zip = fgets(start, sizeof start, stream) &&
                        (strcmp(start, "PK\3\4") == 0 || strcmp(start, "PK\5\6") == 0);
    fclose(stream);
    return is_zip;
}

GmStatus archive_open(const char *path, Archive **opened, GmError *error)
{
    *opened = NULL;
    FILE *stream;
    const GmStatus status = file_open(path, &stream, error);
    if (status != GM_OK)
        return status;
    zip_source_t *source = allocated(zip_source_filep_create(stream, 0, -1, NULL));
    errno = 0;
    zip_t *zip = open_source(source, ZIP_RDONLY);
    if (!zip) {
        const bool lacked_memory = errno == ENOMEM;
        zip_source_free(source);
        return lacked_memory
                   ? gm_fail_memory(error)
                   : gm_fail(error, GM_BAD_INPUT,
                             "%s: not a zip archive, or one that is damaged or cut short", path);
    }
    *opened = allocate(1, sizeof **opened);
    **opened = (Archive){.path = path_of("%s", path), .zip = zip};
    index_members(*opened);
    return GM_OK;
}

void archive_close(Archive *archive)
{
    if (!archive)
        return;
    for (size_t i = 0; i < archive->count; i++)
        free(archive->members[i].target);
    free(archive->members);
    zip_discard(archive->zip);
    free(archive);
}

size_t archive_count(const Archive *archive)
{
    return archive->count;
}

const char *archive_name(const Archive *archive, size_t member)
{
    return archive->members[member].name;
}

size_t archive_size(const Archive *archive, size_t member)
{
    const Member *file = archive->members[member].file;
    return file ? file->size : 0;
}

bool archive_leads_to_file(const Archive *archive, size_t member)
{
    return archive->members[member].file != NULL;
}

GmStatus archive_peek(const Archive *archive, size_t member, FILE **stream, GmError *error)
{
    return open_member(archive, &archive->members[member], stream, error);
}

static GmStatus test_member(const Archive *archive, size_t member, GmError *error)
{
    FILE *stream;
    GmStatus status = archive_peek(archive, member, &stream, error);
    if (status != GM_OK)
        return status;
    char piece[BUFSIZ];
    while (fread(piece, 1, sizeof piece, stream) == sizeof piece)
        continue;
    if (ferror(stream))
        status = refuse_member(archive, &archive->members[member], ZIP_ER_CRC, error);
    fclose(stream);
    return status;
}

GmStatus archive_read(const Archive *archive, size_t member, FILE **stream, GmError *error)
{
    *stream = NULL;
    const bool is_small = archive_size(archive, member) <= MOST_TESTED_BYTES;
    const GmStatus status = is_small ? test_member(archive, member, error) : GM_OK;
    return status == GM_OK ? archive_peek(archive, member, stream, error) : status;
}

GmStatus archive_check(const Archive *archive, const char *name, const GmBuffer *content,
                       GmError *error)
{
    const char *path = archive->path.text;
    const Member *member = find_member(archive, name);
    if (!member)
        member = find_member(archive, escaped(name).text);
    if (!member || member->is_link)
        return gm_fail(error, GM_BAD_INPUT, "%s: has no %s", path, name);
    FILE *stream;
    GmStatus status = open_member(archive, member, &stream, error);
    if (status != GM_OK)
        return status;
    const bool is_same = file_stream_holds(stream, content);
    if (ferror(stream))
        status = refuse_member(archive, member, ZIP_ER_CRC, error);
    else if (!is_same)
        status = gm_fail(error, GM_BAD_INPUT, "%s: its %s differs from the answer", path, name);
    fclose(stream);
    return status;
}
