// The colours that all pictures share.
#ifndef REPORT_PALETTE_H
#define REPORT_PALETTE_H

#include <stddef.h>

// Colours are 0xRRGGBB.
enum {
    PALETTE_BACKGROUND = 0x111827,
    PALETTE_MARK = 0xffffff,
    PALETTE_SHADES = 32, // steps of time; the eye tells no more apart, and fewer pack better
};

// The shade of the item at `index` in a sequence of `count`.
static inline unsigned palette_shade(size_t index, size_t count)
{
    return count > 1 ? (unsigned)(index * (PALETTE_SHADES - 1) / (count - 1)) : 0;
}

// From blue for the first shade to amber for the last.
unsigned palette_colour(unsigned shade);

#endif
