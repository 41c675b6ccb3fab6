// Whichever allocation fails, the library gives the right result or GM_NO_MEMORY, and leaks
// nothing.
//
// At each allocation the process forks. In the child it fails, and the parent goes on to the next,
// so the work before the Nth allocation is done once and not N times. In the long searches each
// chain of calls fails only its first few times, unless GRIDMILL_EVERY_ALLOCATION is set.
#include "allocation/heap.h"
#include "support/expect.h"

#include <gridmill/azul_search.h>
#include <gridmill/certificate.h>
#include <gridmill/sokoban_search.h>

#include <execinfo.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

enum { DEADLINE_SECONDS = 120, DEEPEST_TRACE = 32 };

// What becomes of a child, as its exit status. A sanitizer's is 1.
typedef enum { HANDLED, WRONG_STATUS = 2, WRONG_RESULT, LEAKED } Outcome;

static struct {
    bool armed;
    bool is_child;
    uint32_t visits; // a chain of calls fails only this many times
    size_t failed;
    size_t mishandled;
} trial;

bool heap_refuses(void)
{
    if (!trial.armed || heap_visits() >= trial.visits)
        return false;
    const pid_t child = fork();
    if (child == 0) {
        trial.armed = false;
        trial.is_child = true;
        signal(SIGALRM, SIG_DFL);
        alarm(DEADLINE_SECONDS);
        return true;
    }
    int status = -1;
    waitpid(child, &status, 0);
    trial.failed++;
    if (status != 0) {
        trial.mishandled++;
        fprintf(stderr, "wait status 0x%x after this allocation failed:\n", (unsigned)status);
        void *trace[DEEPEST_TRACE];
        backtrace_symbols_fd(trace, backtrace(trace, DEEPEST_TRACE), STDERR_FILENO);
    }
    return false;
}

// Appends all that it finds to `result`.
typedef GmStatus Task(const void *input, GmBuffer *result, GmError *error);

static Outcome perform(Task *task, const void *input, const GmBuffer *expected)
{
    const int64_t blocks = heap_blocks();
    GmBuffer result = {0};
    GmError error;
    trial.armed = true;
    const GmStatus status = task(input, &result, &error);
    trial.armed = false;
    const bool gave_up = status == GM_NO_MEMORY || (status == GM_OK && result.failed);
    const bool same = strcmp(gm_buffer_text(&result), gm_buffer_text(expected)) == 0;
    gm_buffer_free(&result);
    if (heap_blocks() != blocks)
        return LEAKED;
    if (gave_up && trial.is_child)
        return HANDLED;
    return status != GM_OK ? WRONG_STATUS : same ? HANDLED : WRONG_RESULT;
}

static void fail_allocations(Task *task, const void *input, uint32_t visits)
{
    GmBuffer expected = {0};
    GmError error = {{0}};
    ck_assert_msg(task(input, &expected, &error) == GM_OK, "%s", error.message);
    void *frame;
    backtrace(&frame, 1); // its first call allocates for good

    trial.visits = getenv("GRIDMILL_EVERY_ALLOCATION") ? UINT32_MAX : visits;
    const Outcome outcome = perform(task, input, &expected);
    if (trial.is_child)
        _exit((int)outcome);
    gm_buffer_free(&expected);
    ck_assert_int_eq(outcome, HANDLED);
    ck_assert_uint_gt(trial.failed, 0);
    ck_assert_msg(trial.mishandled == 0, "%zu of %zu mishandled", trial.mishandled, trial.failed);
}

// ---- Readers ----

typedef struct {
    Format format;
    FILE *stream;
} File;

static GmStatus read_file(const void *input, GmBuffer *result, GmError *error)
{
    const File *file = input;
    rewind(file->stream);
    return reformat_stream(file->format, file->stream, result, error);
}

START_TEST(reading_gzip_of_utf16)
{
    GmBuffer wide = {0};
    for (const char *at = format_samples[_i]; *at; at++)
        gm_buffer_append(&wide, (char[]){*at, 0}, 2);
    Bytef packed[256];
    z_stream zlib = {.next_in = (Bytef *)wide.data,
                     .avail_in = (uInt)wide.size,
                     .next_out = packed,
                     .avail_out = sizeof packed};
    ck_assert_int_eq(deflateInit2(&zlib, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, 0), Z_OK);
    ck_assert_int_eq(deflate(&zlib, Z_FINISH), Z_STREAM_END);
    const File file = {(Format)_i, open_bytes(packed, zlib.total_out)};
    fail_allocations(read_file, &file, UINT32_MAX);
    fclose(file.stream);
    deflateEnd(&zlib);
    gm_buffer_free(&wide);
}
END_TEST

// ---- Checkers ----

static GmStatus solve_checkers(const void *text, GmBuffer *result, GmError *error)
{
    GmCheckersBoard board;
    GmStatus status = gm_checkers_board_parse(text, &board, error);
    if (status != GM_OK)
        return status;
    const GmSearchKind *kind = gm_checkers_search_kind();
    void *search = kind->create(&board, 1);
    status = search ? gm_search_advance(kind, search, 1, NULL, error) : gm_fail_memory(error);
    if (status == GM_OK)
        gm_checkers_path_format(gm_checkers_search_path(search), result);
    kind->destroy(search);
    gm_checkers_board_free(&board);
    return status;
}

START_TEST(solving_checkers)
{
    fail_allocations(solve_checkers, format_samples[CHECKERS_BOARD], UINT32_MAX);
}
END_TEST

// ---- Searches ----

typedef struct {
    const GmSearchKind *kind;
    const void *subject;
    uint32_t effort;
} Quest;

// Hands a saved record to a new search, by each way in that the kind has.
static GmStatus hand_over(const Quest *quest, const char *record, GmBuffer *result, GmError *error)
{
    const GmSearchKind *kind = quest->kind;
    GmStatus (*const ways[])(void *, const char *, GmError *) = {kind->fold, kind->offer,
                                                                 kind->join};
    GmStatus status = GM_OK;
    for (int i = 0; i < COUNT_OF(ways) && status == GM_OK; i++) {
        if (!ways[i])
            continue;
        void *search = kind->create(quest->subject, 2);
        if (!search)
            return gm_fail_memory(error);
        status = kind->settle ? kind->settle(search, error) : GM_OK;
        if (status == GM_OK)
            status = ways[i](search, record, error);
        if (status == GM_OK)
            kind->save(search, result);
        kind->destroy(search);
    }
    return status;
}

static GmStatus search_and_hand_over(const void *input, GmBuffer *result, GmError *error)
{
    const Quest *quest = input;
    void *search = quest->kind->create(quest->subject, 1);
    if (!search)
        return gm_fail_memory(error);
    GmBuffer record = {0};
    GmStatus status = gm_search_advance(quest->kind, search, quest->effort, NULL, error);
    if (status == GM_OK) {
        quest->kind->save(search, &record);
        status = gm_buffer_status(&record, error);
    }
    if (status == GM_OK)
        status = hand_over(quest, record.data, result, error);
    gm_buffer_free(&record);
    quest->kind->destroy(search);
    return status;
}

// ---- Azul ----

static GmStatus solve_azul(const void *recipe, GmBuffer *result, GmError *error)
{
    GmAzulBoard board;
    GmAzulSolution solution;
    GmStatus status = gm_azul_generate(recipe, &board, error);
    if (status != GM_OK)
        return status;
    status = gm_azul_solve(&board, 1, 1, NULL, &solution, error);
    if (status == GM_OK) {
        gm_buffer_printf(result, "%" PRId64 " %" PRId64 "\n", solution.score, solution.bound);
        gm_azul_order_format(&solution.order, result);
        gm_azul_solution_free(&solution);
    }
    gm_azul_board_free(&board);
    return status;
}

START_TEST(solving_an_azul_board)
{
    fail_allocations(solve_azul, &(GmAzulRecipe){"blobs", 1, 1, 12, 0.6, 0.6}, UINT32_MAX);
}
END_TEST

static GmStatus certify(const void *recipe, GmBuffer *result, GmError *error)
{
    GmAzulBoard board;
    int64_t bound;
    GmStatus status = gm_azul_generate(recipe, &board, error);
    if (status != GM_OK)
        return status;
    status = gm_azul_certify(&board, 1, 1, NULL, result, &bound, error);
    gm_azul_board_free(&board);
    return status;
}

START_TEST(certifying_an_azul_board)
{
    fail_allocations(certify, &(GmAzulRecipe){"blobs", 1, 1, 20, 0.7, 0.7}, 2);
}
END_TEST

static const struct {
    uint32_t side;
    double density;
} blocks[] = {{24, 0.68}, {22, 0.88}, {105, 0.995}};

START_TEST(searching_an_azul_shape)
{
    const GmAzulRecipe recipe = {"block",           3, 1, blocks[_i].side, blocks[_i].density,
                                 blocks[_i].density};
    GmAzulBoard board;
    GmAzulSplit split;
    GmError error;
    ck_assert_int_eq(gm_azul_generate(&recipe, &board, &error), GM_OK);
    ck_assert_int_eq(gm_azul_split(&board, &split, &error), GM_OK);
    const GmAzulShape *largest = &split.components[0].shape;
    for (size_t i = 1; i < split.count; i++)
        if (split.components[i].shape.count > largest->count)
            largest = &split.components[i].shape;
    fail_allocations(search_and_hand_over, &(Quest){gm_azul_search_kind(), largest, 1}, 2);
    gm_azul_split_free(&split);
    gm_azul_board_free(&board);
}
END_TEST

// ---- Sokoban ----

static GmStatus count_moves(const void *text, GmBuffer *result, GmError *error)
{
    GmSokobanGrid grid;
    uint32_t moves[2] = {0};
    GmStatus status = gm_sokoban_grid_parse(text, &grid, error);
    if (status == GM_OK)
        status = gm_sokoban_count(&grid, &moves[0], result, error);
    if (status == GM_OK)
        status = gm_sokoban_recount(&grid, &moves[1], error);
    gm_buffer_printf(result, " %" PRIu32 " %" PRIu32, moves[0], moves[1]);
    return status;
}

START_TEST(counting_sokoban_moves)
{
    GmBuffer text = read_source_file("tests/sokoban/cases/14.txt");
    fail_allocations(count_moves, text.data, UINT32_MAX);
    gm_buffer_free(&text);
}
END_TEST

START_TEST(searching_for_a_sokoban_grid)
{
    const Quest quest = {gm_sokoban_search_kind(), &(GmSokobanFounder){0}, 0};
    fail_allocations(search_and_hand_over, &quest, 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, reading_gzip_of_utf16, 0, FORMAT_COUNT);
    tcase_add_test(tests, solving_checkers);
    tcase_add_test(tests, solving_an_azul_board);
    tcase_add_test(tests, certifying_an_azul_board);
    tcase_add_loop_test(tests, searching_an_azul_shape, 0, COUNT_OF(blocks));
    tcase_add_test(tests, counting_sokoban_moves);
    tcase_add_test(tests, searching_for_a_sokoban_grid);
}
