// Solves a whole board on the calling thread. The searches take their steps in turn, so that a
// stop finds them all about equally far.
#include <gridmill/azul_search.h>

#include "base/arena.h"
#include "base/step.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const GmAzulComponent *component;
    GmAzulSearch *search;
    bool owner; // of the search, which equal shapes share
} Part;

// The smallest first, since they gain most for their time.
static int compare_shapes(const void *left, const void *right)
{
    const GmAzulShape first = ((const Part *)left)->component->shape;
    const GmAzulShape second = ((const Part *)right)->component->shape;
    if (first.count != second.count)
        return first.count < second.count ? -1 : 1;
    return memcmp(first.cells, second.cells, first.count * sizeof *first.cells);
}

static int compare_places(const void *left, const void *right)
{
    const GmAzulComponent *first = ((const Part *)left)->component;
    const GmAzulComponent *second = ((const Part *)right)->component;
    return (first > second) - (first < second);
}

static GmStatus start_searches(const GmAzulSplit *split, uint64_t seed, Part *parts, GmError *error)
{
    for (size_t i = 0; i < split->count; i++)
        parts[i].component = &split->components[i];
    qsort(parts, split->count, sizeof *parts, compare_shapes);
    for (size_t i = 0; i < split->count; i++) {
        parts[i].owner = i == 0 || compare_shapes(&parts[i - 1], &parts[i]) != 0;
        parts[i].search = parts[i].owner ? gm_azul_search_new(parts[i].component->shape, seed)
                                         : parts[i - 1].search;
        if (!parts[i].search)
            return gm_fail_memory(error);
    }
    return GM_OK;
}

static GmStatus take_steps(const Part *parts, size_t count, uint32_t steps, const GmStop *stop,
                           GmError *error)
{
    GmStatus status = GM_OK;
    bool open = true;
    for (uint32_t step = 0; step < steps && open && status == GM_OK; step++) {
        open = false;
        for (size_t i = 0; i < count && status == GM_OK; i++) {
            if (!parts[i].owner || gm_azul_search_finished(parts[i].search))
                continue;
            open = true;
            status = gm_stop_requested(stop)
                         ? GM_STOPPED
                         : gm_search_take_step(gm_azul_search_kind(), parts[i].search, step, stop,
                                               error);
        }
    }
    return status == GM_STOPPED ? GM_OK : status;
}

static GmStatus assemble(const GmAzulBoard *board, Part *parts, size_t count,
                         GmAzulSolution *solution, GmError *error)
{
    GmAzulOrder *order = &solution->order;
    order->cells = calloc(board->cell_count + 1, sizeof *order->cells);
    if (!order->cells)
        return gm_fail_memory(error);
    qsort(parts, count, sizeof *parts, compare_places);
    for (size_t i = 0; i < count; i++) {
        const GmStatus status = gm_azul_search_settle(parts[i].search, error);
        if (status != GM_OK)
            return status;
        const GmAzulComponent *component = parts[i].component;
        const uint32_t *indices = gm_azul_search_order(parts[i].search);
        for (size_t turn = 0; turn < component->shape.count; turn++) {
            const GmCell cell = component->shape.cells[indices[turn]];
            order->cells[order->count++] =
                (GmCell){component->origin.row + cell.row, component->origin.column + cell.column};
        }
        solution->bound += gm_azul_search_bound(parts[i].search);
    }
    return gm_azul_score(board, order, &solution->score, NULL, error);
}

GmStatus gm_azul_solve(const GmAzulBoard *board, uint64_t seed, uint32_t effort, const GmStop *stop,
                       GmAzulSolution *solution, GmError *error)
{
    *solution = (GmAzulSolution){0};
    GmAzulSplit split;
    GmStatus status = gm_azul_split(board, &split, error);
    if (status != GM_OK)
        return status;
    GmArena arena = {0};
    Part *parts = gm_arena_array(&arena, split.count, sizeof *parts);
    status = parts ? start_searches(&split, seed, parts, error) : gm_fail_memory(error);
    if (status == GM_OK)
        status = take_steps(parts, split.count, gm_azul_steps(effort), stop, error);
    if (status == GM_OK)
        status = assemble(board, parts, split.count, solution, error);
    if (status != GM_OK)
        gm_azul_solution_free(solution);
    for (size_t i = 0; parts && i < split.count; i++)
        if (parts[i].owner)
            gm_azul_search_free(parts[i].search);
    gm_arena_free(&arena);
    gm_azul_split_free(&split);
    return status;
}

void gm_azul_solution_free(GmAzulSolution *solution)
{
    gm_azul_order_free(&solution->order);
    *solution = (GmAzulSolution){0};
}
