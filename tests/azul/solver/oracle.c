#include "azul/solver/oracle.h"

#include "azul/bound/proof.h"
#include "azul/bound/prover.h"
#include "azul/model/plain.h"

#include <stdlib.h>

enum { SMALL_SIDE = 8, KNOT_SIDE = 4 };

const char *const knots[KNOT_COUNT] = {
    "4 4\n.XX.\nXXX.\n.XXX\n.X..\n",
    "4 4\n..X.\nXXX.\nXXXX\n.XX.\n",
    "4 4\n.X..\n.XXX\nXXXX\n.XX.\n",
};

static Sample sample_of_board(GmAzulBoard board)
{
    Sample sample = {.board = board};
    GmError error;
    ck_assert_int_eq(gm_azul_split(&board, &sample.split, &error), GM_OK);
    for (size_t i = 0; i < sample.split.count; i++)
        if (sample.split.components[i].shape.count > sample.component.shape.count)
            sample.component = sample.split.components[i];
    sample.shape = sample.component.shape;

    memset(board.occupied, 0, (size_t)board.rows * board.columns);
    for (size_t i = 0; i < sample.shape.count; i++)
        board.occupied[sample.shape.cells[i].row * board.columns + sample.shape.cells[i].column] =
            1;
    sample.board.cell_count = sample.shape.count;
    return sample;
}

static GmAzulBoard empty_board(uint32_t rows, uint32_t columns)
{
    const GmAzulBoard board = {rows, columns, 0, 0, 0, calloc(rows, columns)};
    if (!board.occupied)
        abort();
    return board;
}

static void occupy(GmAzulBoard *board, uint32_t row, uint32_t column)
{
    uint8_t *square = &board->occupied[row * board->columns + column];
    board->cell_count += !*square;
    *square = 1;
}

Sample sample_of_text(const char *text)
{
    return sample_of_board(azul_board_of(text));
}

Sample sample_of_rule(uint32_t rows, uint32_t columns, bool (*has)(uint32_t row, uint32_t column))
{
    GmAzulBoard board = empty_board(rows, columns);
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++)
            if (has(row, column))
                occupy(&board, row, column);
    return sample_of_board(board);
}

Sample sample_of_block(uint64_t seed, uint32_t side, double density)
{
    GmAzulBoard board;
    GmError error;
    const GmAzulRecipe recipe = {"block", seed, 1, side, density, density};
    ck_assert_int_eq(gm_azul_generate(&recipe, &board, &error), GM_OK);
    return sample_of_board(board);
}

// Puts a knot, turned or mirrored at random, in the middle of the board.
static void place_knot(GmRandom *random, GmAzulBoard *board)
{
    GmAzulBoard knot = azul_board_of(knots[gm_random_below(random, KNOT_COUNT)]);
    const uint32_t symmetry = gm_random_below(random, 8);
    const uint32_t margin = (SMALL_SIDE - KNOT_SIDE) / 2;
    for (uint32_t i = 0; i < KNOT_SIDE * KNOT_SIDE; i++) {
        const uint32_t row =
            margin + (symmetry & 1 ? KNOT_SIDE - 1 - i / KNOT_SIDE : i / KNOT_SIDE);
        const uint32_t column =
            margin + (symmetry & 2 ? KNOT_SIDE - 1 - i % KNOT_SIDE : i % KNOT_SIDE);
        if (knot.occupied[i])
            occupy(board, symmetry & 4 ? column : row, symmetry & 4 ? row : column);
    }
    gm_azul_board_free(&knot);
}

Sample sample_small(GmRandom *random, uint32_t max_cells)
{
    GmAzulBoard board = empty_board(SMALL_SIDE, SMALL_SIDE);
    const uint32_t kind = gm_random_below(random, 4);
    const uint32_t goal =
        max_cells - gm_random_below(random, 1 + gm_random_below(random, max_cells));
    // Dense shapes are grown in a small box.
    const uint32_t side = kind == 0 ? KNOT_SIDE + (goal > 14) : SMALL_SIDE;
    if (kind >= 2)
        place_knot(random, &board);
    else
        occupy(&board, side / 2, side / 2);
    while (board.cell_count < goal) {
        const uint32_t row = gm_random_below(random, side);
        const uint32_t column = gm_random_below(random, side);
        const uint8_t *square = &board.occupied[row * SMALL_SIDE + column];
        if ((row > 0 && square[-SMALL_SIDE]) || (row + 1 < side && square[SMALL_SIDE]) ||
            (column > 0 && square[-1]) || (column + 1 < side && square[1]))
            occupy(&board, row, column);
    }
    return sample_of_board(board);
}

void sample_free(Sample *sample)
{
    gm_azul_split_free(&sample->split);
    gm_azul_board_free(&sample->board);
}

// `beyond` holds the next cell in some direction, or one that is never placed.
static int count_placed(const uint8_t *beyond, uint32_t placed, uint32_t cell)
{
    int count = 0;
    for (cell = beyond[cell]; placed >> cell & 1U; cell = beyond[cell])
        count++;
    return count;
}

int64_t oracle_optimum(GmAzulShape shape)
{
    ck_assert_uint_le(shape.count, ORACLE_MAX_CELLS);
    enum { LEFT, RIGHT, UP, DOWN, DIRECTIONS };
    uint8_t beyond[DIRECTIONS][ORACLE_MAX_CELLS];
    memset(beyond, ORACLE_MAX_CELLS, sizeof beyond);
    for (size_t i = 0; i < shape.count; i++) {
        for (size_t j = 0; j < shape.count; j++) {
            const GmCell first = shape.cells[i];
            const GmCell second = shape.cells[j];
            const bool beside = first.row == second.row && first.column + 1 == second.column;
            if (beside || (first.column == second.column && first.row + 1 == second.row)) {
                beyond[beside ? RIGHT : DOWN][i] = (uint8_t)j;
                beyond[beside ? LEFT : UP][j] = (uint8_t)i;
            }
        }
    }
    static int16_t best[1U << ORACLE_MAX_CELLS];
    const uint32_t all = (1U << shape.count) - 1;
    for (uint32_t set = 1; set <= all; set++) {
        int most = 0;
        for (uint32_t rest = set; rest; rest &= rest - 1) {
            const uint32_t last = (uint32_t)__builtin_ctz(rest);
            const int h =
                1 + count_placed(beyond[LEFT], set, last) + count_placed(beyond[RIGHT], set, last);
            const int v =
                1 + count_placed(beyond[UP], set, last) + count_placed(beyond[DOWN], set, last);
            const int points = h == 1 && v == 1 ? 1 : (h > 1 ? h : 0) + (v > 1 ? v : 0);
            if (best[set ^ 1U << last] + points > most)
                most = best[set ^ 1U << last] + points;
        }
        best[set] = (int16_t)most;
    }
    return best[all];
}

int64_t oracle_score(const Sample *sample, const uint32_t *order)
{
    GmAzulOrder placed = {sample->shape.count, calloc(sample->shape.count, sizeof(GmCell))};
    if (!placed.cells)
        abort();
    for (size_t i = 0; i < placed.count; i++)
        placed.cells[i] = sample->shape.cells[order[i]];
    int64_t score = 0;
    GmError error;
    ck_assert_msg(gm_azul_score(&sample->board, &placed, &score, NULL, &error) == GM_OK, "%s",
                  error.message);
    gm_azul_order_free(&placed);
    return score;
}

void start_solver(GmSolver *solver, const Sample *sample, uint64_t seed)
{
    GmClaim claim;
    ck_assert(gm_solver_init(solver, sample->shape, seed, NULL));
    ck_assert(gm_plain_order(sample->shape, solver->best, &claim));
    solver->score = claim.score;
}

void expect_sound(GmSolver *solver, const Sample *sample, int64_t optimum)
{
    ck_assert_int_eq(
        gm_arrows_score(&solver->graph, solver->best, solver->spare_order, &solver->meter),
        solver->score);
    ck_assert_int_eq(oracle_score(sample, solver->spare_order), solver->score);
    ck_assert_int_le(solver->score, optimum);
    ck_assert_int_ge(solver->bound, optimum);
}

bool *random_independent_set(GmSolver *solver, double chance)
{
    const GmLines *lines = &solver->lines;
    bool *independent = gm_arena_array(&solver->arena, lines->count, sizeof *independent);
    for (uint32_t draw = 0; draw < 2 * lines->count; draw++) {
        const uint32_t line = gm_random_below(&solver->random, lines->count);
        bool joins = gm_random_unit(&solver->random) < chance;
        for (uint32_t slot = lines->first_slot[line]; slot < lines->first_slot[line + 1]; slot++)
            joins = joins && !independent[gm_lines_across(lines, slot)];
        independent[line] |= joins;
    }
    return independent;
}

void start_any_ledger(GmSolver *solver, GmLedger *ledger)
{
    GmSets sets = {.count = 1 + gm_random_below(&solver->random, GM_MAX_SETS)};
    for (uint32_t set = 0; set < sets.count; set++)
        sets.has[set] = random_independent_set(solver, gm_random_unit(&solver->random));
    ck_assert(gm_ledger_init(ledger, &solver->lines, sets, &solver->meter));
}

GmBuffer proof_of(const GmLedger *ledger)
{
    GmBuffer text = {0};
    gm_proof_write(&text, &(GmProof){.seats = {ledger}});
    return text;
}

void prove_by_cores(GmSolver *solver, uint64_t ticks)
{
    GmLedger ledger;
    start_any_ledger(solver, &ledger);
    gm_prove(solver, &ledger, (GmProve){.ticks = ticks, .try_ticks = ticks});
    gm_ledger_free(&ledger);
}

void prove_jointly(GmSolver *solver, uint64_t ticks)
{
    enum { OWN_LEDGERS = 2, CORE_TICKS_PER_CELL = 300 };
    GmLedger ledgers[OWN_LEDGERS + GM_AXES];
    for (int i = 0; i < OWN_LEDGERS; i++) {
        const uint64_t few =
            gm_random_below(&solver->random, CORE_TICKS_PER_CELL * solver->graph.cell_count);
        start_any_ledger(solver, &ledgers[i]);
        gm_prove(solver, &ledgers[i], (GmProve){.ticks = few, .try_ticks = few});
    }
    ck_assert(
        gm_joint_start_axes(ledgers + OWN_LEDGERS, &solver->lines, &solver->arena, &solver->meter));
    const uint64_t deadline = solver->meter.ticks + ticks;
    for (GmAnswer answer = GM_REFUTED; answer == GM_REFUTED && gm_solver_open(solver);) {
        GmJoint joint = {.loss = solver->lines.ceiling - solver->bound + 1,
                         .home = solver->best,
                         .seed = gm_random_below(&solver->random, 100)};
        for (int i = 0; i < COUNT_OF(ledgers); i++)
            if (gm_joint_admits(&ledgers[i], joint.loss))
                joint.ledgers[joint.count++] = &ledgers[i];
        answer = gm_joint_try(solver, &joint, deadline);
    }
    for (int i = 0; i < COUNT_OF(ledgers); i++)
        gm_ledger_free(&ledgers[i]);
}
