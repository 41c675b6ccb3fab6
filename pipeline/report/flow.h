// Text that goes on in a new line where a terminal of 80 columns would have to wrap it.
#ifndef REPORT_FLOW_H
#define REPORT_FLOW_H

#include <gridmill/buffer.h>

typedef struct {
    GmBuffer *text;
    const char *separator;  // between two pieces of a line
    const char *line_end;   // of a line that goes on
    const char *line_start; // of the line in which it does; NULL keeps all in one line
    size_t column;
    GmBuffer piece; // the caller writes here what is not to be broken
} Flow;

// Moves the piece, if there is one, to the text.
void flow_place(Flow *flow);
// Places each word of `length` bytes of prose.
void flow_words(Flow *flow, const char *prose, size_t length);
// Places the last piece, and ends the line. The flow can then start another.
void flow_end(Flow *flow);

#endif
