// One board, searched and certified as a run would, by a stage that has no folder to write to.
#include "puzzles/azul/azul.h"

#include "os/console.h"
#include "run/run.h"

typedef struct {
    Engine engine;
    Stage stage;
    double next_line;
} Alone;

static void tick(void *context)
{
    Alone *alone = context;
    status_show_when_due(&alone->stage, 1, &alone->next_line);
}

static void review(void *answer)
{
    certificate_review(answer, true);
}

// Only a component that the journal knows nothing of is searched, and only briefly.
static GmStatus recall(Stage *stage, const char *outputs, GmError *error)
{
    const GmStatus status = stage_recall(stage, outputs, error);
    *stage->proofs.path.text = '\0';
    const char *stored = stage->journal.earlier.settings;
    Settings settings;
    if (stored && settings_parse(stored, &settings))
        stage->workload.settings.seed = settings.seed;
    else if (status == GM_OK)
        console_warning("%s holds no saved state, so this shows a quick opening only", outputs);
    stage->workload.settings.effort = 0;
    return status;
}

static GmStatus search(Alone *alone, Answer *answer, GmError *error)
{
    answer->goal.searched = (Task){review, answer, "check", .size = answer->size};
    workload_add_goal(&alone->stage.workload, &answer->goal);
    engine_reserve_time(&alone->engine, answer->size.seconds);
    workload_start(&alone->stage.workload);
    Ticker ticker;
    ticker_start(&ticker, tick, alone);
    engine_run(&alone->engine);
    ticker_stop(&ticker);
    if (console_is_live())
        console_show_live("");

    if (answer->goal.lacked_memory)
        return gm_fail_memory(error);
    if (answer->goal.missing > 0)
        return gm_fail(error, GM_STOPPED, "stopped before every component had an order");
    return alone->engine.failed ? gm_fail(error, GM_BAD_INPUT, "the search did not end well")
                                : GM_OK;
}

GmStatus azul_search_alone(GmAzulBoard *board, const char *outputs, const Options *options,
                           UseAnswer *use, GmError *error)
{
    Alone alone = {.stage = {&AZUL_PUZZLE, options, .settings = options_settings(options)}};
    Stage *stage = &alone.stage;
    stage->inputs = (InputFiles){1, .files = allocate(1, sizeof(InputFile))};
    stage->inputs.files->path = copy_text("the board");
    engine_init(&alone.engine, (uint32_t)options->jobs, options->time_limit, NULL);
    stage_prepare(stage, &alone.engine, 0);
    Answer *answer = stage->answers;
    AzulWork *work = answer->work = allocate(1, sizeof *work);
    work->board = *board;

    GmAzulOrder order = {0};
    GmStatus status =
        outputs ? recall(stage, outputs, error) : proofs_load(&stage->proofs, NULL, error);
    if (status == GM_OK)
        status = azul_need_components(answer, error);
    if (status == GM_OK)
        status = search(&alone, answer, error);
    if (status == GM_OK)
        status = azul_join(answer, &order, error);
    if (status == GM_OK)
        status = use(answer, &order, error);
    gm_azul_order_free(&order);
    stage_free(stage);
    engine_free(&alone.engine);
    return status;
}
