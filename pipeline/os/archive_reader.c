// The central directory is read once, into a sorted index. Minizip reads one member at a time, so
// each stream opens the archive for itself and goes straight to its member.

#include "os/archive.h"

#include <errno.h>
#include <minizip/unzip.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char MEMBER_MAGIC[] = "PK\3\4";
static const char END_MAGIC[] = "PK\5\6";

enum {
    MAGIC_SIZE = 4,
    IS_ENCRYPTED = 1 << 0,
    STORED = 0,
    UNIX_MODE_SHIFT = 16,
    // A member up to this size is tested before it is read, or damage would first show as a
    // baffling fault in its text. A larger one is left to its reader, which may refuse it much
    // sooner.
    MOST_TESTED_BYTES = 64 << 20,
};

typedef struct {
    char *name;
    unz64_file_pos position;
    size_t size;
    uLong crc;
} Member;

struct Archive {
    Path path;
    size_t count;
    size_t capacity;
    Member *members;
};

static GmStatus refuse(const Archive *archive, GmError *error)
{
    return gm_fail(error, GM_BAD_INPUT,
                   "%s: not a zip archive, or one that is damaged or cut short",
                   archive->path.text);
}

static bool begins_with(const char *path, const char *magic)
{
    FILE *stream;
    GmError ignored;
    if (file_open(path, &stream, &ignored) != GM_OK)
        return false;
    char start[MAGIC_SIZE];
    const bool same =
        fread(start, MAGIC_SIZE, 1, stream) == 1 && memcmp(start, magic, MAGIC_SIZE) == 0;
    fclose(stream);
    return same;
}

bool archive_is_at(const char *path)
{
    return begins_with(path, MEMBER_MAGIC) || begins_with(path, END_MAGIC);
}

// Minizip 1.3 goes on after a failed allocation, to a seek whose failure would hide the cause.
static long seek_keeping_errno(void *context, void *stream, ZPOS64_T offset, int origin)
{
    zlib_filefunc64_def plain;
    fill_fopen64_filefunc(&plain);
    const int cause = errno;
    const long result = plain.zseek64_file(context, stream, offset, origin);
    errno = cause;
    return result;
}

// Minizip does not say why it failed, so the system is asked first.
static GmStatus open_zip(const Archive *archive, unzFile *zip, GmError *error)
{
    FILE *stream;
    const GmStatus status = file_open(archive->path.text, &stream, error);
    if (status != GM_OK)
        return status;
    fclose(stream);
    zlib_filefunc64_def access;
    fill_fopen64_filefunc(&access);
    access.zseek64_file = seek_keeping_errno;
    errno = 0;
    *zip = unzOpen2_64(archive->path.text, &access);
    return *zip ? GM_OK : errno == ENOMEM ? gm_fail_memory(error) : refuse(archive, error);
}

static GmStatus index_member(Archive *archive, unzFile zip, GmError *error)
{
    Path name = {""};
    unz_file_info64 facts;
    unz64_file_pos position;
    if (unzGetCurrentFileInfo64(zip, &facts, name.text, PATH_MAX, NULL, 0, NULL, 0) != UNZ_OK ||
        unzGetFilePos64(zip, &position) != UNZ_OK)
        return refuse(archive, error);
    const uLong type = facts.external_fa >> UNIX_MODE_SHIFT & S_IFMT;
    const size_t length = strlen(name.text);
    if (length == 0 || strchr("/\\", name.text[length - 1]) || type == S_IFDIR || type == S_IFLNK)
        return GM_OK;

    if (archive->count == archive->capacity) {
        const size_t capacity = 2 * archive->capacity + 1;
        Member *members = reallocarray(archive->members, capacity, sizeof *members);
        if (!members)
            return gm_fail_memory(error);
        archive->members = members;
        archive->capacity = capacity;
    }
    Member *member = &archive->members[archive->count++];
    *member = (Member){strdup(name.text), position, (size_t)facts.uncompressed_size, facts.crc};
    return member->name ? GM_OK : gm_fail_memory(error);
}

static GmStatus index_members(Archive *archive, unzFile zip, GmError *error)
{
    unz_global_info64 whole;
    if (unzGetGlobalInfo64(zip, &whole) != UNZ_OK)
        return refuse(archive, error);
    // A count of 65,535 may stand for more; minizip then goes on until the directory ends.
    uint64_t seen = 0;
    for (int step = unzGoToFirstFile(zip); step == UNZ_OK; step = unzGoToNextFile(zip), seen++) {
        const GmStatus status = index_member(archive, zip, error);
        if (status != GM_OK)
            return status;
    }
    return seen >= whole.number_entry ? GM_OK : refuse(archive, error);
}

static int compare_members(const void *a, const void *b)
{
    return strcmp(((const Member *)a)->name, ((const Member *)b)->name);
}

GmStatus archive_open(const char *path, Archive **opened, GmError *error)
{
    *opened = NULL;
    Archive *archive = calloc(1, sizeof *archive);
    if (!archive)
        return gm_fail_memory(error);
    archive->path = path_of("%s", path);
    // Minizip takes an archive without members for a damaged one.
    if (begins_with(path, END_MAGIC)) {
        *opened = archive;
        return GM_OK;
    }
    unzFile zip = NULL;
    GmStatus status = open_zip(archive, &zip, error);
    if (status == GM_OK)
        status = index_members(archive, zip, error);
    unzClose(zip);
    if (status != GM_OK) {
        archive_close(archive);
        return status;
    }
    if (archive->count > 0)
        qsort(archive->members, archive->count, sizeof(Member), compare_members);
    *opened = archive;
    return GM_OK;
}

void archive_close(Archive *archive)
{
    if (!archive)
        return;
    for (size_t i = 0; i < archive->count; i++)
        free(archive->members[i].name);
    free(archive->members);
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
    return archive->members[member].size;
}

// The read that takes a member's last bytes also checks its CRC, and fails in their place.
static ssize_t read_member(void *zip, char *bytes, size_t size)
{
    if (unzeof(zip) == UNZ_PARAMERROR)
        return 0; // closed by an earlier read
    errno = 0;
    const int got = unzReadCurrentFile(zip, bytes, size < INT_MAX ? (unsigned)size : INT_MAX);
    if (got >= 0 && (unzeof(zip) ? unzCloseCurrentFile(zip) == UNZ_OK : got > 0))
        return got;
    if (errno != ENOMEM)
        errno = EBADMSG;
    return -1;
}

static int close_member(void *zip)
{
    return unzClose(zip) == UNZ_OK ? 0 : EOF;
}

static bool is_intact(unzFile zip)
{
    if (unzOpenCurrentFile(zip) != UNZ_OK)
        return false;
    char piece[BUFSIZ];
    ssize_t size;
    do
        size = read_member(zip, piece, sizeof piece);
    while (size > 0);
    return size == 0;
}

// Gives NULL, or why the member cannot be read.
static const char *enter_member(unzFile zip, const Member *member)
{
    unz_file_info64 facts;
    if (unzGoToFilePos64(zip, &member->position) != UNZ_OK ||
        unzGetCurrentFileInfo64(zip, &facts, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK ||
        facts.crc != member->crc)
        return "the archive has changed since it was opened";
    if (facts.flag & IS_ENCRYPTED)
        return "it needs a password; unpack the archive first";
    if (facts.compression_method != STORED && facts.compression_method != Z_DEFLATED)
        return "it is packed by another method than deflate; unpack the archive first";
    if ((member->size <= MOST_TESTED_BYTES && !is_intact(zip)) || unzOpenCurrentFile(zip) != UNZ_OK)
        return "its data in the archive is damaged (bad CRC or compression)";
    return NULL;
}

GmStatus archive_read(const Archive *archive, size_t member, FILE **stream, GmError *error)
{
    static const cookie_io_functions_t UNPACKING = {.read = read_member, .close = close_member};
    *stream = NULL;
    unzFile zip = NULL;
    const GmStatus status = open_zip(archive, &zip, error);
    if (status != GM_OK)
        return status;
    errno = 0;
    const char *obstacle = enter_member(zip, &archive->members[member]);
    const bool is_at_fault = obstacle && errno != ENOMEM;
    if (!obstacle && (*stream = fopencookie(zip, "r", UNPACKING)))
        return GM_OK;
    unzClose(zip);
    return is_at_fault ? gm_fail(error, GM_BAD_INPUT, "%s/%s: cannot read: %s", archive->path.text,
                                 archive_name(archive, member), obstacle)
                       : gm_fail_memory(error);
}

GmStatus archive_check(const Archive *archive, const char *name, const GmBuffer *content,
                       GmError *error)
{
    const char *path = archive->path.text;
    const Member wanted = {.name = (char *)name};
    const Member *member = archive->count > 0 ? bsearch(&wanted, archive->members, archive->count,
                                                        sizeof wanted, compare_members)
                                              : NULL;
    if (!member)
        return gm_fail(error, GM_BAD_INPUT, "%s: has no %s", path, name);
    FILE *stream;
    const GmStatus status =
        archive_read(archive, (size_t)(member - archive->members), &stream, error);
    if (status != GM_OK)
        return status;
    const bool same = file_stream_holds(stream, content);
    const bool lacked_memory = ferror(stream) && errno == ENOMEM;
    fclose(stream);
    if (lacked_memory)
        return gm_fail_memory(error);
    return same ? GM_OK
                : gm_fail(error, GM_BAD_INPUT, "%s: its %s differs from the answer", path, name);
}
