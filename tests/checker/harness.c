#include "checker/harness.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// Made at its first use and then kept, since the tests check many thousands of texts.
typedef struct {
    const char *name;
    int descriptor;
    char path[sizeof "/proc/self/fd/-2147483648"];
} MemoryFile;

static MemoryFile board_file = {.name = "board"};
static MemoryFile certificate_file = {.name = "certificate"};
static MemoryFile order_file = {.name = "order"};

static const char *fill(MemoryFile *file, const char *bytes, size_t size)
{
    if (file->path[0] == '\0') {
        file->descriptor = memfd_create(file->name, 0);
        snprintf(file->path, sizeof file->path, "/proc/self/fd/%d", file->descriptor);
    }
    if (pwrite(file->descriptor, bytes, size, 0) != (ssize_t)size ||
        ftruncate(file->descriptor, (off_t)size) != 0)
        abort();
    return file->path;
}

static void call_by_name(const MemoryFile *file, char *message)
{
    const size_t length = strlen(file->path);
    if (length == 0 || strncmp(message, file->path, length) != 0 || message[length] != ':')
        return;
    memmove(message + strlen(file->name), message + length, strlen(message + length) + 1);
    for (const char *letter = file->name; *letter; letter++)
        *message++ = *letter;
}

static Verdict check(const char *board, const char *certificate, size_t size, const char *order)
{
    Verdict verdict = reach_verdict(&(Request){
        .board = fill(&board_file, board, strlen(board)),
        .certificate = fill(&certificate_file, certificate, size),
        .order = order ? fill(&order_file, order, strlen(order)) : NULL,
    });
    call_by_name(&board_file, verdict.message);
    call_by_name(&certificate_file, verdict.message);
    call_by_name(&order_file, verdict.message);
    return verdict;
}

Verdict check_texts(const char *board, const char *certificate, const char *order)
{
    return check(board, certificate, strlen(certificate), order);
}

Verdict check_bytes(const char *board, const char *certificate, size_t size)
{
    return check(board, certificate, size, NULL);
}

static Verdict check_with_bound(const GmAzulBoard *board, const char *body, int64_t bound)
{
    GmBuffer board_text = {0};
    GmBuffer text = {0};
    gm_azul_board_format(board, &board_text);
    gm_azul_certificate_begin(board, &text);
    gm_buffer_puts(&text, body);
    gm_azul_certificate_end(bound, &text);
    const Verdict verdict = check_texts(gm_buffer_text(&board_text), gm_buffer_text(&text), NULL);
    gm_buffer_free(&board_text);
    gm_buffer_free(&text);
    return verdict;
}

Verdict check_body(const GmAzulBoard *board, const char *body)
{
    static const char correction[] = "the certificate proves the bound ";
    const Verdict first = check_with_bound(board, body, INT32_MAX);
    const char *told = strstr(first.message, correction);
    if (!told)
        return first;
    // A bound below zero cannot be stated, but a test must hear of it.
    const int64_t bound = strtoll(told + strlen(correction), NULL, 10);
    return bound < 0 ? (Verdict){.outcome = HOLDS, .bound = bound}
                     : check_with_bound(board, body, bound);
}

GmBuffer certified_body(const GmAzulBoard *board, int64_t *bound)
{
    GmBuffer text = {0};
    GmBuffer body = {0};
    GmError error;
    if (gm_azul_certify(board, 1, 1, NULL, &text, bound, &error) != GM_OK)
        abort();
    const char *start = strchr(strchr(text.data, '\n') + 1, '\n') + 1;
    gm_buffer_append(&body, start, (size_t)(strstr(start, "bound ") - start));
    gm_buffer_free(&text);
    return body;
}
