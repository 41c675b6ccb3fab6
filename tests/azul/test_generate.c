// The generator, against values from Python 3.11.
#include "support/expect.h"

#include "azul/model/twister.h"

#include <math.h>
#include <zlib.h>

// r = random.Random(seed); first = r.random(); 1,000 more draws; later = r.uniform(0.55, 0.66)
static const struct {
    uint64_t seed;
    double first;
    double later;
} draws[] = {
    {UINT64_C(0x0), 0x1.b0580f98a7dbep-1, 0x1.47b10c0e4430dp-1},
    {UINT64_C(0x64), 0x1.2a54a475a3ad8p-3, 0x1.4e53e4955b9dfp-1},
    {UINT64_C(0xffffffff), 0x1.454d9227a7013p-1, 0x1.39c6c543be351p-1},
    {UINT64_C(0x100000000), 0x1.ced31cb3df170p-4, 0x1.4422590ddf87ap-1},
    {UINT64_C(0xffffffffffffffff), 0x1.659799fd7f980p-6, 0x1.26c22e4a01217p-1},
};

START_TEST(the_twister_draws_as_python_does)
{
    GmTwister twister;
    gm_twister_seed(&twister, draws[_i].seed);
    ck_assert(gm_twister_random(&twister) == draws[_i].first);
    for (int i = 0; i < 1000; i++)
        gm_twister_random(&twister);
    ck_assert(gm_twister_uniform(&twister, 0.55, 0.66) == draws[_i].later);
}
END_TEST

// Of the files that the statement's pseudocode gives when it is run in Python.
static const struct {
    size_t cells;
    uint32_t crc;
} boards[GM_AZUL_RECIPE_COUNT] = {
    {230400, 0xc3285f92}, {76620, 0x9a0f80f7},  {63888, 0x41bba121}, {73444, 0x32e42896},
    {177977, 0x82bc2f7a}, {4919, 0x3d15652c},   {73111, 0x0fc91d65}, {199536, 0x80cf97da},
    {72074, 0x6f7ad6cd},  {112207, 0xc147fba9},
};

START_TEST(a_recipe_gives_pythons_board_and_the_stored_one)
{
    const GmAzulRecipe *recipe = gm_azul_recipe((size_t)_i);
    GmAzulBoard board;
    GmError error;
    GmBuffer text = {0};
    ck_assert_int_eq(gm_azul_generate(recipe, &board, &error), GM_OK);
    gm_azul_board_format(&board, &text);
    ck_assert_uint_eq(board.cell_count, boards[_i].cells);
    ck_assert_uint_eq(crc32(0, (const Bytef *)text.data, (uInt)text.size), boards[_i].crc);

    char path[64];
    snprintf(path, sizeof path, "inputs/azul/%s.in", recipe->name);
    GmBuffer stored = read_source_file(path);
    // Users may have put the official board in its place, which states a target.
    if (strstr(stored.data, " 0 0\n"))
        ck_assert(strcmp(stored.data, text.data) == 0);
    gm_buffer_free(&stored);
    gm_buffer_free(&text);
    gm_azul_board_free(&board);
}
END_TEST

static const GmAzulRecipe bad_recipes[] = {
    {"no blocks", 1, 0, 4, 0.5, 0.5},    {"empty blocks", 1, 4, 0, 0.5, 0.5},
    {"too large", 1, 1, 8001, 0.5, 0.5}, {"far too large", 1, UINT32_MAX, UINT32_MAX, 0.5, 0.5},
    {"backwards", 1, 2, 4, 0.6, 0.5},    {"negative", 1, 2, 4, -0.1, 0.5},
    {"too dense", 1, 2, 4, 0.5, 1.1},    {"no number", 1, 2, 4, NAN, 0.5},
};

START_TEST(a_bad_recipe_is_refused)
{
    GmAzulBoard board;
    GmError error;
    ck_assert_int_eq(gm_azul_generate(&bad_recipes[_i], &board, &error), GM_BAD_INPUT);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_twister_draws_as_python_does, 0, COUNT_OF(draws));
    tcase_add_loop_test(tests, a_recipe_gives_pythons_board_and_the_stored_one, 0,
                        GM_AZUL_RECIPE_COUNT);
    tcase_add_loop_test(tests, a_bad_recipe_is_refused, 0, COUNT_OF(bad_recipes));
}
