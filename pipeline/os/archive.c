#include "os/archive.h"

#include "os/deflate.h"

#include <string.h>
#include <sys/stat.h>
#include <unzip.h>
#include <zip.h>

enum {
    MADE_ON_UNIX = 3 << 8 | 20, // so that unpacking honours the file modes
    NAMES_ARE_UTF8 = 1 << 11,
    UNIX_MODE_SHIFT = 16,
    CASE_SENSITIVE = 1,
};

void archive_compress(ArchiveEntry *entry, const GmBuffer *content)
{
    entry->size = content->size;
    entry->crc = (uint32_t)crc32_z(0, (const Bytef *)content->data, content->size);
    deflate_append(content, DEFLATE_RAW, &entry->packed);
}

// Minizip writes to this in place of a file, so that the archive reaches the disk like any answer.
typedef struct {
    GmBuffer *bytes;
    size_t position;
} MemoryFile;

static voidpf memory_open(voidpf file, const void *name, int mode)
{
    (void)name, (void)mode;
    return file;
}

static uLong memory_write(voidpf opaque, voidpf stream, const void *bytes, uLong size)
{
    (void)opaque;
    MemoryFile *file = stream;
    const size_t ahead = file->bytes->size - file->position;
    const size_t overwritten = size < ahead ? size : ahead;
    if (overwritten > 0)
        memcpy(file->bytes->data + file->position, bytes, overwritten);
    gm_buffer_append(file->bytes, (const char *)bytes + overwritten, size - overwritten);
    if (file->bytes->failed)
        return 0;
    file->position += size;
    return size;
}

static ZPOS64_T memory_tell(voidpf opaque, voidpf stream)
{
    (void)opaque;
    return ((const MemoryFile *)stream)->position;
}

static long memory_seek(voidpf opaque, voidpf stream, ZPOS64_T offset, int origin)
{
    (void)opaque;
    MemoryFile *file = stream;
    if (origin != ZLIB_FILEFUNC_SEEK_SET || offset > file->bytes->size)
        return -1;
    file->position = offset;
    return 0;
}

static int memory_succeed(voidpf opaque, voidpf stream)
{
    (void)opaque, (void)stream;
    return 0;
}

static bool pack_entry(zipFile zip, const ArchiveEntry *entry)
{
    const uLong mode = S_IFREG | (entry->executable ? 0755 : 0644);
    const zip_fileinfo facts = {
        .tmz_date = {.tm_mday = 1, .tm_year = 1980},
        .external_fa = mode << UNIX_MODE_SHIFT,
    };
    const int raw = 1;
    return !entry->packed.failed &&
           zipOpenNewFileInZip4(zip, entry->name, &facts, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                                Z_BEST_SPEED, raw, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY,
                                NULL, 0, MADE_ON_UNIX, NAMES_ARE_UTF8) == ZIP_OK &&
           zipWriteInFileInZip(zip, entry->packed.data, (unsigned)entry->packed.size) == ZIP_OK &&
           zipCloseFileInZipRaw(zip, entry->size, entry->crc) == ZIP_OK;
}

void archive_pack(ArchiveEntry *entries, size_t count, GmBuffer *zip)
{
    MemoryFile file = {.bytes = zip};
    zlib_filefunc64_def in_memory = {
        .zopen64_file = memory_open,
        .zwrite_file = memory_write,
        .ztell64_file = memory_tell,
        .zseek64_file = memory_seek,
        .zclose_file = memory_succeed,
        .zerror_file = memory_succeed,
        .opaque = &file,
    };
    zipFile archive = zipOpen2_64("", APPEND_STATUS_CREATE, NULL, &in_memory);
    bool packed = archive != NULL;
    for (size_t i = 0; i < count; i++) {
        packed = packed && pack_entry(archive, &entries[i]);
        gm_buffer_free(&entries[i].packed);
    }
    if (zipClose(archive, NULL) != ZIP_OK || !packed)
        zip->failed = true;
}

static bool entry_holds(unzFile archive, const GmBuffer *content)
{
    if (unzOpenCurrentFile(archive) != UNZ_OK)
        return false;
    char piece[BUFSIZ];
    size_t matched = 0;
    int size;
    while ((size = unzReadCurrentFile(archive, piece, sizeof piece)) > 0 &&
           (size_t)size <= content->size - matched &&
           memcmp(piece, content->data + matched, (size_t)size) == 0)
        matched += (size_t)size;
    return unzCloseCurrentFile(archive) == UNZ_OK && size == 0 && matched == content->size;
}

GmStatus archive_check(const char *path, const char *name, const GmBuffer *content, GmError *error)
{
    unzFile archive = unzOpen64(path);
    if (!archive)
        return gm_fail(error, GM_BAD_INPUT, "%s: missing, or not a zip archive", path);
    GmStatus status = GM_OK;
    if (unzLocateFile(archive, name, CASE_SENSITIVE) != UNZ_OK)
        status = gm_fail(error, GM_BAD_INPUT, "%s: has no %s", path, name);
    else if (!entry_holds(archive, content))
        status = gm_fail(error, GM_BAD_INPUT, "%s: its %s differs from the answer", path, name);
    unzClose(archive);
    return status;
}
