#include "run/stage.h"

#include "os/console.h"
#include "run/inputs.h"
#include "store/layout.h"

#include <stdlib.h>

enum {
    MOST_REMARKS = 20,
    // Reading and splitting take about this many bytes for each byte of the file.
    LOAD_BYTES_PER_BYTE = 32,
};

// What making an answer's files takes, however small they are.
static const double SECONDS_PER_ANSWER = 2e-4;

// ---- Names ----

Path stage_name(const Stage *stage, const char *file)
{
    return layout_path(stage->puzzle->name, file);
}

Path stage_path(const Stage *stage, const char *file)
{
    return path_of("%s/%s/%s", stage->manifest->outputs, stage->puzzle->name, file);
}

Path answer_file(const Answer *answer)
{
    return answer->input ? path_of("%s" ANSWER_SUFFIX, answer->input->name)
                         : path_of("%s", answer->stage->puzzle->files[0]);
}

Path answer_name(const Answer *answer)
{
    return stage_name(answer->stage, answer_file(answer).text);
}

Path answer_path(const Answer *answer)
{
    return stage_path(answer->stage, answer_file(answer).text);
}

// ---- Failures ----

static size_t place_of(const Stage *stage, const InputFile *input)
{
    return input ? (size_t)(input - stage->inputs.files) : stage->inputs.count;
}

void stage_fail(Stage *stage, const InputFile *input, GmStatus status, const GmError *error)
{
    GmError named = *error;
    if (status == GM_NO_MEMORY)
        gm_fail(&named, status, "%s: out of memory", input ? input->path : stage->puzzle->name);
    json_t *message = json_text(named.message);
    if (atomic_compare_exchange_strong(&stage->failures[place_of(stage, input)], &(json_t *){NULL},
                                       message))
        engine_fail(stage->workload.engine, &named);
    else
        json_decref(message);
}

bool answer_has_failed(const Answer *answer)
{
    return answer->stage->failures[place_of(answer->stage, answer->input)] != NULL;
}

bool stage_may_remark(Stage *stage)
{
    const size_t earlier = stage->remarks++;
    if (earlier == MOST_REMARKS)
        console_warning("%s: more inputs are like those; summary.json has them all",
                        stage->puzzle->name);
    return earlier < MOST_REMARKS;
}

// ---- Loading ----

static void run_act(void *context)
{
    Answer *answer = context;
    answer->act(answer);
}

void answer_queue(Answer *answer, const char *label, void (*act)(Answer *), Task *after)
{
    Workload *workload = &answer->stage->workload;
    answer->act = act;
    answer->task = (Task){run_act,
                          answer,
                          label,
                          workload->lane,
                          .size = answer->size,
                          .is_urgent = after && after->is_urgent};
    if (after)
        scheduler_hold(after);
    scheduler_submit(&workload->engine->scheduler, &answer->task);
}

GmStatus answer_read(Answer *answer, GmError *error)
{
    const Puzzle *puzzle = answer->stage->puzzle;
    answer->work = allocate(1, puzzle->work_size);
    FILE *stream = NULL;
    GmStatus status = answer->input ? input_open(answer->input, &stream, error) : GM_OK;
    if (answer->input && status == GM_OK) {
        status = puzzle->read(stream, answer->input->path, answer->work, error);
        fclose(stream);
    }
    return status;
}

void answer_free_work(Answer *answer)
{
    if (answer->work && answer->stage->puzzle->free_work)
        answer->stage->puzzle->free_work(answer->work);
    free(answer->work);
    answer->work = NULL;
}

Search *answer_need(Answer *answer, const Subject *subject)
{
    // The array is full whenever its count is a power of two.
    const size_t count = answer->search_count;
    if ((count & (count - 1)) == 0) {
        Search **searches = reallocarray(answer->searches, 2 * count + 1, sizeof(Search *));
        if (!searches)
            return NULL;
        answer->searches = searches;
    }
    Search *search = workload_need(&answer->stage->workload, subject, &answer->goal);
    if (search)
        answer->searches[answer->search_count++] = search;
    return search;
}

Goal answer_goal(Answer *answer)
{
    pthread_mutex_lock(&answer->stage->workload.mutex);
    const Goal goal = {.standing = answer->goal.standing,
                       .missing = answer->goal.missing,
                       .is_certified = answer->goal.is_certified,
                       .certified_bound = answer->goal.certified_bound};
    pthread_mutex_unlock(&answer->stage->workload.mutex);
    return goal;
}

static GmStatus check_writable(const Answer *answer, GmError *error)
{
    const Stage *stage = answer->stage;
    GmStatus status = file_check_writable(answer_path(answer).text, error);
    for (const char *const *file = stage->puzzle->files; file && *file && status == GM_OK; file++)
        status = file_check_writable(stage_path(stage, *file).text, error);
    return status;
}

static void load(Answer *answer)
{
    Stage *stage = answer->stage;
    GmError error;
    GmStatus status = answer_read(answer, &error);
    answer->size = (GmJobSize){0};
    if (status == GM_OK)
        status = check_writable(answer, &error);
    if (status == GM_OK)
        status = stage->puzzle->need(answer, &error);
    answer->is_loaded = status == GM_OK;
    if (answer->is_loaded) {
        workload_add_goal(&stage->workload, &answer->goal);
        engine_reserve_time(stage->workload.engine, answer->size.seconds + SECONDS_PER_ANSWER);
        return;
    }
    stage_fail(stage, answer->input, status, &error);
    // What a failed input holds may be just what the others lack.
    if (answer->search_count == 0)
        answer_free_work(answer);
}

bool stage_has_results(const Stage *stage)
{
    json_t *results = manifest_get_of_stage(stage->manifest, stage->puzzle->name, "results");
    json_decref(results);
    return results != NULL;
}

static bool was_starved(const Stage *stage)
{
    json_t *results = manifest_get_of_stage(stage->manifest, stage->puzzle->name, "results");
    const bool starved = json_is_true_at(results, "starved");
    json_decref(results);
    return starved;
}

void stage_prepare(Stage *stage, Engine *engine, uint32_t lane)
{
    const Puzzle *puzzle = stage->puzzle;
    stage->settings.revision = revision_of(puzzle->kind());
    stage->workload = (Workload){
        .engine = engine,
        .name = puzzle->name,
        .subjects = puzzle->subjects,
        .kind = puzzle->kind(),
        .settings = stage->settings,
        .lane = lane,
        .prove = puzzle->prove,
        .proofs = &stage->proofs,
        .proves_all =
            stage->settings.mode == MODE_CERTIFY || stage->options->given & OPTION(CERTIFY),
    };
    workload_init(&stage->workload);
    stage->failures = allocate(stage->inputs.count + 1, sizeof *stage->failures);
    stage->answer_count = puzzle->files ? 1 : stage->inputs.count;
    stage->answers = allocate(stage->answer_count, sizeof(Answer));
    for (size_t i = 0; i < stage->answer_count; i++) {
        Answer *answer = &stage->answers[i];
        answer->stage = stage;
        pthread_mutex_init(&answer->mutex, NULL);
        if (!puzzle->files) {
            const InputFile *input = answer->input = &stage->inputs.files[i];
            answer->goal.name = input->name;
            answer->size =
                (GmJobSize){(double)input->size * 1e-9, input->size * LOAD_BYTES_PER_BYTE};
        }
    }
}

GmStatus stage_recall(Stage *stage, const char *outputs, GmError *error)
{
    const char *name = stage->puzzle->name;
    stage->workload.journal = &stage->journal;
    journal_init(&stage->journal, layout_journal(outputs, name).text);
    const GmStatus status = proofs_load(&stage->proofs, layout_proofs(outputs, name).text, error);
    return status == GM_OK && !(stage->options->given & OPTION(FRESH))
               ? journal_load(&stage->journal, error)
               : status;
}

GmStatus stage_open(Stage *stage, Engine *engine, uint32_t lane, GmError *error)
{
    stage_prepare(stage, engine, lane);
    stage->workload.may_overrun = was_starved(stage);
    const GmStatus status = stage_recall(stage, stage->manifest->outputs, error);
    for (size_t i = 0; status == GM_OK && i < stage->answer_count; i++)
        answer_queue(&stage->answers[i], "load", load, NULL);
    return status;
}

// ---- Storing ----

static GmStatus put_aside(const char *path, const char *folder, GmError *error)
{
    if (!file_exists(path))
        return GM_OK;
    const Path aside = layout_path(folder, path_name(path));
    const GmStatus status = file_move(path, aside.text, error);
    if (status == GM_OK)
        console_note("moved %s to %s", path, aside.text);
    return status;
}

static GmStatus start_afresh(Stage *stage, const char *aside, GmError *error)
{
    const Path proofs = stage->proofs.path;
    GmStatus status = put_aside(stage->journal.path.text, aside, error);
    if (status == GM_OK)
        status = put_aside(proofs.text, aside, error);
    if (status != GM_OK)
        return status;
    proofs_close(&stage->proofs);
    return proofs_load(&stage->proofs, proofs.text, error);
}

GmStatus stage_begin(Stage *stage, const char *aside, GmError *error)
{
    const Options *options = stage->options;
    if (stage->answer_count == 0 && stage->guest_count == 0)
        return GM_OK;
    GmStatus status = aside ? start_afresh(stage, aside, error) : GM_OK;
    for (size_t i = 0; status == GM_OK && i < stage->guest_count; i++)
        status = journal_absorb(&stage->journal, &stage->guests[i], error);
    for (size_t i = 0; status == GM_OK && stage->guest_count > 0 && i < options->operand_count; i++)
        status = proofs_absorb(
            &stage->proofs, layout_proofs(options->operands[i], stage->puzzle->name).text, error);
    GmBuffer settings = {0};
    settings_format(&stage->settings, &settings);
    if (status == GM_OK)
        status = journal_begin(&stage->journal, small_text(&settings), error);
    gm_buffer_free(&settings);
    return status;
}

void stage_save(Stage *stage, bool is_last)
{
    GmError error;
    if (stage->answer_count + stage->guest_count > 0 && !stage->is_unsaved &&
        engine_is_failure(workload_save(&stage->workload, &error), is_last)) {
        engine_halt(stage->workload.engine, &error);
        stage->is_unsaved = true;
    }
}

void stage_prune(Stage *stage)
{
    Engine *engine = stage->workload.engine;
    GmError error;
    if (stage->answer_count > 0 && !engine->failed && !engine_is_interrupted(engine) &&
        !stage->workload.has_cut_a_proof && stage->settings.shard.count == 1 &&
        stage->settings.mode == MODE_SEARCH && proofs_prune(&stage->proofs, &error) != GM_OK)
        engine_fail(engine, &error);
}

void stage_free(Stage *stage)
{
    if (stage->workload.engine) {
        workload_free(&stage->workload);
        proofs_close(&stage->proofs);
    }
    if (stage->workload.journal)
        journal_close(&stage->journal);
    for (size_t i = 0; i < stage->answer_count; i++) {
        Answer *answer = &stage->answers[i];
        answer_free_work(answer);
        free(answer->searches);
        gm_buffer_free(&answer->packed.packed);
        pthread_mutex_destroy(&answer->mutex);
    }
    for (size_t i = 0; stage->failures && i <= stage->inputs.count; i++)
        json_decref(stage->failures[i]);
    free(stage->failures);
    free(stage->answers);
    free(stage->own);
    answer_names_free(stage->archive_names);
    input_files_free(&stage->inputs);
}
