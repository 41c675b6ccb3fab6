// A forger writes statements at random, and keeps those that the checker accepts. Each must then be
// true of the orders that it speaks of, by the meanings that docs/certificates.md gives. Mutants
// of a true proof seldom put a rule to this test, since one false step does not make a false bound.
#include "base/random.h"
#include "checker/harness.h"
#include "support/expect.h"

#include <stdlib.h>

enum { ROUNDS = 400, ORDERS = 120, TRIES = 180, GROUPS = 4, COUNTS = 10, MAX_GROUP = 4 };
enum { SIDE = 3, CELLS = SIDE * SIDE, FACTS = 5 * CELLS, ARROWS = 2 * CELLS };
enum { MAX_ENTRIES = GROUPS * MAX_GROUP, MAX_CLAUSE = 4 };
enum { CEILING = 2 * SIDE * (1 + 2 + 3) }; // of the full square, which is the board

// An order, and what is true of it.
typedef struct {
    int64_t loss;
    bool term[FACTS + MAX_ENTRIES];
    bool variable[1 + ARROWS + COUNTS];
    bool meets_claim;
} World;

typedef struct {
    GmRandom random;
    GmAzulBoard board;
    GmBuffer body;
    uint32_t lines;
    World worlds[ORDERS];
    uint32_t entries[MAX_ENTRIES];
    uint32_t entry_count;
    uint32_t last_group; // its first entry
    uint32_t count_count;
    uint32_t clause_count;
} Forger;

static uint32_t below(Forger *forger, uint32_t limit)
{
    return gm_random_below(&forger->random, limit);
}

static void note_facts(World *world, const uint32_t *turn, uint32_t cell)
{
    const bool right = cell % SIDE + 1 < SIDE && turn[cell + 1] < turn[cell];
    const bool down = cell + SIDE < CELLS && turn[cell + SIDE] < turn[cell];
    const int in_row = (cell % SIDE > 0 && turn[cell - 1] < turn[cell]) + right;
    const int in_column = (cell >= SIDE && turn[cell - SIDE] < turn[cell]) + down;
    const bool facts[] = {in_row == 2, in_column == 2, in_row == 0 || in_column == 0,
                          in_row == 0 && in_column > 0, in_column == 0 && in_row > 0};
    memcpy(&world->term[5 * cell], facts, sizeof facts);
    world->variable[2 * cell + 1] = !right;
    world->variable[2 * cell + 2] = !down;
}

static void make_world(Forger *forger, World *world)
{
    uint32_t turn[CELLS] = {0};
    for (uint32_t cell = 1; cell < CELLS; cell++) {
        const uint32_t other = below(forger, cell + 1);
        turn[cell] = turn[other];
        turn[other] = cell;
    }
    GmCell order[CELLS];
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        order[turn[cell]] = (GmCell){cell / SIDE, cell % SIDE};
        note_facts(world, turn, cell);
    }
    int64_t score = 0;
    GmError error;
    ck_assert(gm_azul_score(&forger->board, &(GmAzulOrder){CELLS, order}, &score, NULL, &error) ==
              GM_OK);
    world->loss = CEILING - score;
}

// Keeps the line, and frees it, if the checker finds no fault up to its end.
static bool try_line(Forger *forger, GmBuffer *line)
{
    const size_t size = forger->body.size;
    gm_buffer_printf(&forger->body, "%s\n", line->data);
    gm_buffer_free(line);
    const Verdict verdict = check_body(&forger->board, forger->body.data);
    const bool accepted =
        verdict.outcome == HOLDS ||
        strtoul(verdict.message + strlen("certificate:"), NULL, 10) > forger->lines + 1;
    forger->lines += accepted;
    if (!accepted)
        forger->body.data[forger->body.size = size] = '\0';
    return accepted;
}

static void expect_true(const Forger *forger, bool truth)
{
    if (!truth)
        ck_abort_msg("the last line is false:\n%s", forger->body.data);
}

static uint32_t holding(const Forger *forger, const World *world, uint32_t first, uint32_t last)
{
    uint32_t count = 0;
    for (uint32_t entry = first; entry <= last; entry++)
        count += world->term[forger->entries[entry]];
    return count;
}

// Whole rows and columns are likelier than chance would make them.
static bool forge_set(Forger *forger, const char *word)
{
    GmBuffer line = {0};
    const uint32_t chosen = below(forger, 1 << SIDE);
    const bool rows = below(forger, 2);
    gm_buffer_printf(&line, "%s ", word);
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        const bool in_set = chosen >> (rows ? cell / SIDE : cell % SIDE) & 1;
        const uint32_t role = below(forger, 20) == 0 ? below(forger, 3) : in_set ? rows : 2;
        gm_buffer_append(&line, &"|-."[role], 1);
    }
    return try_line(forger, &line);
}

static bool forge_group(Forger *forger)
{
    GmBuffer line = {0};
    const uint32_t first = forger->entry_count;
    const uint32_t size = 1 + below(forger, MAX_GROUP);
    gm_buffer_puts(&line, "group");
    for (uint32_t i = first; i < first + size; i++) {
        const uint32_t way = below(forger, 4);
        forger->entries[i] = way == 0 ? FACTS + below(forger, first + 1)
                             : way == 1 && i > 0
                                 ? forger->entries[i - 1 - below(forger, i > 1 ? 2 : 1)]
                                 : below(forger, FACTS);
        gm_buffer_printf(&line, " %u", forger->entries[i]);
    }
    if (!try_line(forger, &line))
        return false;
    forger->last_group = first;
    forger->entry_count += size;
    for (World *world = forger->worlds; world < forger->worlds + ORDERS; world++)
        for (uint32_t k = 1; k <= size; k++)
            world->term[FACTS + first + k - 1] =
                holding(forger, world, first, first + size - 1) >= k;
    return true;
}

static void make_claim(Forger *forger)
{
    GmBuffer line = {0};
    const uint32_t loss = below(forger, 3) == 0 ? 0 : 2 + below(forger, 6);
    if (loss == 0)
        gm_buffer_puts(&line, "core");
    else
        gm_buffer_printf(&line, "loss %u", loss);
    ck_assert(try_line(forger, &line));
    for (World *world = forger->worlds; world < forger->worlds + ORDERS; world++)
        world->meets_claim =
            loss > 0 ? world->loss >= loss : world->term[FACTS + forger->last_group];
}

static void forge_count(Forger *forger)
{
    GmBuffer line = {0};
    const uint32_t first = below(forger, forger->entry_count);
    const uint32_t last = first + below(forger, MAX_GROUP);
    const uint32_t at_least = 1 + below(forger, 2) * below(forger, 3);
    gm_buffer_printf(&line, "count %u %u %u", first, last, at_least);
    if (!try_line(forger, &line))
        return;
    forger->count_count++;
    for (World *world = forger->worlds; world < forger->worlds + ORDERS; world++)
        world->variable[ARROWS + forger->count_count] =
            holding(forger, world, first, last) >= at_least;
}

static int count_literal(Forger *forger, bool mostly_positive)
{
    const int variable = ARROWS + 1 + (int)below(forger, COUNTS);
    return (below(forger, 10) > 0) == mostly_positive ? variable : -variable;
}

static int arrow_literal(Forger *forger, uint32_t near_cell)
{
    static const int offsets[] = {1, 2, 1 - 2, 2 - 2 * SIDE};
    const int variable = 2 * (int)near_cell + offsets[below(forger, 4)];
    return (variable > 0 ? variable : 1) * (below(forger, 2) ? 1 : -1);
}

typedef enum { CYCLE, TERM, SUM, REPEAT, DENY, LEMMA, RULES } Rule;

// Each is of about the right form. Returns the clause's size.
static uint32_t draw_clause(Forger *forger, Rule rule, uint32_t entry, int *literals)
{
    const uint32_t term = forger->entries[entry];
    if (rule == CYCLE) {
        const int corner = 2 * (int)below(forger, CELLS - SIDE - 1);
        const int square[] = {corner + 1, corner + 4, -(corner + 2 * SIDE + 1), -(corner + 2)};
        memcpy(literals, square, sizeof square);
        literals[below(forger, 4)] *= below(forger, 2) ? 1 : -1;
        return 3 + below(forger, 2);
    }
    const uint32_t size = rule == DENY ? 1 : rule == REPEAT ? 2 : 1 + below(forger, MAX_CLAUSE);
    for (uint32_t i = 0; i < size; i++)
        literals[i] = i > 0 && term < FACTS && (rule == TERM || rule == LEMMA)
                          ? arrow_literal(forger, term / 5)
                          : count_literal(forger, i == 0 && rule != DENY);
    return size;
}

static bool forge_clause(Forger *forger, Rule rule)
{
    static const char *const words[RULES] = {"cycle", "term", "sum", "repeat", "deny", "lemma"};
    GmBuffer line = {0};
    int literals[MAX_CLAUSE];
    const uint32_t entry = below(forger, forger->entry_count);
    const uint32_t size = draw_clause(forger, rule, entry, literals);
    gm_buffer_puts(&line, words[rule]);
    if (rule == TERM)
        gm_buffer_printf(&line, " %u", entry);
    for (uint32_t i = 0; i < size; i++)
        gm_buffer_printf(&line, " %d", literals[i]);
    for (uint32_t i = 0; rule == LEMMA && i < 3; i++)
        gm_buffer_printf(&line, " %u", i == 0 ? 0 : 1 + below(forger, forger->clause_count + 1));
    if (!try_line(forger, &line))
        return false;
    forger->clause_count++;
    for (const World *world = forger->worlds; world < forger->worlds + ORDERS; world++) {
        bool holds = rule >= DENY && world->meets_claim;
        for (uint32_t i = 0; i < size; i++)
            holds |= world->variable[abs(literals[i])] == (literals[i] > 0);
        expect_true(forger, holds);
    }
    return true;
}

static void forge_refutation(Forger *forger, int accepted[RULES])
{
    for (uint32_t group = 0; group < GROUPS; group++) {
        if (group == 0 || below(forger, 4) == 0)
            while (!forge_set(forger, "set"))
                continue;
        if (below(forger, 2) == 0)
            forge_set(forger, "add");
        while (!forge_group(forger))
            continue;
    }
    make_claim(forger);
    while (forger->count_count < COUNTS)
        forge_count(forger);
    static const Rule turns[] = {TERM, TERM, TERM,   TERM,   TERM, TERM,
                                 SUM,  SUM,  REPEAT, REPEAT, DENY, CYCLE};
    for (int i = 0; i < TRIES; i++) {
        const Rule rule = i < TRIES * 4 / 5 ? turns[i % COUNT_OF(turns)] : LEMMA;
        accepted[rule] += forge_clause(forger, rule);
    }
}

START_TEST(every_accepted_clause_is_true)
{
    int accepted[RULES] = {0};
    for (uint64_t round = 0; round < ROUNDS; round++) {
        Forger forger = {.random = {round}, .board = azul_board_of("3 3\nXXX\nXXX\nXXX\n")};
        for (int i = 0; i < ORDERS; i++)
            make_world(&forger, &forger.worlds[i]);
        gm_buffer_puts(&forger.body, "shape 1 1\n");
        forger.lines = 3;
        forge_refutation(&forger, accepted);
        gm_buffer_free(&forger.body);
        gm_azul_board_free(&forger.board);
    }
    for (int rule = 0; rule < RULES; rule++)
        ck_assert_int_gt(accepted[rule], ROUNDS / 4);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_accepted_clause_is_true);
}
