// Assertions on what a reader makes of its input.
#ifndef TESTS_SUPPORT_EXPECT_H
#define TESTS_SUPPORT_EXPECT_H

#include "support/formats.h"
#include "support/suite.h"

#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

// An input, and its clean form or the start of the message that refuses it.
typedef struct {
    const char *input;
    const char *expected;
} ReaderCase;

static inline void expect_read(Format format, const char *bytes, size_t size, const char *expected)
{
    GmBuffer clean = {0};
    GmError error = {{0}};
    ck_assert_msg(reformat(format, bytes, size, &clean, &error) == GM_OK, "%s", error.message);
    ck_assert_msg(strcmp(gm_buffer_text(&clean), expected) == 0, "read as %.200s", clean.data);
    gm_buffer_free(&clean);
}

static inline void expect_refusal(Format format, const char *bytes, size_t size, const char *part)
{
    GmBuffer clean = {0};
    GmError error;
    ck_assert_int_eq(reformat(format, bytes, size, &clean, &error), GM_BAD_INPUT);
    ck_assert_msg(strstr(error.message, part), "\"%s\" lacks \"%s\"", error.message, part);
}

static inline void expect_case(Format format, ReaderCase test)
{
    if (strncmp(test.expected, "in:", 3) == 0)
        expect_refusal(format, test.input, strlen(test.input), test.expected);
    else
        expect_read(format, test.input, strlen(test.input), test.expected);
}

#endif
