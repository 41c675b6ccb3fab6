// Pieces of HTML and SVG.
#ifndef REPORT_MARKUP_H
#define REPORT_MARKUP_H

#include <gridmill/buffer.h>
#include <gridmill/cell.h>

// Appends users' text so that it stays text, in an element or in a quoted attribute.
void markup_text(GmBuffer *out, const char *text);
// Appends a relative path as a URL.
void markup_path(GmBuffer *out, const char *path);
void markup_data_uri(GmBuffer *out, const char *media_type, const GmBuffer *content);

// Opens an <svg> on the palette's background, in which a square is one unit wide. The caller adds
// the drawing and the closing tag.
void markup_open_svg(GmBuffer *svg, uint32_t rows, uint32_t columns, const char *title);
// Appends path data for a line through these points, in units of a square. Points that only
// continue a straight stretch are left out.
void markup_line(GmBuffer *svg, const GmCell *points, size_t count);

#endif
