// A fourth puzzle, to show that one needs nothing outside its own folder and the registry.
//
// An input is a number N. An answer is a start from 1 to N, and scores the length of its Collatz
// sequence. Each job tries a few starts at random.

#include "engine/progress.h"
#include "run/stage.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

enum { LARGEST_NUMBER = 1000000, JOBS_PER_STEP = 3, TRIES_PER_JOB = 5 };

static int64_t length_from(uint64_t start)
{
    int64_t length = 0;
    for (; start > 1; length++)
        start = start % 2 ? 3 * start + 1 : start / 2;
    return length;
}

static bool parse(const char *text, uint64_t largest, uint64_t *number)
{
    *number = strtoull(text, NULL, 10);
    return *number >= 1 && *number <= largest;
}

// ---- The search ----

typedef struct {
    uint64_t limit;
    uint64_t seed;
    uint64_t best;
} Toy;

static void revision(GmBuffer *name)
{
    gm_buffer_puts(name, "toy 1");
}

static uint32_t steps(uint32_t effort)
{
    return effort + 1;
}

static void *create(const void *limit, uint64_t seed)
{
    Toy *toy = malloc(sizeof *toy);
    if (toy)
        *toy = (Toy){*(const uint64_t *)limit, seed, 1};
    return toy;
}

static bool finished(const void *toy)
{
    (void)toy;
    return false;
}

static uint32_t jobs(const void *toy, uint32_t step)
{
    (void)toy, (void)step;
    return JOBS_PER_STEP;
}

static GmJobSize job_size(const void *toy, uint32_t step, uint32_t job)
{
    (void)toy, (void)step, (void)job;
    return (GmJobSize){0};
}

static void consider(Toy *toy, uint64_t start)
{
    if (length_from(start) > length_from(toy->best))
        toy->best = start;
}

static void save(const void *toy, GmBuffer *record)
{
    gm_buffer_printf(record, "%" PRIu64, ((const Toy *)toy)->best);
}

static GmStatus run(const void *search, uint32_t step, uint32_t job, const GmStop *stop,
                    GmBuffer *record, GmError *error)
{
    (void)stop;
    Toy toy = *(const Toy *)search;
    for (uint64_t attempt = 0; attempt < TRIES_PER_JOB; attempt++) {
        const uint64_t dice[] = {toy.seed, step, job, attempt};
        consider(&toy, 1 + key_of(dice, sizeof dice).low % toy.limit);
    }
    save(&toy, record);
    return gm_buffer_status(record, error);
}

static GmStatus fold(void *search, const char *record, GmError *error)
{
    Toy *toy = search;
    uint64_t start;
    if (!parse(record, toy->limit, &start))
        return gm_fail(error, GM_BAD_INPUT, "no start");
    consider(toy, start);
    return GM_OK;
}

static GmStanding standing(const void *toy)
{
    return (GmStanding){.score = length_from(((const Toy *)toy)->best)};
}

static const GmSearchKind *kind(void)
{
    static const GmSearchKind KIND = {
        .scoring = GM_BEST_SCORE_COUNTS,
        .revision = revision,
        .steps = steps,
        .create = create,
        .destroy = free,
        .finished = finished,
        .jobs = jobs,
        .job_size = job_size,
        .run = run,
        .fold = fold,
        .save = save,
        .standing = standing,
        .offer = fold,
    };
    return &KIND;
}

// ---- The stage ----

typedef struct {
    uint64_t limit;
    Toy written;
} Work;

static GmStatus read_number(FILE *stream, const char *name, uint64_t largest, uint64_t *number,
                            GmError *error)
{
    char line[32];
    if (fgets(line, sizeof line, stream) && parse(line, largest, number))
        return GM_OK;
    return gm_fail(error, GM_BAD_INPUT, "%s:1: expected a number from 1 to %" PRIu64, name,
                   largest);
}

static bool begins_like_input(FILE *stream)
{
    return isdigit(fgetc(stream));
}

static GmStatus read_input(FILE *stream, const char *name, void *limit, GmError *error)
{
    return read_number(stream, name, LARGEST_NUMBER, limit, error);
}

static GmStatus need(Answer *answer, GmError *error)
{
    answer->content = key_of(answer->work, sizeof(uint64_t));
    const Subject subject = {answer->content, answer->work, .seconds = 1e-3};
    return answer_need(answer, &subject) ? GM_OK : gm_fail_memory(error);
}

static GmStatus check(const void *limit, FILE *answer, const char *name, json_t *facts,
                      GmError *error)
{
    uint64_t start = 0;
    const GmStatus status = read_number(answer, name, *(const uint64_t *)limit, &start, error);
    if (status == GM_OK)
        json_object_set_new(facts, "length", json_integer(length_from(start)));
    return status;
}

static void copy_toy(const void *toy, bool is_kept, void *copy)
{
    (void)is_kept;
    *(Toy *)copy = *(const Toy *)toy;
}

static GmStatus write_answer(Answer *answer, GmError *error)
{
    Work *work = answer->work;
    GmStatus status = search_look(answer->searches[0], copy_toy, &work->written, error);
    GmBuffer text = {0};
    gm_buffer_printf(&text, "%" PRIu64 "\n", work->written.best);
    if (status == GM_OK)
        status = answer_write(answer, &text, error);
    gm_buffer_free(&text);
    return status;
}

static void describe(Answer *answer, json_t *entry)
{
    const GmStanding now = standing(&((const Work *)answer->work)->written);
    json_set_integer(entry, "length", now.score);
    history_describe(answer->searches, 1, "length", now, entry);
}

static const View VIEW = {
    .key = "toy",
    .title = "Collatz",
    .columns = {{.title = "number", .key = "name", .kind = CELL_TEXT},
                {.title = "length", .key = "length"}},
};

const Puzzle TOY_PUZZLE = {
    .name = "toy",
    .subjects = "numbers",
    .kind = kind,
    .view = &VIEW,
    .begins_like_input = begins_like_input,
    .work_size = sizeof(Work),
    .read = read_input,
    .need = need,
    .check = check,
    .write = write_answer,
    .describe = describe,
};
