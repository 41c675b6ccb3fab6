// Square tiles over a large shape, for jobs that each work on a part of it.
#ifndef GM_AZUL_MODEL_TILING_H
#define GM_AZUL_MODEL_TILING_H

#include "azul/model/graph.h"
#include "base/list.h"

typedef struct {
    const GmGraph *graph;
    uint32_t side;
    GmCell shift;     // added to a cell's place
    uint32_t columns; // of tiles
    uint32_t count;
} GmTiling;

// Lays the tiles with a random shift.
GmTiling gm_tiling_lay(const GmGraph *graph, uint32_t side, GmRandom *random);

// Shuffles the tiles that hold a cell, deals them to so many hands, and lists those of one hand.
// The hands get about equally many cells.
void gm_tiling_deal(const GmTiling *tiling, uint32_t hands, uint32_t hand, GmRandom *random,
                    GmList *tiles, GmMeter *meter);

// Appends a tile's cells, in row-major order.
void gm_tiling_list(const GmTiling *tiling, uint32_t tile, GmList *cells, GmMeter *meter);

// Whether a place has at least `margin` squares of its tile on every side.
bool gm_tiling_is_inner(const GmTiling *tiling, GmCell place, uint32_t margin);

#endif
