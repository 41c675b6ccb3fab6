// Each file format as a function that reads bytes and writes them out again in the clean form.
#ifndef TESTS_SUPPORT_FORMATS_H
#define TESTS_SUPPORT_FORMATS_H

#include <gridmill/azul.h>
#include <gridmill/checkers.h>

typedef enum {
    AZUL_BOARD,
    AZUL_ORDER, // of SAMPLE_BOARD
    SOKOBAN_GRID,
    CHECKERS_BOARD,
    CHECKERS_PATH,
    FORMAT_COUNT,
} Format;

#define SAMPLE_BOARD "3 4 10 20\nXX.X\n.XXX\nX...\n"

// A small file of each format, in the clean form.
extern const char *const format_samples[FORMAT_COUNT];

// Messages call the input "in".
GmStatus reformat_stream(Format format, FILE *stream, GmBuffer *clean, GmError *error);
GmStatus reformat(Format format, const void *bytes, size_t size, GmBuffer *clean, GmError *error);

// These abort on failure.
FILE *open_bytes(const void *bytes, size_t size);
GmAzulBoard azul_board_of(const char *text);
GmCheckersBoard checkers_board_of(const char *text);
// `path` starts at the top of the source tree.
GmBuffer read_source_file(const char *path);

#endif
