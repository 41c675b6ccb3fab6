// The reader of FUZZED_FORMAT. A refusal is one line that names a place, what is accepted survives
// a round trip, and neither gzip nor the place where the reader's pieces meet changes the result.
#include "fuzz/fuzz.h"
#include "support/formats.h"

#include "base/source.h"

#include <ctype.h>
#include <string.h>

void fuzz_sample(GmBuffer *sample)
{
    gm_buffer_puts(sample, format_samples[FUZZED_FORMAT]);
}

static void expect_same(const GmBuffer *input, GmStatus status, const GmBuffer *clean,
                        const char *what)
{
    GmBuffer again = {0};
    GmError error;
    fuzz_require(reformat(FUZZED_FORMAT, input->data, input->size, &again, &error) == status &&
                     fuzz_equal(&again, clean),
                 what);
    gm_buffer_free(&again);
}

void fuzz_one(const char *input, size_t size)
{
    GmBuffer clean = {0};
    GmError error;
    const GmStatus status = reformat(FUZZED_FORMAT, input, size, &clean, &error);
    if (status == GM_OK)
        expect_same(&clean, status, &clean, "the clean form reads differently");
    else
        fuzz_require(status == GM_BAD_INPUT && strncmp(error.message, "in:", 3) == 0 &&
                         isdigit(error.message[3]) && !strchr(error.message, '\n'),
                     error.message);

    GmBuffer variant = {0};
    if (input[0] != '\x1f') {
        fuzz_gzip(input, size, &variant);
        expect_same(&variant, status, &clean, "gzip changes the result");
    }
    if (isdigit((unsigned char)input[0]) && input[1]) { // so it is neither packed nor UTF-16
        gm_buffer_clear(&variant);
        gm_buffer_printf(&variant, "%-*s\n", GM_SOURCE_PIECE - 1 - (int)size / 2, "#");
        gm_buffer_append(&variant, input, size);
        expect_same(&variant, status, &clean, "a long comment changes the result");
    }
    gm_buffer_free(&variant);
    gm_buffer_free(&clean);
}
