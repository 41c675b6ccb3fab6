// A board's certificate. A bound counts as certified only once gridmill-check has accepted just
// those bytes for just that board, which the manifest then remembers.
//
// The review of a board begins when its searches have ended, and starts over whenever it has had to
// wait for proofs, since a bound may have been retracted meanwhile. A board that stays open gets
// no certificate unless one is asked for; its closed shapes are then checked one by one.
#include "puzzles/azul/azul.h"

#include "os/console.h"
#include "store/layout.h"

#include <inttypes.h>
#include <stdlib.h>

#define FOLDER "certificates/"
#define SUFFIX ".cert.gz"

// After the first rejection, the shapes are checked one by one, to find the false bound.
enum { MOST_REJECTIONS = 2 };

static Path file_of(const Answer *answer)
{
    return path_of(FOLDER "%s" SUFFIX, answer->input->name);
}

Path certificate_name(const Answer *answer)
{
    return stage_name(answer->stage, file_of(answer).text);
}

static Path path_to(const Answer *answer)
{
    return stage_path(answer->stage, file_of(answer).text);
}

static Review *review_of(const Answer *answer)
{
    return &((AzulWork *)answer->work)->review;
}

// ---- What is known ----

static Key key_of_verdict(const Answer *answer, int64_t bound)
{
    return key_join(answer->content, key_of(&bound, sizeof bound));
}

static void note_in_goal(Answer *answer, bool is_certified, int64_t bound)
{
    pthread_mutex_lock(&answer->stage->workload.mutex);
    answer->goal.is_certified = is_certified;
    answer->goal.certified_bound = bound;
    answer->goal.checks++;
    pthread_mutex_unlock(&answer->stage->workload.mutex);
}

static GmStatus note_verdict(Answer *answer, const GmBuffer *certificate, int64_t bound,
                             GmError *error)
{
    Manifest *manifest = answer->stage->manifest;
    const Path name = certificate_name(answer);
    GmStatus status = output_note_source(manifest, name.text, key_of_buffer(certificate),
                                         key_of_verdict(answer, bound), error);
    if (status == GM_OK)
        status = manifest_set(manifest, name.text, "figures", json_integer(bound), FILE_DISPOSABLE,
                              error);
    if (status == GM_OK)
        note_in_goal(answer, true, bound);
    return status;
}

void certificate_recall(Answer *answer)
{
    Manifest *manifest = answer->stage->manifest;
    const Path name = certificate_name(answer);
    json_t *figures = manifest_get(manifest, name.text, "figures");
    const int64_t bound = json_integer_value(figures);
    json_decref(figures);
    const Key verdict = key_of_verdict(answer, bound);
    if (figures && output_is_current(manifest, name.text, &verdict))
        note_in_goal(answer, true, bound);
}

// Has a file judged that the manifest does not know, such as one that was copied from elsewhere.
// `certify` has every file judged again.
static GmStatus survey(Answer *answer, GmError *error)
{
    const Path path = path_to(answer);
    const GmStop stop = workload_stop_for_proofs(&answer->stage->workload);
    GmBuffer certificate = {0};
    GmError cause;
    int64_t bound = 0;
    GmStatus verdict = file_read(path.text, &certificate, &cause);
    if (verdict == GM_OK)
        verdict = checker_judge(&((AzulWork *)answer->work)->board, &certificate,
                                "the checker rejects it", &stop, &bound, &cause);
    const GmStatus status = verdict == GM_OK ? note_verdict(answer, &certificate, bound, error)
                            : verdict == GM_NO_MEMORY ? gm_fail_memory(error)
                                                      : GM_OK;
    gm_buffer_free(&certificate);
    if (verdict == GM_BAD_INPUT) {
        review_of(answer)->misfit = copy_text(cause.message);
        note_in_goal(answer, false, 0);
    } else if (verdict != GM_OK) {
        // Only a verdict may cost the file its place.
        if (!answer_goal(answer).is_certified)
            proof_complain(&answer->stage->workload, verdict, &cause);
        review_of(answer)->is_over = true;
    }
    return status;
}

// ---- A new certificate ----

static int compare_members(const void *left, const void *right)
{
    const Member *a = left;
    const Member *b = right;
    const int by_shape = key_compare(a->search->subject.key, b->search->subject.key);
    return by_shape != 0 ? by_shape : (a->component > b->component) - (a->component < b->component);
}

static GmStatus make(const Answer *answer, GmBuffer *certificate, int64_t *bound, GmError *error)
{
    const AzulWork *work = answer->work;
    Member *members = calloc(answer->search_count + 1, sizeof *members);
    if (!members)
        return gm_fail_memory(error);
    for (size_t i = 0; i < answer->search_count; i++)
        members[i] = (Member){answer->searches[i], &work->split.components[i]};
    qsort(members, answer->search_count, sizeof *members, compare_members);
    const GmStop stop = workload_stop_for_proofs(&answer->stage->workload);
    const GmStatus status =
        proof_certify(&work->board, members, answer->search_count,
                      "a fault in gridmill: a new certificate", &stop, certificate, bound, error);
    free(members);
    return status;
}

static GmStatus publish(Answer *answer, const GmBuffer *certificate, int64_t bound, GmError *error)
{
    if (!answer->stage->manifest) {
        note_in_goal(answer, true, bound);
        return GM_OK;
    }
    const GmStatus status =
        stage_write(answer->stage, file_of(answer).text, certificate, NULL, error);
    if (status != GM_OK)
        return status;
    free(review_of(answer)->misfit);
    review_of(answer)->misfit = NULL;
    return note_verdict(answer, certificate, bound, error);
}

// Gives GM_BAD_INPUT if the checker rejects it, and GM_STOPPED if there is no verdict.
static GmStatus certify(Answer *answer, GmError *error)
{
    Workload *workload = &answer->stage->workload;
    GmBuffer certificate = {0};
    int64_t proved = 0;
    GmStatus status = make(answer, &certificate, &proved, error);
    if (status == GM_IO_FAILURE) {
        proof_complain(workload, status, error);
        status = GM_STOPPED;
    }
    if (status == GM_OK) {
        workload->has_proved = true;
        status = publish(answer, &certificate, proved, error);
    }
    const bool is_open = proved != answer_goal(answer).standing.score;
    for (size_t i = 0; status == GM_OK && is_open && i < answer->search_count; i++)
        proof_accept(answer->searches[i]);
    gm_buffer_free(&certificate);
    return status;
}

// ---- The review ----

static bool wants_certificate(Answer *answer)
{
    const Workload *workload = &answer->stage->workload;
    const Goal goal = answer_goal(answer);
    // Pooling makes it anew, so that the order of the folders cannot show in its bytes.
    const int64_t enough = goal.standing.bound - (workload->settings.mode == MODE_POOL);
    if (goal.missing > 0 || review_of(answer)->is_over ||
        (goal.is_certified && goal.certified_bound <= enough))
        return false;
    for (size_t i = 0; !workload->proves_all && i < answer->search_count; i++)
        if (!azul_is_closed(search_view(answer->searches[i])) &&
            !proof_is_stored(answer->searches[i]))
            return false;
    return true;
}

// Returns whether there is something to wait for.
static bool request_all(Answer *answer, Want want, Task *waiter)
{
    bool waits = false;
    for (size_t i = 0; i < answer->search_count; i++)
        waits |= proof_request(answer->searches[i], want, waiter);
    return waits;
}

// A certificate that reaches the score vouches for every component.
static bool request_verdicts(Answer *answer, Task *waiter)
{
    const Goal goal = answer_goal(answer);
    const bool is_optimal =
        goal.is_certified && goal.missing == 0 && goal.certified_bound == goal.standing.score;
    bool waits = false;
    for (size_t i = 0; i < answer->search_count; i++) {
        const SearchView view = search_view(answer->searches[i]);
        if (!view.accepted && is_optimal)
            search_accept(answer->searches[i]);
        else if (!view.accepted && azul_is_closed(view))
            waits |= proof_request(answer->searches[i], WANT_VERDICT, waiter);
    }
    return waits;
}

// Goes as far as it can without waiting, and sets *waits if that is not to the end.
static GmStatus advance(Answer *answer, bool *waits, GmError *error)
{
    Review *review = review_of(answer);
    GmStatus status = GM_OK;
    const bool is_vouched_for =
        answer_goal(answer).is_certified && answer->stage->settings.mode != MODE_CERTIFY;
    if (!review->has_surveyed && answer->stage->manifest && !is_vouched_for &&
        file_exists(path_to(answer).text))
        status = survey(answer, error);
    review->has_surveyed = true;

    while (status == GM_OK && wants_certificate(answer)) {
        *waits =
            request_all(answer, review->rejections > 0 ? WANT_VERDICT : WANT_PIECES, &review->task);
        if (*waits)
            return GM_OK;
        status = certify(answer, error);
        const bool tries_again = status == GM_BAD_INPUT && ++review->rejections < MOST_REJECTIONS;
        review->is_over = !tries_again;
        status = tries_again || status == GM_STOPPED ? GM_OK : status;
    }
    if (status != GM_OK)
        return status;
    *waits = request_verdicts(answer, &review->task);
    if (*waits || !review->misfit)
        return GM_OK;
    return output_retire(answer->stage->manifest, certificate_name(answer).text, review->misfit,
                         error);
}

static void run_review(void *context);

static void prepare_review(Answer *answer)
{
    Workload *workload = &answer->stage->workload;
    Task *task = &review_of(answer)->task;
    *task = (Task){run_review, answer, "check", workload->lane, .size = answer->size};
    scheduler_prepare(&workload->engine->scheduler, task);
}

static void run_review(void *context)
{
    Answer *answer = context;
    Stage *stage = answer->stage;
    prepare_review(answer);
    GmError error;
    bool waits = false;
    const GmStatus status = advance(answer, &waits, &error);
    if (status != GM_OK) {
        const GmError cause = error;
        gm_fail(&error, status, "%s: not certified: %s", answer->input->path, cause.message);
        stage_fail(stage, answer->input, status, &error);
    }
    if (waits)
        scheduler_release(&stage->workload.engine->scheduler, &review_of(answer)->task);
    else
        stage->workload.proving--;
}

void certificate_review(Answer *answer, bool have_ended)
{
    Workload *workload = &answer->stage->workload;
    if (have_ended) {
        review_of(answer)->has_begun = true;
        workload->proving++;
        prepare_review(answer);
        scheduler_release(&workload->engine->scheduler, &review_of(answer)->task);
    } else if (!review_of(answer)->has_begun) {
        request_verdicts(answer, NULL);
    }
}

GmStatus certificates_close(Stage *stage, GmError *error)
{
    checkers_dismiss();
    const bool are_due =
        stage->workload.proves_all && !engine_is_interrupted(stage->workload.engine);
    for (size_t i = 0; are_due && i < stage->answer_count; i++) {
        Answer *answer = &stage->answers[i];
        const Goal goal = answer_goal(answer);
        if (answer->left > 0 || (goal.is_certified && goal.certified_bound <= goal.standing.bound))
            continue;
        gm_fail(error, GM_BAD_INPUT, "%s: not certified", answer->input->path);
        stage_fail(stage, answer->input, GM_BAD_INPUT, error);
    }
    return stage_retire_orphans(stage, FOLDER, SUFFIX, error);
}

// ---- For `verify` ----

static GmStatus judge_file(const Answer *answer, int64_t *bound, GmError *error)
{
    const Path path = path_to(answer);
    GmBuffer certificate = {0};
    GmStatus status = file_read(path.text, &certificate, error);
    if (status == GM_OK)
        status = checker_judge(&((const AzulWork *)answer->work)->board, &certificate, path.text,
                               NULL, bound, error);
    gm_buffer_free(&certificate);
    return status;
}

// The lowest bound that the entry, or --bounds, holds a certificate to; INT64_MAX for none.
static int64_t claimed_bound(const Answer *answer, const json_t *entry, const char **claim)
{
    const bool wants_all = answer->stage->options->given & OPTION(BOUNDS);
    const bool is_optimal = json_is_true_at(entry, "optimal");
    *claim = is_optimal ? "optimal" : wants_all ? "bound" : "certified_bound";
    const json_t *bound = json_object_get(entry, is_optimal ? "bound" : *claim);
    const json_t *certified = json_object_get(entry, "certified_bound");
    if (certified && (!bound || json_integer_value(certified) < json_integer_value(bound))) {
        *claim = "certified_bound";
        bound = certified;
    }
    return bound ? json_integer_value(bound) : INT64_MAX - wants_all;
}

GmStatus certificate_audit(const Answer *answer, const json_t *entry, json_t *facts, GmError *error)
{
    const Path path = path_to(answer);
    const int64_t stated = json_integer_at(entry, "bound");
    const int64_t gap = stated - json_integer_at(entry, "score");
    if (entry && (gap < 0 || gap != json_integer_at(entry, "gap") ||
                  (gap > 0 && json_is_true_at(entry, "optimal"))))
        return gm_fail(error, GM_BAD_INPUT,
                       "%s: its score, bound, gap and \"optimal\" in summary.json do not agree",
                       answer->input->path);
    const char *claim;
    const int64_t claimed = claimed_bound(answer, entry, &claim);
    int64_t proved = INT64_MAX;
    const GmStatus status = file_exists(path.text) ? judge_file(answer, &proved, error) : GM_OK;
    if (status != GM_OK)
        return status;
    if (proved == INT64_MAX && claimed < proved)
        return gm_fail(error, GM_BAD_INPUT,
                       "%s: this certificate is missing, so nothing backs \"%s\" in summary.json; "
                       "'gridmill certify' makes it",
                       path.text, claim);
    if (claimed < proved)
        return gm_fail(error, GM_BAD_INPUT,
                       "%s: proves a bound of %" PRId64 ", but summary.json states %" PRId64
                       ", by its \"%s\"; 'gridmill certify' brings it up to date",
                       path.text, proved, claimed, claim);
    if (proved < INT64_MAX)
        json_set_integer(facts, "certified_bound", proved);
    if (proved == json_integer_at(facts, "score"))
        json_object_set_new(facts, "optimal", json_true());
    if (entry && stated < proved) {
        json_set_integer(facts, "bound", stated);
        json_object_set_new(facts, "unchecked", json_true());
    }
    return GM_OK;
}
