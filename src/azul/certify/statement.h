// A certificate is nearly all numbers, and printf() would take longer than finding them.
#ifndef GM_AZUL_CERTIFY_STATEMENT_H
#define GM_AZUL_CERTIFY_STATEMENT_H

#include <gridmill/buffer.h>

#include <stdint.h>
#include <string.h>

// Starts a line, with room for so many numbers. Returns where they go, or NULL if memory ran out.
static inline char *gm_statement_begin(GmBuffer *text, const char *word, size_t numbers)
{
    char *end = gm_buffer_reserve(text, strlen(word) + numbers * sizeof "-4294967295" + 1);
    return end ? stpcpy(end, word) : NULL;
}

// Writes a blank and a number, and returns their end.
static inline char *gm_statement_add(char *end, bool negative, uint32_t number)
{
    *end++ = ' ';
    *end = '-';
    end += negative + 1;
    for (uint64_t power = 10; power <= number; power *= 10)
        end++;
    char *digit = end;
    do
        *--digit = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    return end;
}

static inline void gm_statement_end(GmBuffer *text, char *end)
{
    *end++ = '\n';
    gm_buffer_commit(text, (size_t)(end - text->data) - text->size);
}

#endif
