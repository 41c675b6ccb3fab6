// The scorer and the split, against literal readings of their definitions.
#include "support/expect.h"

#include "base/random.h"

enum { SIDE = 12, AREA = SIDE * SIDE, TRIALS = 2000 };

typedef struct {
    GmAzulBoard board;
    GmAzulOrder order;
    uint8_t occupied[AREA];
    GmCell cells[AREA];
} Trial;

static void draw_trial(GmRandom *random, Trial *trial)
{
    const uint32_t rows = 1 + gm_random_below(random, SIDE);
    const uint32_t columns = 1 + gm_random_below(random, SIDE);
    const double density = 0.2 + gm_random_unit(random);
    uint32_t count = 0;
    for (uint32_t i = 0; i < rows * columns; i++) {
        trial->occupied[i] = gm_random_unit(random) < density;
        if (trial->occupied[i]) {
            const uint32_t slot = gm_random_below(random, count + 1);
            trial->cells[count++] = trial->cells[slot];
            trial->cells[slot] = (GmCell){i / columns, i % columns};
        }
    }
    trial->board = (GmAzulBoard){rows, columns, 0, 0, count, trial->occupied};
    trial->order = (GmAzulOrder){count, trial->cells};
}

// `placed` has an empty rim.
static uint32_t count_placed(bool placed[][SIDE + 2], GmCell cell, int down, int right)
{
    int count = 0;
    while (
        placed[(int)cell.row + 1 + (count + 1) * down][(int)cell.column + 1 + (count + 1) * right])
        count++;
    return (uint32_t)count;
}

START_TEST(the_scorer_follows_the_statement)
{
    GmRandom random = {1};
    for (int round = 0; round < TRIALS; round++) {
        Trial trial = {0};
        draw_trial(&random, &trial);
        int64_t score;
        uint32_t gains[AREA];
        GmError error;
        ck_assert_int_eq(gm_azul_score(&trial.board, &trial.order, &score, gains, &error), GM_OK);

        bool placed[SIDE + 2][SIDE + 2] = {{false}};
        int64_t total = 0;
        bool gains_agree = true;
        for (size_t i = 0; i < trial.order.count; i++) {
            const GmCell cell = trial.cells[i];
            const uint32_t h =
                1 + count_placed(placed, cell, 0, -1) + count_placed(placed, cell, 0, 1);
            const uint32_t v =
                1 + count_placed(placed, cell, -1, 0) + count_placed(placed, cell, 1, 0);
            const uint32_t gain = h == 1 && v == 1 ? 1 : (h > 1 ? h : 0) + (v > 1 ? v : 0);
            gains_agree &= gains[cell.row * trial.board.columns + cell.column] == gain;
            total += gain;
            placed[cell.row + 1][cell.column + 1] = true;
        }
        ck_assert_int_eq(score, total);
        ck_assert(gains_agree);
    }
}
END_TEST

START_TEST(a_score_may_need_more_than_32_bits)
{
    enum { LENGTH = GM_AZUL_MAX_SIDE };
    static uint8_t occupied[LENGTH];
    static GmCell cells[LENGTH];
    for (uint32_t i = 0; i < LENGTH; i++) {
        occupied[i] = 1;
        cells[i].column = i;
    }
    const GmAzulBoard board = {1, LENGTH, 0, 0, LENGTH, occupied};
    int64_t score;
    GmError error;
    ck_assert_int_eq(gm_azul_score(&board, &(GmAzulOrder){LENGTH, cells}, &score, NULL, &error),
                     GM_OK);
    ck_assert_int_eq(score, (int64_t)LENGTH * (LENGTH + 1) / 2);
}
END_TEST

START_TEST(the_scorer_refuses_invalid_orders)
{
    static const struct {
        size_t count;
        GmCell second;
        const char *cause;
    } faults[] = {
        {1, {0, 1}, "places 1 cells"}, {2, {0, 0}, "duplicate"},     {2, {0, 2}, "empty"},
        {2, {0, 3}, "off the board"},  {2, {1, 0}, "off the board"},
    };
    GmAzulBoard board = azul_board_of("1 3\nXX.\n");
    for (int i = 0; i < COUNT_OF(faults); i++) {
        const GmAzulOrder order = {faults[i].count, (GmCell[]){{0, 0}, faults[i].second}};
        int64_t score;
        GmError error;
        ck_assert_int_eq(gm_azul_score(&board, &order, &score, NULL, &error), GM_BAD_INPUT);
        ck_assert_ptr_nonnull(strstr(error.message, faults[i].cause));
    }
    gm_azul_board_free(&board);
}
END_TEST

START_TEST(credit_follows_the_statement)
{
    static const double credits[][2] = {
        {99, 0}, {100, 0.1}, {190, 0.41381059609}, {200, 1}, {999, 1}};
    double credit;
    for (int i = 0; i < COUNT_OF(credits); i++) {
        const GmAzulBoard board = {.baseline = 100, .target = 200};
        ck_assert(gm_azul_credit(&board, (int64_t)credits[i][0], &credit));
        ck_assert_double_eq_tol(credit, credits[i][1], 1e-12);
    }
    ck_assert(!gm_azul_credit(&(GmAzulBoard){0}, 5, &credit));
    ck_assert(!gm_azul_credit(&(GmAzulBoard){.baseline = 9, .target = 3}, 5, &credit));
}
END_TEST

// Labels each cell with the first square of its component, by spreading labels until none changes.
static void label_slowly(const GmAzulBoard *board, uint32_t *labels)
{
    const uint32_t area = board->rows * board->columns;
    for (uint32_t i = 0; i < area; i++)
        labels[i] = i;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < 2 * area && board->columns > 0; i++) {
            const uint32_t a = i / 2;
            const uint32_t right = (a + 1) % board->columns > 0 ? a + 1 : a;
            const uint32_t b = i % 2 ? a + board->columns : right;
            if (b < area && board->occupied[a] && board->occupied[b] && labels[a] != labels[b]) {
                labels[a] = labels[b] = labels[a] < labels[b] ? labels[a] : labels[b];
                changed = true;
            }
        }
    }
}

static bool is_component(const GmAzulBoard *board, const uint32_t *labels, uint32_t first,
                         const GmAzulComponent *component)
{
    size_t count = 0;
    bool touches_left = false;
    for (uint32_t square = first; square < board->rows * board->columns; square++) {
        if (labels[square] != first)
            continue;
        if (count == component->shape.count)
            return false;
        const GmCell cell = component->shape.cells[count++];
        if (cell.row + component->origin.row != square / board->columns ||
            cell.column + component->origin.column != square % board->columns ||
            cell.column >= SIDE)
            return false;
        touches_left |= cell.column == 0;
    }
    return count == component->shape.count && touches_left && component->shape.cells[0].row == 0;
}

START_TEST(the_split_finds_the_components_in_order)
{
    GmRandom random = {2};
    for (int round = 0; round < TRIALS; round++) {
        Trial trial = {0};
        draw_trial(&random, &trial);
        uint32_t labels[AREA] = {0};
        label_slowly(&trial.board, labels);
        GmAzulSplit split;
        GmError error;
        ck_assert_int_eq(gm_azul_split(&trial.board, &split, &error), GM_OK);

        size_t found = 0;
        for (uint32_t first = 0; first < trial.board.rows * trial.board.columns; first++)
            if (trial.occupied[first] && labels[first] == first)
                ck_assert(found < split.count &&
                          is_component(&trial.board, labels, first, &split.components[found++]));
        ck_assert_uint_eq(split.count, found);
        gm_azul_split_free(&split);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_scorer_follows_the_statement);
    tcase_add_test(tests, a_score_may_need_more_than_32_bits);
    tcase_add_test(tests, the_scorer_refuses_invalid_orders);
    tcase_add_test(tests, credit_follows_the_statement);
    tcase_add_test(tests, the_split_finds_the_components_in_order);
}
