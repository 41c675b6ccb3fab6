#include "sokoban/search/trail.h"

// It searches from the far end, so that each cell learns which way leads there.
bool gm_sokoban_trail_find(Trail *trail, Board *ground, Point from, Point to)
{
    const int32_t first = board_cell(ground, cell_of(from));
    const int32_t last = board_cell(ground, cell_of(to));
    if (!ground->floor[first] || !ground->floor[last])
        return false;
    uint8_t way_on[MAX_BOARD_CELLS];
    uint16_t queue[MAX_BOARD_CELLS] = {(uint16_t)last};
    ground->floor[last] = 0;
    for (uint32_t head = 0, tail = 1; ground->floor[first]; head++) {
        if (head == tail)
            return false;
        for (Direction side = UP; side <= LEFT; side++) {
            const int32_t next = queue[head] + ground->step[side];
            if (ground->floor[next]) {
                ground->floor[next] = 0;
                way_on[next] = (uint8_t)reverse_of(side);
                queue[tail++] = (uint16_t)next;
            }
        }
    }
    trail->length = 0;
    for (int32_t cell = first; cell != last; cell += ground->step[way_on[cell]])
        trail->headings[trail->length++] = way_on[cell];
    return true;
}
