#include "store/proofs.h"

#include <assert.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PENDING_BYTES = 256 << 10, // most pieces are small, and not worth a write of their own
    SLACK_BYTES = 16 << 20,    // so many unused bytes are not worth a rewrite
    LABEL_BYTES = 128,
};

static const char HEADER[] = "gridmill-proofs 1\n";

struct StoredPiece {
    Key key;
    size_t offset; // of its content; 0 in a free slot
    size_t size;
    uint64_t seal;
    uint32_t number;
    bool is_used;
};

static StoredPiece *slot_for(const Proofs *proofs, Key key)
{
    assert(proofs->capacity > 0);
    size_t at = key.low % proofs->capacity;
    while (proofs->pieces[at].offset > 0 && !key_equal(proofs->pieces[at].key, key))
        at = (at + 1) % proofs->capacity;
    return &proofs->pieces[at];
}

static void enter(Proofs *proofs, StoredPiece piece)
{
    if (2 * (proofs->count + 1) > proofs->capacity) {
        StoredPiece *const old = proofs->pieces;
        const size_t old_capacity = proofs->capacity;
        proofs->capacity *= 2;
        proofs->pieces = allocate(proofs->capacity, sizeof(StoredPiece));
        for (size_t i = 0; i < old_capacity; i++)
            if (old[i].offset > 0)
                *slot_for(proofs, old[i].key) = old[i];
        free(old);
    }
    StoredPiece *slot = slot_for(proofs, piece.key);
    proofs->count += slot->offset == 0;
    *slot = piece;
}

static uint64_t seal_of(const StoredPiece *piece, const char *content)
{
    const uint64_t label[] = {piece->key.high, piece->key.low, piece->number};
    return key_join(key_of(label, sizeof label), key_of(content, piece->size)).low;
}

static bool read_label(FILE *stream, StoredPiece *piece)
{
    char label[LABEL_BYTES];
    if (!fgets(label, sizeof label, stream) || !key_parse(label, &piece->key))
        return false;
    char *rest = label + KEY_DIGITS;
    piece->number = (uint32_t)strtoul(rest, &rest, 10);
    piece->size = strtoull(rest, &rest, 10);
    piece->seal = strtoull(rest, &rest, 16);
    piece->offset = (size_t)ftello(stream);
    return *rest == '\n';
}

GmStatus proofs_load(Proofs *proofs, const char *path, GmError *error)
{
    *proofs = (Proofs){.path = path_of("%s", path ? path : ""), .descriptor = -1, .capacity = 64};
    proofs->pieces = allocate(proofs->capacity, sizeof(StoredPiece));
    pthread_mutex_init(&proofs->mutex, NULL);
    FILE *stream = NULL;
    const GmStatus status = path && file_exists(path) ? file_open(path, &stream, error) : GM_OK;
    char header[sizeof HEADER];
    struct stat facts;
    if (stream && fstat(fileno(stream), &facts) == 0 && fgets(header, sizeof header, stream) &&
        strcmp(header, HEADER) == 0) {
        proofs->descriptor = fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0);
        proofs->size = strlen(HEADER);
        const size_t end = (size_t)facts.st_size;
        for (StoredPiece piece = {0};
             read_label(stream, &piece) && piece.offset <= end && piece.size <= end - piece.offset;
             fseeko(stream, (off_t)proofs->size, SEEK_SET)) {
            enter(proofs, piece);
            proofs->size = piece.offset + piece.size;
        }
    }
    if (stream)
        fclose(stream);
    return status;
}

void proofs_close(Proofs *proofs)
{
    if (proofs->descriptor >= 0)
        close(proofs->descriptor);
    free(proofs->pieces);
    gm_buffer_free(&proofs->pending);
    pthread_mutex_destroy(&proofs->mutex);
}

// A file that is no store gets a number, as does one of a later format.
static GmStatus open_to_write(Proofs *proofs, GmError *error)
{
    const char *path = proofs->path.text;
    GmStatus status =
        proofs->size > 0 ? file_check_writable(path, error) : file_detach(path, error);
    if (status == GM_OK && proofs->size == 0 && file_exists(path))
        status = file_move(path, path_unused(path).text, error);
    if (status != GM_OK)
        return status;
    const int descriptor = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return file_fail(error, path, "write");
    // Others may be reading through the old number.
    if (proofs->descriptor >= 0) {
        dup3(descriptor, proofs->descriptor, O_CLOEXEC);
        close(descriptor);
    } else {
        proofs->descriptor = descriptor;
    }
    proofs->is_writing = true;
    return GM_OK;
}

// Cuts off first what a kill or a failed write has left.
static GmStatus write_pending(Proofs *proofs, GmError *error)
{
    const char *path = proofs->path.text;
    if (!*path || proofs->pending.size == 0)
        return GM_OK;
    GmStatus status = proofs->is_writing ? GM_OK : open_to_write(proofs, error);
    if (status == GM_OK && ftruncate(proofs->descriptor, (off_t)proofs->size) != 0)
        status = file_fail(error, path, "write");
    if (status == GM_OK)
        status = file_write_all(proofs->descriptor, path, proofs->pending.data,
                                proofs->pending.size, error);
    if (status == GM_OK) {
        proofs->size += proofs->pending.size;
        gm_buffer_free(&proofs->pending);
    }
    return status;
}

GmStatus proofs_flush(Proofs *proofs, GmError *error)
{
    pthread_mutex_lock(&proofs->mutex);
    const GmStatus status = write_pending(proofs, error);
    pthread_mutex_unlock(&proofs->mutex);
    return status;
}

GmStatus proofs_put(Proofs *proofs, Key key, uint32_t number, const GmBuffer *content,
                    GmError *error)
{
    StoredPiece piece = {key, .size = content ? content->size : 0, .number = number,
                         .is_used = true};
    const char *bytes = content ? gm_buffer_text(content) : "";
    piece.seal = seal_of(&piece, bytes);
    char label[LABEL_BYTES];
    snprintf(label, sizeof label, "%s %" PRIu32 " %zu %" PRIx64 "\n", key_text(key).text, number,
             piece.size, piece.seal);

    pthread_mutex_lock(&proofs->mutex);
    GmBuffer *pending = &proofs->pending;
    GmStatus status = GM_OK;
    if (gm_buffer_reserve(pending, sizeof HEADER + sizeof label + piece.size)) {
        gm_buffer_puts(pending, proofs->size + pending->size == 0 ? HEADER : "");
        gm_buffer_puts(pending, label);
        piece.offset = proofs->size + pending->size;
        gm_buffer_append(pending, bytes, piece.size);
        enter(proofs, piece);
    } else {
        pending->failed = false;
        status = gm_fail_memory(error);
    }
    if (status == GM_OK && pending->size >= PENDING_BYTES)
        status = write_pending(proofs, error);
    pthread_mutex_unlock(&proofs->mutex);
    return status;
}

bool proofs_get(Proofs *proofs, Key key, uint32_t *number, GmBuffer *content)
{
    GmBuffer scratch = {0};
    content = content ? content : &scratch;
    pthread_mutex_lock(&proofs->mutex);
    StoredPiece *slot = slot_for(proofs, key);
    slot->is_used = true;
    const StoredPiece piece = *slot;
    const int descriptor = proofs->descriptor;
    char *room = piece.offset > 0 ? gm_buffer_reserve(content, piece.size) : NULL;
    const bool is_pending = room && piece.offset > proofs->size;
    if (is_pending)
        memcpy(room, proofs->pending.data + (piece.offset - proofs->size), piece.size);
    pthread_mutex_unlock(&proofs->mutex);

    const bool is_whole =
        room &&
        (is_pending || piece.size == 0 ||
         pread(descriptor, room, piece.size, (off_t)piece.offset) == (ssize_t)piece.size) &&
        seal_of(&piece, room) == piece.seal;
    if (room)
        gm_buffer_commit(content, is_whole ? piece.size : 0);
    if (is_whole && number)
        *number = piece.number;
    gm_buffer_free(&scratch);
    return is_whole;
}

static GmStatus copy_piece(Proofs *from, const StoredPiece *piece, Proofs *to, GmError *error)
{
    GmBuffer content = {0};
    const GmStatus status = proofs_get(from, piece->key, NULL, &content)
                                ? proofs_put(to, piece->key, piece->number, &content, error)
                                : GM_OK;
    gm_buffer_free(&content);
    return status;
}

GmStatus proofs_absorb(Proofs *proofs, const char *path, GmError *error)
{
    Proofs guest;
    GmStatus status = proofs_load(&guest, path, error);
    for (size_t i = 0; status == GM_OK && i < guest.capacity; i++)
        if (guest.pieces[i].size > 0 && !proofs_get(proofs, guest.pieces[i].key, NULL, NULL))
            status = copy_piece(&guest, &guest.pieces[i], proofs, error);
    proofs_close(&guest);
    return status;
}

GmStatus proofs_prune(Proofs *proofs, GmError *error)
{
    size_t used = 0;
    for (size_t i = 0; i < proofs->capacity; i++)
        used += proofs->pieces[i].is_used ? LABEL_BYTES + proofs->pieces[i].size : 0;
    if (proofs->size < 2 * used + SLACK_BYTES)
        return GM_OK;
    // The old file stays readable through its descriptor. A kill just now costs only work.
    file_remove(proofs->path.text);
    Proofs pruned;
    GmStatus status = proofs_load(&pruned, proofs->path.text, error);
    for (size_t i = 0; status == GM_OK && i < proofs->capacity; i++)
        if (proofs->pieces[i].is_used)
            status = copy_piece(proofs, &proofs->pieces[i], &pruned, error);
    if (status == GM_OK)
        status = proofs_flush(&pruned, error);
    proofs_close(&pruned);
    return status;
}
