#include "azul/bound/faces.h"

enum {
    MAX_FACE_LENGTH = 40, // longer ones are seldom closed, and are learnt if they are
    RING_LENGTH = 8,
};

// Walks round the face on the right of a link, leaving out dead ends. `walked` holds, by cell, the
// headings in which it has been left.
static void note_face(const GmGraph *graph, uint32_t cell, GmSides *walked, GmList *cycles,
                      GmMeter *meter)
{
    uint32_t cells[MAX_FACE_LENGTH];
    uint32_t length = 0;
    unsigned turns = 0;
    bool simple = true;
    while (!gm_sides_have(walked[cell], gm_side_clockwise(turns)) && gm_meter_tick(meter, 1)) {
        walked[cell] |= (GmSides)(1U << gm_side_clockwise(turns));
        uint32_t place = 0;
        while (simple && place < length && cells[place] != cell)
            place++;
        simple = simple && place < MAX_FACE_LENGTH;
        if (simple) {
            cells[place] = cell;
            length = place + 1;
        }
        cell = graph->neighbour[cell][gm_side_clockwise(turns++)];
        while (!gm_sides_have(graph->links[cell], gm_side_clockwise(turns)))
            turns += GM_SIDES - 1;
    }
    if (simple && length > GM_SIDES)
        gm_cycles_append(cycles, cells, length, meter);
}

static void note_ring(const GmGraph *graph, uint32_t corner, GmList *cycles, GmMeter *meter)
{
    uint32_t cells[RING_LENGTH];
    for (unsigned i = 0; i < RING_LENGTH; i++) {
        if (!gm_sides_have(graph->links[corner], gm_side_clockwise(i / 2)))
            return;
        cells[i] = corner;
        corner = graph->neighbour[corner][gm_side_clockwise(i / 2)];
    }
    // Without its middle the ring is a face.
    if (gm_sides_have(graph->links[cells[1]], GM_SIDE_DOWN))
        gm_cycles_append(cycles, cells, RING_LENGTH, meter);
}

void gm_faces_list(const GmGraph *graph, GmList *cycles, GmMeter *meter)
{
    GmArena arena = {0};
    GmSides *walked = gm_arena_array(&arena, graph->cell_count, sizeof *walked);
    for (uint32_t cell = 0; cell < graph->cell_count && gm_meter_allocated(meter, &arena); cell++) {
        note_ring(graph, cell, cycles, meter);
        // A face is met first at its upper left corner, which it leaves to the right.
        if (gm_sides_have(graph->links[cell], GM_SIDE_RIGHT))
            note_face(graph, cell, walked, cycles, meter);
    }
    gm_arena_free(&arena);
}
