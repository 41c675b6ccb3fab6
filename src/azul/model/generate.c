// The statement's generator and the parameters of its ten tests.
#include <gridmill/azul.h>

#include "azul/model/twister.h"

#include <inttypes.h>
#include <stdlib.h>

static const GmAzulRecipe recipes[GM_AZUL_RECIPE_COUNT] = {
    {"01_full_table", 100, 1, 480, 1.00, 1.00},   {"02_tiny_blobs", 200, 96, 4, 0.55, 0.70},
    {"03_small_blobs", 300, 48, 8, 0.55, 0.66},   {"04_medium_blobs", 500, 22, 20, 0.55, 0.66},
    {"05_medium_dense", 600, 22, 20, 0.85, 0.99}, {"06_large_sparse", 400, 8, 58, 0.40, 0.50},
    {"07_large_blobs", 700, 8, 58, 0.55, 0.66},   {"08_large_dense", 800, 8, 58, 0.85, 0.99},
    {"09_huge_blobs", 900, 3, 159, 0.55, 0.66},   {"10_gigantic", 1000, 2, 239, 0.55, 0.66},
};

const GmAzulRecipe *gm_azul_recipe(size_t index)
{
    return index < GM_AZUL_RECIPE_COUNT ? &recipes[index] : NULL;
}

static uint64_t side_of(const GmAzulRecipe *recipe)
{
    return recipe->blocks * ((uint64_t)recipe->block_size + 1) - 1;
}

static GmStatus check_recipe(const GmAzulRecipe *recipe, GmError *error)
{
    if (recipe->blocks == 0 || recipe->block_size == 0)
        return gm_fail(error, GM_BAD_INPUT,
                       "the number of blocks and their size must be at least 1");
    if (!(0 <= recipe->density_low && recipe->density_low <= recipe->density_high &&
          recipe->density_high <= 1))
        return gm_fail(error, GM_BAD_INPUT,
                       "the densities %g and %g must lie between 0 and 1, the lower one first",
                       recipe->density_low, recipe->density_high);

    const uint64_t side = side_of(recipe);
    if (side > GM_AZUL_MAX_AREA / side)
        return gm_fail(error, GM_BAD_INPUT,
                       "a side of %" PRIu64 " is too large: the limit for a board is %d squares",
                       side, GM_AZUL_MAX_AREA);
    return GM_OK;
}

static GmAzulBoard empty_board(uint32_t side)
{
    return (GmAzulBoard){.rows = side, .columns = side, .occupied = calloc(side, side)};
}

static void draw_block(const GmAzulRecipe *recipe, GmTwister *twister, GmAzulBoard *block)
{
    const double density = gm_twister_uniform(twister, recipe->density_low, recipe->density_high);
    block->cell_count = 0;
    for (size_t i = 0; i < (size_t)block->rows * block->columns; i++) {
        block->occupied[i] = gm_twister_random(twister) < density;
        block->cell_count += block->occupied[i];
    }
}

// The statement leaves ties open. We keep the component whose first cell comes first.
static GmStatus keep_largest(const GmAzulBoard *block, GmCell corner, GmAzulBoard *board,
                             GmError *error)
{
    GmAzulSplit split;
    const GmStatus status = gm_azul_split(block, &split, error);
    if (status != GM_OK)
        return status;

    GmAzulComponent largest = {0};
    for (size_t i = 0; i < split.count; i++)
        if (split.components[i].shape.count > largest.shape.count)
            largest = split.components[i];
    for (size_t i = 0; i < largest.shape.count; i++) {
        const size_t row = corner.row + largest.origin.row + largest.shape.cells[i].row;
        const size_t column = corner.column + largest.origin.column + largest.shape.cells[i].column;
        board->occupied[row * board->columns + column] = 1;
    }
    board->cell_count += largest.shape.count;
    gm_azul_split_free(&split);
    return GM_OK;
}

GmStatus gm_azul_generate(const GmAzulRecipe *recipe, GmAzulBoard *board, GmError *error)
{
    *board = (GmAzulBoard){0};
    GmStatus status = check_recipe(recipe, error);
    if (status != GM_OK)
        return status;

    *board = empty_board((uint32_t)side_of(recipe));
    GmAzulBoard block = empty_board(recipe->block_size);
    if (!board->occupied || !block.occupied)
        status = gm_fail_memory(error);

    GmTwister twister;
    gm_twister_seed(&twister, recipe->seed);
    const uint32_t stride = recipe->block_size + 1;
    for (uint32_t i = 0; status == GM_OK && i < recipe->blocks * recipe->blocks; i++) {
        const GmCell corner = {i / recipe->blocks * stride, i % recipe->blocks * stride};
        draw_block(recipe, &twister, &block);
        status = keep_largest(&block, corner, board, error);
    }
    gm_azul_board_free(&block);
    if (status != GM_OK)
        gm_azul_board_free(board);
    return status;
}
