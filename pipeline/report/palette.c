#include "report/palette.h"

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
