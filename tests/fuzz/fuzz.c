#include "fuzz/fuzz.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// libFuzzer's interface, for which it has no C header.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

enum { MUTATIONS_PER_RESTART = 100 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    // Not a GmBuffer, whose spare room would hide a read past the end.
    char *input = calloc(size + 1, 1);
    if (input)
        fuzz_one(memcpy(input, data, size), size);
    free(input);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    static GmBuffer sample;
    if (sample.size == 0)
        fuzz_sample(&sample);
    fuzz_require(sample.size <= max_size, "the sample is longer than -max_len");
    if (seed % MUTATIONS_PER_RESTART > 0)
        return LLVMFuzzerMutate(data, size, max_size);
    memcpy(data, sample.data, sample.size);
    return sample.size;
}

void fuzz_require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "fault: %s\n", what);
        abort();
    }
}

bool fuzz_equal(const GmBuffer *a, const GmBuffer *b)
{
    return a->size == b->size && memcmp(gm_buffer_text(a), gm_buffer_text(b), a->size) == 0;
}

static void append_little_endian(GmBuffer *packed, uint64_t value, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        gm_buffer_append(packed, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
}

// One stored block: deflating would take longer than the code under test.
void fuzz_gzip(const char *bytes, size_t size, GmBuffer *packed)
{
    static const uint8_t header[] = {0x1f, 0x8b, Z_DEFLATED, 0, 0, 0, 0, 0, 0, 0, 1};
    gm_buffer_append(packed, header, sizeof header);
    append_little_endian(packed, size, 2);
    append_little_endian(packed, ~size, 2);
    gm_buffer_append(packed, bytes, size);
    append_little_endian(packed, crc32(0, (const Bytef *)bytes, (uInt)size), 4);
    append_little_endian(packed, size, 4);
}
