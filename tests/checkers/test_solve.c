// The solver and the checker, against known answers and against playing out every game.
#include "support/expect.h"

#include "base/random.h"

static const char *const case_names[] = {
    "sample",      "both_diagonals_win", "kings_ordered_by_row",  "only_later_king_wins",
    "king_blocks", "border_checker",     "landing_holds_checker", "king_mid_path",
    "circuit",     "greedy_strands",     "disconnected_loop",
};

static GmBuffer read_case(const char *name, const char *extension)
{
    char path[128];
    snprintf(path, sizeof path, "tests/checkers/cases/%s.%s", name, extension);
    return read_source_file(path);
}

static GmCheckersPath solve_and_check(const GmCheckersBoard *board)
{
    GmCheckersPath path;
    GmError error = {{0}};
    ck_assert_int_eq(gm_checkers_solve(board, &path, &error), GM_OK);
    ck_assert_msg(gm_checkers_check(board, &path, &error) == GM_OK, "%s", error.message);
    return path;
}

START_TEST(a_case_gets_its_known_answer)
{
    GmBuffer text = read_case(case_names[_i], "in");
    GmBuffer expected = read_case(case_names[_i], "out");
    GmCheckersBoard board = checkers_board_of(text.data);
    GmCheckersPath path = solve_and_check(&board);
    gm_buffer_clear(&text);
    gm_checkers_path_format(&path, &text);
    ck_assert_str_eq(text.data, expected.data);
    gm_checkers_path_free(&path);
    gm_checkers_board_free(&board);
    gm_buffer_free(&expected);
    gm_buffer_free(&text);
}
END_TEST

enum { SIDE = 13, MOST_CHECKERS = 18, TRIALS = 20000 };

// A game played by the letter of the rules. Wins turn up in lexicographic order.
typedef struct {
    GmCheckersBoard board;
    char start[SIDE * SIDE]; // what `board` points to
    char squares[SIDE * SIDE];
    GmCell line[MOST_CHECKERS + 4];
    GmCheckersPath answer; // the solver's
    size_t wins;
    bool agreed; // the first win is the answer, and the checker refuses all other finished lines
} Game;

static char *square_at(Game *game, int row, int column)
{
    const int side = (int)game->board.side;
    return row >= 0 && row < side && column >= 0 && column < side
               ? &game->squares[row * side + column]
               : NULL;
}

static void judge_line(Game *game, size_t length)
{
    const bool won = !memchr(game->squares, 'o', game->board.side * game->board.side);
    const bool smallest = won && game->wins++ == 0;
    GmError error;
    const GmStatus verdict =
        gm_checkers_check(&game->board, &(GmCheckersPath){length, game->line}, &error);
    game->agreed &= verdict == (smallest ? GM_OK : GM_BAD_INPUT);
    if (smallest)
        game->agreed &= game->answer.count == length &&
                        memcmp(game->answer.squares, game->line, length * sizeof *game->line) == 0;
}

static void play_on(Game *game, int row, int column, size_t length)
{
    game->line[length++] = (GmCell){(uint32_t)row, (uint32_t)column};
    bool stuck = true;
    for (int direction = 0; direction < 4; direction++) {
        const int down = direction < 2 ? -1 : 1;
        const int right = direction % 2 ? 1 : -1;
        char *from = square_at(game, row, column);
        char *over = square_at(game, row + down, column + right);
        char *to = square_at(game, row + 2 * down, column + 2 * right);
        if (!from || !over || !to || *over != 'o' || *to != '+')
            continue;
        stuck = false;
        *from = *over = '+';
        *to = 'K';
        play_on(game, row + 2 * down, column + 2 * right, length);
        *from = 'K';
        *over = 'o';
        *to = '+';
    }
    if (stuck)
        judge_line(game, length);
}

static void fill_pattern(char *squares, uint32_t side)
{
    for (uint32_t i = 0; i < side * side; i++)
        squares[i] = (i / side + i % side) % 2 ? '+' : '-';
}

// Lays checkers along a random walk, so that wins are common, and then adds a few stray pieces.
static void draw_board(GmRandom *random, Game *game)
{
    const uint32_t side = 3 + gm_random_below(random, SIDE - 2);
    game->board = (GmCheckersBoard){side, game->start};
    fill_pattern(game->squares, side);
    uint32_t king;
    do
        king = gm_random_below(random, side * side);
    while (game->squares[king] != '+');

    int row = (int)(king / side);
    int column = (int)(king % side);
    for (uint32_t tries = 80, left = 1 + gm_random_below(random, MOST_CHECKERS);
         tries > 0 && left > 0; tries--) {
        const int down = gm_random_below(random, 2) ? 1 : -1;
        const int right = gm_random_below(random, 2) ? 1 : -1;
        char *over = square_at(game, row + down, column + right);
        if (over && *over == '+' && square_at(game, row + 2 * down, column + 2 * right)) {
            *over = 'o';
            row += 2 * down;
            column += 2 * right;
            left--;
        }
    }
    game->squares[king] = 'K';
    for (uint32_t strays = gm_random_below(random, 4); strays > 0; strays--) {
        char *square = &game->squares[gm_random_below(random, side * side)];
        if (*square != '-')
            *square = "KKKo+"[gm_random_below(random, 5)];
    }
    memcpy(game->start, game->squares, sizeof game->start);
}

START_TEST(solver_and_checker_agree_with_playing_every_game)
{
    GmRandom random = {3};
    size_t boards_by_wins[3] = {0}; // none, one, several
    for (int trial = 0; trial < TRIALS; trial++) {
        Game game = {.agreed = true};
        draw_board(&random, &game);
        const int side = (int)game.board.side;
        if (!memchr(game.start, 'o', (size_t)side * (size_t)side))
            continue;
        game.answer = solve_and_check(&game.board);
        for (int i = 0; i < side * side; i++)
            if (game.start[i] == 'K')
                play_on(&game, i / side, i % side, 0);

        GmError error;
        const bool impossible =
            gm_checkers_check(&game.board, &(GmCheckersPath){0}, &error) == GM_OK;
        ck_assert_msg(game.agreed && impossible == (game.wins == 0) &&
                          impossible == (game.answer.count == 0),
                      "trial %d", trial);
        boards_by_wins[game.wins < 2 ? game.wins : 2]++;
        gm_checkers_path_free(&game.answer);
    }
    for (int i = 0; i < COUNT_OF(boards_by_wins); i++)
        ck_assert_uint_gt(boards_by_wins[i], TRIALS / 20);
}
END_TEST

START_TEST(the_longest_game_is_won_among_decoy_kings)
{
    enum { LARGEST = 500 };
    static char squares[LARGEST * LARGEST];
    fill_pattern(squares, LARGEST);
    for (uint32_t i = 0; i < LARGEST * LARGEST; i++) {
        const uint32_t row = i / LARGEST;
        const uint32_t column = i % LARGEST;
        if (squares[i] == '+' && row % 2 == 1 && row < LARGEST - 1 && column > 0)
            squares[i] = 'o';
        if (i == 1 || (row % 2 == 0 && (row + column) % 4 == 3))
            squares[i] = 'K';
    }
    GmCheckersPath path = solve_and_check(&(GmCheckersBoard){LARGEST, squares});
    ck_assert_uint_eq(path.count, 62002);
    gm_checkers_path_free(&path);
}
END_TEST

START_TEST(the_checker_names_an_illegal_jump)
{
    static const struct {
        size_t count;
        GmCell squares[3];
        const char *message;
    } faults[] = {
        {1, {{4, 1}}, "square 1 of the path, 5 2, holds no king"},
        {2, {{0, 1}, {5, 0}}, "square 2 of the path, 6 1, is off the board"},
        {2, {{0, 1}, {1, 2}}, "is not one jump from"},
        {3, {{0, 1}, {2, 3}, {0, 1}}, "square 3 of the path, 1 2, is reached by a jump over no"},
        {2, {{0, 3}, {2, 1}}, "is not empty"},
        {2, {{0, 1}, {2, 3}}, "takes only 1 of the 2 checkers"},
        {0, {{0, 0}}, "it is not impossible: the king on 1 2 wins"},
    };
    GmCheckersBoard board = checkers_board_of("5\n-K-K-\n+-o-+\n-K-+-\n+-o-+\n-+-+-\n");
    for (int i = 0; i < COUNT_OF(faults); i++) {
        const GmCheckersPath path = {faults[i].count, (GmCell *)faults[i].squares};
        GmError error;
        ck_assert_int_eq(gm_checkers_check(&board, &path, &error), GM_BAD_INPUT);
        ck_assert_msg(strstr(error.message, faults[i].message), "%s", error.message);
    }
    gm_checkers_board_free(&board);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_case_gets_its_known_answer, 0, COUNT_OF(case_names));
    tcase_add_test(tests, solver_and_checker_agree_with_playing_every_game);
    tcase_add_test(tests, the_longest_game_is_won_among_decoy_kings);
    tcase_add_test(tests, the_checker_names_an_illegal_jump);
}
