// A certificate is nearly all numbers, and printf() would take longer than finding them.
#ifndef GM_AZUL_CERTIFY_STATEMENT_H
#define GM_AZUL_CERTIFY_STATEMENT_H

#include <gridmill/buffer.h>

#include <stdint.h>

// Appends a blank and a number.
static inline void gm_statement_add(GmBuffer *text, int64_t number)
{
    char digits[sizeof " -9223372036854775808"];
    size_t start = sizeof digits;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do
        digits[--start] = (char)('0' + rest % 10);
    while ((rest /= 10) > 0);
    if (number < 0)
        digits[--start] = '-';
    digits[--start] = ' ';
    gm_buffer_append(text, digits + start, sizeof digits - start);
}

#endif
