// Pins the Azul solver's records and answers. Stored records are trusted to be what their jobs
// would write again, so whatever changes a hash here needs a new revision. The hashes hold on every
// processor.
#include "support/expect.h"

#include "azul/search/search.h"

#include <xxhash.h>

#include <inttypes.h>
#include <stdlib.h>

static const char REVISION[] = "azul-18";

typedef struct {
    const char *name;
    double density;
    uint32_t side;
    uint32_t effort;
    uint64_t hash;
} Case;

static const Case CASES[] = {
    {"the opening of a solid block", 1.0, 30, 0, 0xe20598787925a9ab},
    {"the opening of a blob", 0.66, 90, 0, 0x57ca192fe4969ccb},
    {"the repair of a large blob", 0.74, 200, 0, 0x51452ba51c61ef26},
    {"the tries of a small dense block", 0.88, 22, 1, 0xb4719b718ec774c3},
    {"two rounds of a dense block", 0.86, 40, 3, 0x7304c1a108a7c1af},
    {"a large dense block", 0.82, 115, 1, 0xc7833b234a775f38},
    {"a large block that is first walked whole", 0.93, 106, 1, 0x4eed934019c7cf63},
    {"a large block that is nearly solid", 0.995, 105, 1, 0xa376c905bf2bc589},
};

static GmAzulShape largest_shape(const GmAzulSplit *split)
{
    GmAzulShape largest = {0};
    for (size_t i = 0; i < split->count; i++)
        if (split->components[i].shape.count > largest.count)
            largest = split->components[i].shape;
    return largest;
}

// Appends the step's records to the transcript, each with its NUL, and folds them.
static void take_step(GmAzulSearch *search, uint32_t step, GmBuffer *transcript)
{
    GmError error;
    size_t next = transcript->size;
    for (uint32_t job = 0; job < gm_azul_search_jobs(search, step); job++) {
        ck_assert_int_eq(gm_azul_search_run(search, step, job, NULL, transcript, &error), GM_OK);
        gm_buffer_append(transcript, "", 1);
    }
    for (; next < transcript->size; next += strlen(transcript->data + next) + 1)
        ck_assert_int_eq(gm_azul_search_fold(search, transcript->data + next, &error), GM_OK);
}

static uint64_t hash_of_search(GmAzulShape shape, uint32_t effort)
{
    GmBuffer transcript = {0};
    GmAzulSearch *search = gm_azul_search_new(shape, 1);
    for (uint32_t step = 0; step < gm_azul_steps(effort); step++)
        take_step(search, step, &transcript);
    gm_azul_search_save(search, &transcript);
    for (size_t i = 0; i < shape.count; i++)
        gm_buffer_printf(&transcript, " %" PRIu32, gm_azul_search_order(search)[i]);
    const uint64_t hash = XXH64(transcript.data, transcript.size, 0);
    gm_azul_search_free(search);
    gm_buffer_free(&transcript);
    return hash;
}

START_TEST(records_and_answers_are_those_of_the_revision)
{
    const Case *test = &CASES[_i];
    GmBuffer revision = {0};
    gm_azul_revision(&revision);
    ck_assert_msg(strcmp(revision.data, REVISION) == 0, "a new revision needs new hashes");
    gm_buffer_free(&revision);
    GmAzulBoard board;
    GmAzulSplit split;
    GmError error;
    const GmAzulRecipe recipe = {"block", 3, 1, test->side, test->density, test->density};
    ck_assert_int_eq(gm_azul_generate(&recipe, &board, &error), GM_OK);
    ck_assert_int_eq(gm_azul_split(&board, &split, &error), GM_OK);
    const uint64_t hash = hash_of_search(largest_shape(&split), test->effort);
    ck_assert_msg(hash == test->hash, "\"%s\" now gives 0x%016" PRIx64 ": raise the revision",
                  test->name, hash);
    gm_azul_split_free(&split);
    gm_azul_board_free(&board);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, records_and_answers_are_those_of_the_revision, 0, COUNT_OF(CASES));
}
