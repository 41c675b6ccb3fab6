// gridmill-check, on a board with two copies of a shape whose best score is 29. It must never
// accept a lower bound, and never crash on any text as a certificate, a board or an order.
#include "checker/harness.h"
#include "fuzz/fuzz.h"
#include "support/formats.h"

enum { OPTIMUM = 2 * 29 };

static const char board_text[] = "4 9\n.XX...XX.\nXXX..XXX.\n.XXX..XXX\n.X....X..\n";

// The solver's proof, and then a claim that uses the statements that it has no need of.
void fuzz_sample(GmBuffer *sample)
{
    GmAzulBoard board = azul_board_of(board_text);
    int64_t bound = 0;
    GmBuffer body = certified_body(&board, &bound);
    gm_buffer_append(sample, body.data, body.size - sizeof "copy 1 7");
    gm_buffer_puts(sample, "group 46 47\nset |||||||||\ngroup 3 8 16 16\nloss 4\n"
                           "count 0 1 2\ncount 0 0 1\ncount 1 1 1\nsum 19 -20 -21\ndeny -19\n"
                           "lemma -20 -21 0 1\ncopy 1 7\n");
    gm_buffer_free(&body);
    gm_azul_board_free(&board);
}

void fuzz_one(const char *input, size_t size)
{
    GmAzulBoard board = azul_board_of(board_text);
    GmBuffer empty = {0};
    gm_azul_certificate_begin(&board, &empty);
    gm_azul_certificate_end(check_body(&board, "").bound, &empty);
    const Verdict verdicts[] = {
        check_body(&board, input),
        check_bytes(board_text, input, size),
        check_texts(board_text, empty.data, input),
    };
    for (size_t i = 0; i < sizeof verdicts / sizeof *verdicts; i++)
        fuzz_require(verdicts[i].outcome != HOLDS ||
                         (verdicts[i].bound >= OPTIMUM && verdicts[i].score <= OPTIMUM),
                     "a false bound or score is accepted");
    check_texts(input, empty.data, NULL);
    gm_buffer_free(&empty);
    gm_azul_board_free(&board);
}
