
#include "os/display.h"
#include "report/picture.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

// The size at which a picture opens by itself, in pixels.
enum { SVG_SIDE = 960, LARGEST_SQUARE = 64 };

// Lightness rises all the way, so the order shows without colour vision too. The legend in
// report.css repeats these stops.
static const unsigned stops[] = {0x3b3fc4, 0x1f7fd6, 0x17b3a6, 0x8fcf4f, 0xffd24a};

unsigned palette_colour(unsigned shade)
{
    const unsigned spans = sizeof stops / sizeof *stops - 1;
    const unsigned whole = PALETTE_SHADES - 1;
    const unsigned span = shade < whole ? shade * spans / whole : spans - 1;
    const unsigned part = shade * spans - span * whole;

    unsigned colour = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        const unsigned from = stops[span] >> shift & 0xff;
        const unsigned to = stops[span + 1] >> shift & 0xff;
        colour |= (from * (whole - part) + to * part) / whole << shift;
    }
    return colour;
}

void markup_text(GmBuffer *out, const char *text)
{
    GmBuffer shown = {0};
    display_text(&shown, text);
    for (const char *byte = gm_buffer_text(&shown); *byte; byte++) {
        if (*byte == '&')
            gm_buffer_puts(out, "&amp;");
        else if (*byte == '<')
            gm_buffer_puts(out, "&lt;");
        else if (*byte == '>')
            gm_buffer_puts(out, "&gt;");
        else if (*byte == '"')
            gm_buffer_puts(out, "&quot;");
        else
            gm_buffer_append(out, byte, 1);
    }
    out->failed |= shown.failed;
    gm_buffer_free(&shown);
}

void markup_path(GmBuffer *out, const char *path)
{
    for (const unsigned char *byte = (const unsigned char *)path; *byte; byte++)
        gm_buffer_printf(out, isalnum(*byte) || strchr("/-._", *byte) ? "%c" : "%%%02X", *byte);
}

void markup_data_uri(GmBuffer *out, const char *media_type, const GmBuffer *content)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    gm_buffer_printf(out, "data:%s;base64,", media_type);
    const size_t size = (content->size + 2) / 3 * 4;
    char *digit = gm_buffer_reserve(out, size);
    if (!digit)
        return;

    const unsigned char *bytes = (const unsigned char *)content->data;
    for (size_t at = 0; at < content->size; at += 3) {
        const size_t left = content->size - at;
        const unsigned second = left > 1 ? bytes[at + 1] : 0;
        const unsigned third = left > 2 ? bytes[at + 2] : 0;
        const unsigned bits = (unsigned)bytes[at] << 16 | second << 8 | third;
        *digit++ = digits[bits >> 18];
        *digit++ = digits[bits >> 12 & 63];
        *digit++ = (char)(left > 1 ? digits[bits >> 6 & 63] : '=');
        *digit++ = (char)(left > 2 ? digits[bits & 63] : '=');
    }
    gm_buffer_commit(out, size);
}

void markup_open_svg(GmBuffer *svg, uint32_t rows, uint32_t columns, const char *title)
{
    const double fitting = (double)SVG_SIDE / (rows > columns ? rows : columns);
    const double square = fitting < LARGEST_SQUARE ? fitting : LARGEST_SQUARE;
    gm_buffer_printf(svg,
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%.0f\" "
                     "height=\"%.0f\" viewBox=\"0 0 %" PRIu32 " %" PRIu32 "\" "
                     "stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>%s</title>\n"
                     "<rect width=\"%" PRIu32 "\" height=\"%" PRIu32 "\" fill=\"#%06x\"/>\n",
                     square * columns, square * rows, columns, rows, title, columns, rows,
                     PALETTE_BACKGROUND);
}

static bool goes_straight(GmCell before, GmCell at, GmCell after)
{
    return at.row - before.row == after.row - at.row &&
           at.column - before.column == after.column - at.column;
}

void markup_line(GmBuffer *svg, const GmCell *points, size_t count)
{
    if (count < 2)
        return;
    GmCell pen = points[0];
    gm_buffer_printf(svg, "M%" PRIu32 " %" PRIu32 "l", pen.column, pen.row);
    for (size_t i = 1; i < count; i++) {
        if (i + 1 < count && goes_straight(points[i - 1], points[i], points[i + 1]))
            continue;
        gm_buffer_printf(svg, "% d% d", (int)points[i].column - (int)pen.column,
                         (int)points[i].row - (int)pen.row);
        pen = points[i];
    }
}
