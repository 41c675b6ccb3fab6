#include "azul/solver/agenda.h"

static const double BUMP_GROWTH = 1.05; // a conflict is half forgotten after fourteen more
static const double MAX_BUMP = 1e100;

void gm_agenda_init(GmAgenda *agenda, uint32_t variable_count, GmArena *arena)
{
    *agenda = (GmAgenda){
        .variable_count = variable_count,
        .heap = gm_arena_array(arena, variable_count, sizeof *agenda->heap),
        .place = gm_arena_array(arena, variable_count, sizeof *agenda->place),
        .activity = gm_arena_array(arena, variable_count, sizeof *agenda->activity),
        .bump = 1,
    };
}

static void put(GmAgenda *agenda, uint32_t variable, uint32_t place)
{
    agenda->heap[place] = variable;
    agenda->place[variable] = place;
}

static void rise(GmAgenda *agenda, uint32_t variable, uint32_t place)
{
    const double *activity = agenda->activity;
    for (; place > 1 && activity[agenda->heap[place / 2]] < activity[variable]; place /= 2)
        put(agenda, agenda->heap[place / 2], place);
    put(agenda, variable, place);
}

void gm_agenda_add(GmAgenda *agenda, uint32_t variable)
{
    if (!agenda->place[variable])
        rise(agenda, variable, ++agenda->size);
}

uint32_t gm_agenda_next(GmAgenda *agenda)
{
    if (agenda->size == 0)
        return 0;
    const double *activity = agenda->activity;
    const uint32_t *heap = agenda->heap;
    const uint32_t top = heap[1];
    const uint32_t last = heap[agenda->size--];
    uint32_t place = 1;
    for (uint32_t child = 2; child <= agenda->size; place = child, child *= 2) {
        child += child < agenda->size && activity[heap[child + 1]] > activity[heap[child]];
        if (activity[heap[child]] <= activity[last])
            break;
        put(agenda, heap[child], place);
    }
    put(agenda, last, place);
    agenda->place[top] = 0;
    return top;
}

void gm_agenda_bump(GmAgenda *agenda, uint32_t variable)
{
    agenda->activity[variable] += agenda->bump;
    if (agenda->place[variable])
        rise(agenda, variable, agenda->place[variable]);
}

void gm_agenda_age(GmAgenda *agenda)
{
    agenda->bump *= BUMP_GROWTH;
    if (agenda->bump < MAX_BUMP)
        return;
    for (uint32_t variable = 0; variable < agenda->variable_count; variable++)
        agenda->activity[variable] /= MAX_BUMP;
    agenda->bump /= MAX_BUMP;
}
