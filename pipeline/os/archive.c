#include "os/archive.h"

#include "os/deflate.h"
#include "os/json.h"

#include <endian.h>
#include <minizip/zip.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MADE_ON_UNIX = 3 << 8 | 20, // so that unpacking honours the file modes
    NAMES_ARE_UTF8 = 1 << 11,
    UNIX_MODE_SHIFT = 16,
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
    // Readers reject a whole archive for one false claim.
    const uLong flags = text_is_utf8(entry->name) ? NAMES_ARE_UTF8 : 0;
    return !entry->packed.failed &&
           zipOpenNewFileInZip4(zip, entry->name, &facts, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                                Z_BEST_SPEED, raw, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY,
                                NULL, 0, MADE_ON_UNIX, flags) == ZIP_OK &&
           zipWriteInFileInZip(zip, entry->packed.data, (unsigned)entry->packed.size) == ZIP_OK &&
           zipCloseFileInZipRaw(zip, entry->size, entry->crc) == ZIP_OK;
}

static uint64_t get_little_endian(const char *bytes, size_t size)
{
    uint64_t number = 0;
    while (size > 0)
        number = number << CHAR_BIT | (unsigned char)bytes[--size];
    return number;
}

// The end record counts entries in 16 bits. Minizip before 1.2.12 leaves out the two Zip64 records
// that go before it when there are more (APPNOTE.TXT, 4.3.14 to 4.3.16).
static void count_in_zip64(GmBuffer *zip, size_t count)
{
    enum { END_SIZE = 22, ZIP64_END_REST = 44, ZIP64_VERSION = 45 };
    char end[END_SIZE];
    const size_t position = zip->size - END_SIZE;
    memcpy(end, zip->data + position, END_SIZE);
    const uint64_t directory_size = get_little_endian(end + 12, 4);
    const uint64_t directory = get_little_endian(end + 16, 4);
    if (directory + directory_size != position)
        return; // they are there
    const struct {
        uint64_t value;
        size_t size;
    } fields[] = {
        {0x06064b50, 4},
        {ZIP64_END_REST, 8},
        {ZIP64_VERSION, 2},
        {ZIP64_VERSION, 2},
        {0, 8},
        {count, 8},
        {count, 8},
        {directory_size, 8},
        {directory, 8},
        {0x07064b50, 4},
        {0, 4},
        {position, 8},
        {1, 4},
    };
    zip->size = position;
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        gm_buffer_append(zip, &(uint64_t){htole64(fields[i].value)}, fields[i].size);
    gm_buffer_append(zip, end, END_SIZE);
}

void archive_pack(const ArchiveEntry *entries, size_t count, GmBuffer *zip)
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
    for (size_t i = 0; packed && i < count; i++)
        packed = pack_entry(archive, &entries[i]);
    if (zipClose(archive, NULL) != ZIP_OK || !packed)
        zip->failed = true;
    if (!zip->failed && count >= UINT16_MAX)
        count_in_zip64(zip, count);
}
