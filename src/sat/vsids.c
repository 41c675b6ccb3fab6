#include "sat/vsids.h"

static const double BUMP_GROWTH = 1.3; // a conflict is half forgotten after three more
static const double MAX_BUMP = 1e100;

void gm_vsids_init(GmVsids *vsids, uint32_t variable_count, GmArena *arena)
{
    *vsids = (GmVsids){
        .variable_count = variable_count,
        .heap = gm_arena_array(arena, variable_count, sizeof *vsids->heap),
        .place = gm_arena_array(arena, variable_count, sizeof *vsids->place),
        .activity = gm_arena_array(arena, variable_count, sizeof *vsids->activity),
        .bump = 1,
    };
}

static void put(GmVsids *vsids, uint32_t variable, uint32_t place)
{
    vsids->heap[place] = variable;
    vsids->place[variable] = place;
}

static void rise(GmVsids *vsids, uint32_t variable, uint32_t place)
{
    const double *activity = vsids->activity;
    for (; place > 1 && activity[vsids->heap[place / 2]] < activity[variable]; place /= 2)
        put(vsids, vsids->heap[place / 2], place);
    put(vsids, variable, place);
}

void gm_vsids_add(GmVsids *vsids, uint32_t variable)
{
    if (!vsids->place[variable])
        rise(vsids, variable, ++vsids->size);
}

uint32_t gm_vsids_next(GmVsids *vsids)
{
    if (vsids->size == 0)
        return 0;
    const double *activity = vsids->activity;
    const uint32_t *heap = vsids->heap;
    const uint32_t top = heap[1];
    const uint32_t last = heap[vsids->size--];
    uint32_t place = 1;
    for (uint32_t child = 2; child <= vsids->size; place = child, child *= 2) {
        child += child < vsids->size && activity[heap[child + 1]] > activity[heap[child]];
        if (activity[heap[child]] <= activity[last])
            break;
        put(vsids, heap[child], place);
    }
    put(vsids, last, place);
    vsids->place[top] = 0;
    return top;
}

void gm_vsids_bump(GmVsids *vsids, uint32_t variable, double times)
{
    vsids->activity[variable] += times * vsids->bump;
    if (vsids->place[variable])
        rise(vsids, variable, vsids->place[variable]);
}

void gm_vsids_age(GmVsids *vsids)
{
    vsids->bump *= BUMP_GROWTH;
    if (vsids->bump < MAX_BUMP)
        return;
    for (uint32_t variable = 0; variable < vsids->variable_count; variable++)
        vsids->activity[variable] /= MAX_BUMP;
    vsids->bump /= MAX_BUMP;
}
