// Arrows say, for each pair of neighbours, which is placed first. They are kept as one GmSides for
// each cell: the sides on which the neighbour is the earlier of the two. Arrows without a cycle
// stand for an order.
#ifndef GM_AZUL_MODEL_ARROWS_H
#define GM_AZUL_MODEL_ARROWS_H

#include "azul/model/graph.h"

// The score of arrows that hold a cycle, and of no order yet.
enum { GM_NO_SCORE = -1 };

// The sides on which the neighbour comes later.
static inline GmSides gm_arrows_out(const GmGraph *graph, const GmSides *arrows, uint32_t cell)
{
    return graph->links[cell] ^ arrows[cell];
}

static inline void gm_arrows_reverse(const GmGraph *graph, GmSides *arrows, uint32_t cell,
                                     unsigned side)
{
    arrows[cell] ^= (GmSides)(1U << side);
    arrows[graph->neighbour[cell][side]] ^= (GmSides)(1U << (side ^ 1));
}

// Grows each line outward from its start. `starts` holds a slot for each line.
void gm_arrows_from_starts(const GmGraph *graph, const GmLines *lines, const uint32_t *starts,
                           GmSides *arrows, GmMeter *meter);
// False unless the order holds each cell once.
bool gm_arrows_from_order(const GmGraph *graph, const uint32_t *order, GmSides *arrows);
// Finds each line's first start.
void gm_arrows_to_starts(const GmLines *lines, const GmSides *arrows, uint32_t *starts,
                         GmMeter *meter);

// Fills `order` with the one order that stands for the arrows, and scores it by the rules.
// GM_NO_SCORE if they hold a cycle or the meter ended the job.
int64_t gm_arrows_score(const GmGraph *graph, const GmSides *arrows, uint32_t *order,
                        GmMeter *meter);

#endif
