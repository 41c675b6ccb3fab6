// The text of a plain or gzipped file. Unlike gzread(), it lets nothing follow the last member, and
// counts the bytes that it reads.
#ifndef CHECKER_SOURCE_H
#define CHECKER_SOURCE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <zlib.h>

enum { BLOCK_SIZE = 1 << 14 };

typedef enum { SOURCE_FINE, SOURCE_DAMAGED, SOURCE_NO_MEMORY, SOURCE_UNREADABLE } SourceStatus;

typedef struct {
    FILE *file;
    SourceStatus status; // errno says why a file is unreadable
    uint64_t bytes_read;
    bool is_gzip;
    bool within_member;
    z_stream stream; // its input is what is left of the block, in a plain file too
    Bytef block[BLOCK_SIZE];
} Source;

void source_open(Source *source, const char *path);
// Returns the size of the text, which fills the room unless the file ends or the status turns bad.
size_t source_read(Source *source, unsigned char *text, size_t room);
void source_close(Source *source);

#endif
