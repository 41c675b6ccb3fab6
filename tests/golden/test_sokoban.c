// Pins what the Sokoban search computes. Stored records are reused under the same revision, so any
// change to a record needs a new revision, and then new hashes here.
#include "sokoban/grids.h"
#include "sokoban/populations.h"

#include <inttypes.h>
#include <zlib.h>

static const char REVISION[] = "lattice-1";

enum { SEED = 1, MAX_JOBS = 8 };

typedef struct {
    uint32_t step;
    uint32_t job;
    uint32_t hash; // CRC-32 of its record
} Job;

// Some of one population's jobs, each folded before the next is run.
typedef struct {
    const char *origin; // NULL for a population that starts from nothing
    uint32_t index;     // of such a population
    Job jobs[MAX_JOBS];
    uint32_t state_hash;
    uint32_t grid_hash;
} History;

static const History histories[] = {
    // The opening, the first round, and a later round on the same crop.
    {NULL,
     0,
     {{0, 0, 0xcf6179e8}, {1, 0, 0xd3a1143f}, {17, 0, 0x4586461e}},
     0x4586461e,
     0x70d77d7c},
    // Later rounds draw new crops.
    {NULL, 100, {{17, 0, 0x74f2db75}, {18, 0, 0x20a2d486}}, 0x20a2d486, 0x42a5bd69},
    // A ring of pieces is counted, then swept.
    {CASES "93502.txt", 0, {{0, 0, 0x42c0d693}, {1, 0, 0x42c0d693}}, 0x42c0d693, 0x82dc30e7},
    // A maze with foreign stretches is annealed by the estimate as well.
    {CASES "32703.txt",
     0,
     {{0, 0, 0x56251067}, {1, 0, 0xe77f0d4e}, {17, 3, 0x178d6b70}},
     0x178d6b70,
     0x14c64f2e},
    // Any other grid is annealed by exact counts.
    {CASES "14.txt", 0, {{0, 0, 0xa5aa815b}, {1, 0, 0x02f6e53e}}, 0x02f6e53e, 0x99644155},
};

// Reports every hash that differs, so that one run gives all the new ones.
static void compare(GmBuffer *text, uint32_t pinned, GmBuffer *differences)
{
    const uint32_t hash = (uint32_t)crc32_z(0, (const Bytef *)text->data, text->size);
    if (hash != pinned)
        gm_buffer_printf(differences, " 0x%08" PRIx32 " is now 0x%08" PRIx32 ";", pinned, hash);
    gm_buffer_clear(text);
}

static void *population_of(const History *history)
{
    if (!history->origin)
        return population_new(history->index, SEED);
    const GmSokobanGrid origin = grid_in_file(history->origin);
    return population_from(&origin, SEED);
}

START_TEST(records_are_those_of_the_revision)
{
    const History *history = &histories[_i];
    void *population = population_of(history);
    GmBuffer text = {0};
    GmBuffer differences = {0};
    GmError error;
    for (const Job *job = history->jobs; job < history->jobs + MAX_JOBS && job->hash; job++) {
        ck_assert_uint_lt(job->job, KIND->jobs(population, job->step));
        ck_assert_int_eq(KIND->run(population, job->step, job->job, NULL, &text, &error), GM_OK);
        ck_assert_int_eq(KIND->fold(population, text.data, &error), GM_OK);
        compare(&text, job->hash, &differences);
    }
    KIND->save(population, &text);
    compare(&text, history->state_hash, &differences);

    GmSokobanGrid best;
    uint32_t moves;
    ck_assert(population_best(population, &best, &moves));
    gm_sokoban_grid_format(&best, &text);
    compare(&text, history->grid_hash, &differences);

    ck_assert_msg(differences.size == 0, "the search changed, so it needs a new revision:%s",
                  differences.data);
    gm_buffer_free(&text);
    KIND->destroy(population);
}
END_TEST

START_TEST(the_hashes_are_filed_under_this_revision)
{
    GmBuffer name = {0};
    KIND->revision(&name);
    ck_assert_str_eq(name.data, REVISION);
    gm_buffer_free(&name);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_hashes_are_filed_under_this_revision);
    tcase_add_loop_test(tests, records_are_those_of_the_revision, 0, COUNT_OF(histories));
}
