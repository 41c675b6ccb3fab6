// Compression for the journal and for zip archives.
#ifndef OS_DEFLATE_H
#define OS_DEFLATE_H

#include <gridmill/buffer.h>

typedef enum { DEFLATE_RAW, DEFLATE_GZIP } DeflateFraming;

// Appends `content`, compressed, to `packed`. A failure of either buffer sticks to `packed`.
void deflate_append(const GmBuffer *content, DeflateFraming framing, GmBuffer *packed);

#endif
