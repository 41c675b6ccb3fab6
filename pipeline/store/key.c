#include "store/key.h"

#include "os/files.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

enum { PIECE_BYTES = 32 << 10 };

Key key_of(const void *bytes, size_t size)
{
    const XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return (Key){hash.high64, hash.low64};
}

Key key_of_text(const char *text)
{
    return key_of(text, strlen(text));
}

Key key_of_buffer(const GmBuffer *buffer)
{
    return key_of(buffer->data, buffer->size);
}

// Piece by piece, so that no file is taken for missing or changed for want of memory.
GmStatus key_of_file(const char *path, Key *key, GmError *error)
{
    FILE *stream;
    GmStatus status = file_open(path, &stream, error);
    if (status != GM_OK)
        return status;
    XXH3_state_t *state = allocated(XXH3_createState());
    XXH3_128bits_reset(state);
    char piece[PIECE_BYTES];
    while (!feof(stream) && !ferror(stream))
        XXH3_128bits_update(state, piece, fread(piece, 1, sizeof piece, stream));
    if (ferror(stream))
        status = file_fail(error, path, "read");
    const XXH128_hash_t hash = XXH3_128bits_digest(state);
    *key = (Key){hash.high64, hash.low64};
    XXH3_freeState(state);
    fclose(stream);
    return status;
}

Key key_join(Key first, Key second)
{
    const Key both[] = {first, second};
    return key_of(both, sizeof both);
}

int key_compare(Key a, Key b)
{
    if (a.high != b.high)
        return a.high < b.high ? -1 : 1;
    return (a.low > b.low) - (a.low < b.low);
}

KeyText key_text(Key key)
{
    KeyText digits;
    snprintf(digits.text, sizeof digits.text, "%016" PRIx64 "%016" PRIx64, key.high, key.low);
    return digits;
}

bool key_parse(const char *text, Key *key)
{
    if (strspn(text, "0123456789abcdef") < KEY_DIGITS)
        return false;
    *key = (Key){0};
    for (size_t i = 0; i < KEY_DIGITS; i++) {
        uint64_t *half = i < KEY_DIGITS / 2 ? &key->high : &key->low;
        *half = *half << 4 | (uint64_t)(text[i] <= '9' ? text[i] - '0' : text[i] - 'a' + 10);
    }
    return true;
}

bool key_is(Key key, const char *text)
{
    Key spelt;
    return text && key_parse(text, &spelt) && key_equal(spelt, key);
}
