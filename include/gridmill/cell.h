// A place on a grid.
#ifndef GRIDMILL_CELL_H
#define GRIDMILL_CELL_H

#include <stdint.h>

// Counted from 0 at the top left. Files count from 1.
typedef struct {
    uint32_t row;
    uint32_t column;
} GmCell;

#endif
