// Azul's journal records. A refused one changes nothing, and an accepted one leaves an order that
// scores what the search says it does.
#include "fuzz/fuzz.h"
#include "support/formats.h"

#include "azul/search/search.h"

// No order of this shape reaches the matching bound, so its search has work to record.
static const char board_text[] = "4 4\n.XX.\nXXX.\n.XXX\n.X..\n";
static GmCell cells[] = {{0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {2, 1}, {2, 2}, {2, 3}, {3, 1}};

enum { CELL_COUNT = sizeof cells / sizeof *cells };

static GmAzulSearch *new_search(void)
{
    return gm_azul_search_new((GmAzulShape){CELL_COUNT, cells}, 1);
}

void fuzz_sample(GmBuffer *sample)
{
    GmAzulSearch *search = new_search();
    GmError error;
    fuzz_require(gm_azul_search_run(search, 0, 0, NULL, sample, &error) == GM_OK, error.message);
    gm_azul_search_free(search);
}

static void check_order(const GmAzulSearch *search)
{
    GmCell placed[CELL_COUNT];
    for (size_t i = 0; i < CELL_COUNT; i++)
        placed[i] = cells[gm_azul_search_order(search)[i]];
    GmAzulBoard board = azul_board_of(board_text);
    int64_t score = 0;
    GmError error;
    fuzz_require(gm_azul_score(&board, &(GmAzulOrder){CELL_COUNT, placed}, &score, NULL, &error) ==
                     GM_OK,
                 error.message);
    fuzz_require(score == gm_azul_search_score(search), "the score is not the order's");
    fuzz_require(score <= gm_azul_search_bound(search), "the score is above the bound");
    gm_azul_board_free(&board);
}

static void check_save(const GmBuffer *saved)
{
    GmAzulSearch *copy = new_search();
    GmBuffer again = {0};
    GmError error;
    fuzz_require(gm_azul_search_fold(copy, saved->data, &error) == GM_OK, error.message);
    gm_azul_search_save(copy, &again);
    fuzz_require(fuzz_equal(saved, &again), "a saved search comes back different");
    gm_buffer_free(&again);
    gm_azul_search_free(copy);
}

void fuzz_one(const char *input, size_t size)
{
    (void)size;
    GmAzulSearch *search = new_search();
    GmBuffer before = {0};
    GmBuffer after = {0};
    GmError error;
    fuzz_require(gm_azul_search_settle(search, &error) == GM_OK, error.message);
    gm_azul_search_save(search, &before);
    const GmStatus status = gm_azul_search_fold(search, input, &error);
    gm_azul_search_save(search, &after);
    if (status == GM_OK)
        check_save(&after);
    else
        fuzz_require(fuzz_equal(&before, &after), "a refused record changed the search");
    check_order(search);

    if (gm_azul_search_offer(search, input, &error) == GM_OK)
        check_order(search);
    gm_buffer_free(&before);
    gm_buffer_free(&after);
    gm_azul_search_free(search);
}
