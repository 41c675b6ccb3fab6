// A growing array of indices.
#ifndef GM_BASE_LIST_H
#define GM_BASE_LIST_H

#include "base/meter.h"
#include "base/random.h"

// All zero is an empty list.
typedef struct {
    uint32_t *items;
    uint32_t count;
    uint32_t capacity;
} GmList;

// Makes room for `extra` more items. False, with the meter failed, if memory ran out.
bool gm_list_reserve(GmList *list, uint32_t extra, GmMeter *meter);
// Appends `extra` zeros, and fails likewise.
bool gm_list_extend(GmList *list, uint32_t extra, GmMeter *meter);
void gm_list_sort(GmList *list);
void gm_list_sort_without_repeats(GmList *list);
void gm_list_shuffle(GmList *list, GmRandom *random);
void gm_list_free(GmList *list);

// If memory ran out, the item is dropped and the meter fails.
static inline void gm_list_push(GmList *list, uint32_t item, GmMeter *meter)
{
    if (list->count < list->capacity || gm_list_reserve(list, 1, meter))
        list->items[list->count++] = item;
}

static inline uint32_t gm_list_pop(GmList *list)
{
    return list->items[--list->count];
}

#endif
