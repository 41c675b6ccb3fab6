#include "azul/bound/faces.h"

enum {
    MAX_FACE_LENGTH = 40, // longer ones are seldom closed, and are learnt if they are
    RING_LENGTH = 8,
};

// Walks round the face on the right of a link, leaving out dead ends. `walked` holds, by cell, the
// headings in which it has been left.
static void note_face(GmSolver *solver, uint32_t cell, unsigned turns, GmSides *walked)
{
    const GmGraph *graph = &solver->graph;
    uint32_t cells[MAX_FACE_LENGTH];
    uint32_t length = 0;
    bool simple = true;
    while (!gm_sides_have(walked[cell], gm_side_clockwise(turns)) &&
           gm_meter_tick(&solver->meter, 1)) {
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
        gm_solver_note_cycle(solver, cells, length);
}

static void note_ring(GmSolver *solver, uint32_t corner)
{
    const GmGraph *graph = &solver->graph;
    uint32_t cells[RING_LENGTH];
    for (unsigned i = 0; i < RING_LENGTH; i++) {
        if (!gm_sides_have(graph->links[corner], gm_side_clockwise(i / 2)))
            return;
        cells[i] = corner;
        corner = graph->neighbour[corner][gm_side_clockwise(i / 2)];
    }
    // Without its middle the ring is a face.
    if (gm_sides_have(graph->links[cells[1]], GM_SIDE_DOWN))
        gm_solver_note_cycle(solver, cells, RING_LENGTH);
}

void gm_faces_note(GmSolver *solver)
{
    const GmGraph *graph = &solver->graph;
    GmArena arena = {0};
    GmSides *walked = gm_arena_array(&arena, graph->cell_count, sizeof *walked);
    for (uint32_t cell = 0; cell < graph->cell_count && gm_meter_allocated(&solver->meter, &arena);
         cell++) {
        note_ring(solver, cell);
        // A face is met first at its upper left corner, which it leaves to the right.
        if (gm_sides_have(graph->links[cell], GM_SIDE_RIGHT))
            note_face(solver, cell, 0, walked);
    }
    gm_arena_free(&arena);
}
