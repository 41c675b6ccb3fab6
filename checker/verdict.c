#include "verdict.h"

#include "axioms.h"
#include "export.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// It owns all memory, so that a rejection can jump out from anywhere.
typedef struct {
    const Request *request;
    Input input;
    Board board;
    Account account;
    Shape copy;
    Axioms axioms;
    Clauses clauses;
    Export export;
    uint64_t refutation_count;
} Checker;

// Returns only if no order goes against the claim.
static void check_refutation(Checker *checker, uint32_t claimed_loss)
{
    Input *input = &checker->input;
    const Request *request = checker->request;
    const uint64_t number = ++checker->refutation_count;
    const bool all = request->exported == 0;
    const bool exported = request->export_stem && (all || request->exported == number);
    checker->axioms.claimed_loss = claimed_loss;
    axioms_read(&checker->axioms, &checker->clauses, input);
    if (exported)
        export_axioms(&checker->export, all ? number : 0, &checker->clauses, input);
    for (bool refuted = false; !refuted; end_line(input)) {
        expect_word(input, "lemma");
        refuted = clauses_read_lemma(&checker->clauses, input).size == 0;
        if (exported)
            export_lemma(&checker->export, &checker->clauses, input);
    }
}

// Returns what every order of the account's shape loses at least.
static uint32_t check_proof(Checker *checker)
{
    Input *input = &checker->input;
    Account *account = &checker->account;
    account_open(account, input);
    for (uint32_t loss = 0;;) {
        uint32_t claimed_loss = 0;
        if (accept_word(input, "set")) {
            account_read_set(account, input);
            end_line(input);
        } else if (accept_word(input, "add")) {
            account_read_add(account, input);
            end_line(input);
        } else if (accept_word(input, "group")) {
            account_read_group(account, input);
            end_line(input);
        } else if (accept_word(input, "core")) {
            account_take_core(account, input);
            end_line(input);
            check_refutation(checker, 0);
        } else if (accept_word(input, "loss")) {
            claimed_loss = (uint32_t)read_number(input, 1, INT32_MAX, "the loss");
            end_line(input);
            check_refutation(checker, claimed_loss);
        } else {
            return loss;
        }
        loss = claimed_loss > loss ? claimed_loss : loss;
        const uint32_t account_loss = least_loss(account->base, account->scale);
        loss = account_loss > loss ? account_loss : loss;
    }
}

// Returns what the component and its copies lose together.
static int64_t check_shape(Checker *checker)
{
    Input *input = &checker->input;
    board_claim_shape(&checker->board, input, &checker->account.shape);
    end_line(input);
    const int64_t loss = check_proof(checker);
    int64_t count = 1;
    for (; accept_word(input, "copy"); count++) {
        board_claim_shape(&checker->board, input, &checker->copy);
        require(input, shapes_are_equal(&checker->account.shape, &checker->copy),
                "this component has another shape");
        end_line(input);
    }
    return count * loss;
}

// Version 2 only added statements, so its rules serve for both.
static void check_heading(const Board *board, Input *input)
{
    expect_word(input, "gridmill-certificate");
    if (read_number(input, 1, INT32_MAX, "the version") > FORMAT_VERSION)
        reject(input, "this checker knows the format only up to version %d", FORMAT_VERSION);
    end_line(input);
    expect_word(input, "board");
    require(input,
            read_number(input, 1, MAX_SIDE, "the number of rows") == board->rows &&
                read_number(input, 1, MAX_SIDE, "the number of columns") == board->columns &&
                read_number(input, 0, UINT32_MAX, "the checksum") == board->checksum,
            "the certificate is for another board");
    end_line(input);
}

static int64_t check_certificate(Checker *checker)
{
    Input *input = &checker->input;
    check_heading(&checker->board, input);
    int64_t bound = checker->board.ceiling;
    while (accept_word(input, "shape"))
        bound -= check_shape(checker);
    expect_word(input, "bound");
    if (read_number(input, 0, INT64_MAX, "the bound") != bound)
        reject(input, "the certificate proves the bound %" PRId64 ", not this one", bound);
    end_line(input);
    require(input, at_end_of_file(input), "nothing may follow the bound");
    if (checker->request->exported > checker->refutation_count)
        give_up(input, WRONG_USAGE, "there are only %" PRIu64 " refutations to export",
                checker->refutation_count);
    return bound;
}

// A board in another form says nothing against the certificate.
static Outcome read_board(Checker *checker)
{
    Input *input = &checker->input;
    if (setjmp(input->escape) == 0) {
        input_open(input, checker->request->board);
        board_read(&checker->board, input);
        return HOLDS;
    }
    const size_t length = strlen(input->message);
    if (input->outcome == REJECTED)
        snprintf(input->message + length, MAX_MESSAGE - length, "%s",
                 ". This checker reads only a line 'ROWS COLUMNS' and then a line of 'X' and '.' "
                 "for each row. Give it such a copy, or use 'gridmill verify'.");
    return NO_VERDICT;
}

static Outcome check_claims(Checker *checker, Verdict *verdict)
{
    Input *input = &checker->input;
    if (setjmp(input->escape) != 0)
        return input->outcome;
    input_open(input, checker->request->certificate);
    verdict->bound = check_certificate(checker);
    if (checker->request->order) {
        input_open(input, checker->request->order);
        verdict->score = board_score_order(&checker->board, input);
        require(input, verdict->score <= verdict->bound,
                "the order beats the bound, so this checker is faulty");
    }
    return HOLDS;
}

Verdict reach_verdict(const Request *request)
{
    Checker checker = {
        .request = request,
        .account.board = &checker.board,
        .axioms.account = &checker.account,
        .export.stem = request->export_stem,
    };
    Verdict verdict = {.outcome = read_board(&checker)};
    if (verdict.outcome == HOLDS)
        verdict.outcome = check_claims(&checker, &verdict);
    memcpy(verdict.message, checker.input.message, MAX_MESSAGE);
    export_free(&checker.export);
    clauses_free(&checker.clauses);
    axioms_free(&checker.axioms);
    free(checker.copy.items);
    account_free(&checker.account);
    board_free(&checker.board);
    source_close(&checker.input.source);
    return verdict;
}
