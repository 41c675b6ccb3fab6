// Damages true certificates of small shapes at random. Whatever the checker still accepts must not
// claim less than the optimum, which brute force finds.
#include "azul/solver/oracle.h"
#include "checker/harness.h"

#include <stdlib.h>

enum { SHAPES = 2000, MAX_CELLS = 13, MUTANTS_PER_SHAPE = 20, MOST_CHANGES = 3 };

typedef struct {
    size_t start;
    size_t end;
} Span;

static void splice(GmBuffer *text, Span span, const char *bytes, size_t size)
{
    GmBuffer changed = {0};
    gm_buffer_append(&changed, text->data, span.start);
    gm_buffer_append(&changed, bytes, size);
    gm_buffer_puts(&changed, text->data + span.end);
    gm_buffer_free(text);
    *text = changed;
}

// A random stretch between two of the separators.
static Span pick(const GmBuffer *text, GmRandom *random, const char *separators)
{
    size_t start = gm_random_below(random, (uint32_t)text->size);
    while (start > 0 && !strchr(separators, text->data[start - 1]))
        start--;
    return (Span){start, start + strcspn(text->data + start, separators)};
}

static void change_word(GmBuffer *text, GmRandom *random)
{
    static const char *const words[] = {"",           "0",          "cycle", "term", "sum",
                                        "deny",       "lemma",      "add",   "set",  "repeat",
                                        "2147483648", "4294967297", "loss 9"};
    const Span word = pick(text, random, " \n");
    const long number = strtol(text->data + word.start, NULL, 10);
    const long numbers[] = {number + 1, number - 1, -number, number + 5, number - 2};
    const uint32_t choice = gm_random_below(random, 2 * COUNT_OF(numbers));
    char other[32];
    if (choice < COUNT_OF(numbers))
        snprintf(other, sizeof other, "%ld", numbers[choice]);
    else if (choice % 2 == 0)
        snprintf(other, sizeof other, "%ld %ld", number, number);
    else
        snprintf(other, sizeof other, "%s", words[gm_random_below(random, COUNT_OF(words))]);
    splice(text, word, other, strlen(other));
}

// Drops or repeats the lines from one to another, and so whole cores too.
static void change_lines(GmBuffer *text, GmRandom *random)
{
    const Span first = pick(text, random, "\n");
    const Span last = gm_random_below(random, 2) ? first : pick(text, random, "\n");
    if (last.start < first.start || last.end == text->size)
        return;
    const Span lines = {first.start, last.end + 1};
    if (gm_random_below(random, 2) && lines.start > 0)
        splice(text, lines, "", 0);
    else
        splice(text, (Span){lines.end, lines.end}, text->data + lines.start,
               lines.end - lines.start);
}

static void change_set(GmBuffer *text, GmRandom *random)
{
    char *roles = strstr(text->data, "set ");
    const uint32_t count = roles ? (uint32_t)strspn(roles + 4, "-|.") : 0;
    if (count > 0)
        roles[4 + gm_random_below(random, count)] = "-|."[gm_random_below(random, 3)];
}

// Tries to earn the last core's point again, on the same group or on a copy of it.
static void repeat_core(GmBuffer *text, GmRandom *random)
{
    const char *from = strstr(text->data, gm_random_below(random, 2) ? "group" : "core");
    if (from)
        splice(text, (Span){text->size, text->size}, from, strlen(from));
}

static void mutate(GmBuffer *text, GmRandom *random)
{
    static void (*const changes[])(GmBuffer *, GmRandom *) = {
        change_word, change_word, change_word, change_lines, change_set, repeat_core};
    for (uint32_t left = 1 + gm_random_below(random, MOST_CHANGES); left > 0; left--)
        changes[gm_random_below(random, COUNT_OF(changes))](text, random);
}

static int64_t optimum_of(const GmAzulBoard *board)
{
    GmAzulSplit split;
    GmError error;
    ck_assert_int_eq(gm_azul_split(board, &split, &error), GM_OK);
    int64_t optimum = 0;
    for (size_t i = 0; i < split.count; i++)
        optimum += oracle_optimum(split.components[i].shape);
    gm_azul_split_free(&split);
    return optimum;
}

// Returns whether the checker accepted it.
static bool expect_sound_verdict(const GmAzulBoard *board, const char *body, int64_t optimum)
{
    const Verdict verdict = check_body(board, body);
    if (verdict.outcome == HOLDS && verdict.bound < optimum)
        ck_abort_msg("accepted a bound below %d:\n%.1500s", (int)optimum, body);
    return verdict.outcome == HOLDS;
}

START_TEST(no_mutant_claims_less_than_the_optimum)
{
    GmRandom random = {1};
    int with_cores = 0;
    int accepted = 0;
    for (int i = 0; i < SHAPES; i++) {
        Sample sample = sample_small(&random, MAX_CELLS);
        GmAzulBoard *board = &sample.board;
        const int64_t optimum = optimum_of(board);
        int64_t bound = 0;
        GmBuffer body = certified_body(board, &bound);
        ck_assert_int_eq(bound, optimum);
        ck_assert_int_eq(check_body(board, body.data).bound, optimum);
        with_cores += strstr(body.data, "core") != NULL;

        for (int j = 0; j < MUTANTS_PER_SHAPE; j++) {
            GmBuffer mutant = {0};
            gm_buffer_puts(&mutant, body.data);
            mutate(&mutant, &random);
            accepted += expect_sound_verdict(board, mutant.data, optimum);
            gm_buffer_free(&mutant);
        }

        // The same reasoning, offered for a board that differs in one square.
        board->occupied[gm_random_below(&random, board->rows * board->columns)] ^= 1;
        expect_sound_verdict(board, body.data, optimum_of(board));
        gm_buffer_free(&body);
        sample_free(&sample);
    }
    ck_assert_int_gt(with_cores, SHAPES / 10);
    ck_assert_int_gt(accepted, SHAPES);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, no_mutant_claims_less_than_the_optimum);
}
