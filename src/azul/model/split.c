// A board's connected components, in two sweeps: one joins neighbours in a union-find forest, and
// one deals the cells out to their components, which leaves each in row-major order.
#include <gridmill/azul.h>

#include <stdlib.h>

static uint32_t find_root(uint32_t *parent, uint32_t square)
{
    while (parent[square] != square)
        square = parent[square] = parent[parent[square]];
    return square;
}

// Every parent precedes its child, so a tree's root is its component's first cell. Returns the
// number of trees.
static size_t build_forest(const GmAzulBoard *board, uint32_t *parent)
{
    const uint8_t *occupied = board->occupied;
    const uint32_t columns = board->columns;
    size_t trees = 0;
    for (uint32_t row = 0, square = 0; row < board->rows; row++) {
        for (uint32_t column = 0; column < columns; column++, square++) {
            if (!occupied[square])
                continue;
            uint32_t root = column > 0 && occupied[square - 1] ? parent[square - 1] : square;
            trees += root == square;
            parent[square] = root;
            if (row == 0 || !occupied[square - columns])
                continue;

            const uint32_t above = find_root(parent, square - columns);
            trees -= above != root;
            if (above < root)
                parent[square] = parent[root] = above;
            else
                parent[above] = root;
        }
    }
    return trees;
}

// Replaces each parent by the component's number, and finds each component's size and origin.
static void number_components(const GmAzulBoard *board, uint32_t *parent,
                              GmAzulComponent *components)
{
    uint32_t count = 0;
    for (uint32_t row = 0, square = 0; row < board->rows; row++) {
        for (uint32_t column = 0; column < board->columns; column++, square++) {
            if (!board->occupied[square])
                continue;
            if (parent[square] == square) {
                components[count].origin = (GmCell){row, column};
                parent[square] = count++;
            } else {
                parent[square] = parent[parent[square]];
            }
            GmAzulComponent *component = &components[parent[square]];
            component->shape.count++;
            if (column < component->origin.column)
                component->origin.column = column;
        }
    }
}

static void deal_cells(const GmAzulBoard *board, const uint32_t *component_of, GmAzulSplit *split)
{
    const GmCell *next = split->cells;
    for (size_t i = 0; i < split->count; i++) {
        GmAzulShape *shape = &split->components[i].shape;
        shape->cells = next;
        next += shape->count;
        shape->count = 0;
    }
    for (uint32_t row = 0, square = 0; row < board->rows; row++) {
        for (uint32_t column = 0; column < board->columns; column++, square++) {
            if (!board->occupied[square])
                continue;
            GmAzulComponent *component = &split->components[component_of[square]];
            GmCell *cells = split->cells + (component->shape.cells - split->cells);
            cells[component->shape.count++] =
                (GmCell){row - component->origin.row, column - component->origin.column};
        }
    }
}

GmStatus gm_azul_split(const GmAzulBoard *board, GmAzulSplit *split, GmError *error)
{
    *split = (GmAzulSplit){0};
    uint32_t *parent = calloc((size_t)board->rows * board->columns, sizeof *parent);
    if (!parent)
        return gm_fail_memory(error);

    split->count = build_forest(board, parent);
    split->components = calloc(split->count + 1, sizeof *split->components);
    split->cells = malloc((board->cell_count + 1) * sizeof *split->cells);
    const bool allocated = split->components && split->cells;
    if (allocated) {
        number_components(board, parent, split->components);
        deal_cells(board, parent, split);
    } else {
        gm_azul_split_free(split);
    }
    free(parent);
    return allocated ? GM_OK : gm_fail_memory(error);
}

void gm_azul_split_free(GmAzulSplit *split)
{
    free(split->components);
    free(split->cells);
    *split = (GmAzulSplit){0};
}
