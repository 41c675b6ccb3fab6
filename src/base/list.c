#include "base/list.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 8 };

bool gm_list_reserve(GmList *list, uint32_t extra, GmMeter *meter)
{
    const uint64_t needed = (uint64_t)list->count + extra;
    if (needed <= list->capacity)
        return true;
    const uint64_t capacity = needed < FIRST_CAPACITY ? FIRST_CAPACITY : needed + list->count;
    uint32_t *items =
        capacity <= UINT32_MAX ? realloc(list->items, capacity * sizeof *items) : NULL;
    if (!items) {
        meter->status = GM_NO_MEMORY;
        return false;
    }
    list->items = items;
    list->capacity = (uint32_t)capacity;
    return true;
}

bool gm_list_extend(GmList *list, uint32_t extra, GmMeter *meter)
{
    if (!gm_list_reserve(list, extra, meter))
        return false;
    if (extra > 0)
        memset(list->items + list->count, 0, extra * sizeof *list->items);
    list->count += extra;
    return true;
}

static int compare_items(const void *left, const void *right)
{
    const uint32_t first = *(const uint32_t *)left;
    const uint32_t second = *(const uint32_t *)right;
    return (first > second) - (first < second);
}

void gm_list_sort(GmList *list)
{
    if (list->count > 1)
        qsort(list->items, list->count, sizeof *list->items, compare_items);
}

void gm_list_sort_without_repeats(GmList *list)
{
    gm_list_sort(list);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (kept == 0 || list->items[i] != list->items[kept - 1])
            list->items[kept++] = list->items[i];
    list->count = kept;
}

void gm_list_shuffle(GmList *list, GmRandom *random)
{
    for (uint32_t i = 1; i < list->count; i++) {
        const uint32_t other = gm_random_below(random, i + 1);
        const uint32_t item = list->items[i];
        list->items[i] = list->items[other];
        list->items[other] = item;
    }
}

void gm_list_free(GmList *list)
{
    free(list->items);
    *list = (GmList){0};
}
