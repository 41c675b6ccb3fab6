#include "store/key.h"

#include "os/files.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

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

GmStatus key_of_file(const char *path, Key *key, GmError *error)
{
    GmBuffer content = {0};
    const GmStatus status = file_read(path, &content, error);
    *key = key_of_buffer(&content);
    gm_buffer_free(&content);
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
