// Grids for the Sokoban tests, and their counts.
#ifndef TESTS_SOKOBAN_GRIDS_H
#define TESTS_SOKOBAN_GRIDS_H

#include "support/expect.h"

#include "sokoban/model/solve.h"

#define CASES SOURCE_DIR "/tests/sokoban/cases/"
#define RECORD_FILE SOURCE_DIR "/inputs/sokoban/record.txt"

static inline GmSokobanGrid grid_from(FILE *stream)
{
    GmSokobanGrid grid;
    GmError error;
    ck_assert_ptr_nonnull(stream);
    ck_assert_msg(gm_sokoban_grid_read(stream, "in", &grid, &error) == GM_OK, "%s", error.message);
    fclose(stream);
    return grid;
}

static inline GmSokobanGrid grid_in_file(const char *path)
{
    return grid_from(fopen(path, "r"));
}

static inline GmSokobanGrid grid_in_text(const char *text)
{
    GmSokobanGrid grid;
    GmError error;
    ck_assert_msg(gm_sokoban_grid_parse(text, &grid, &error) == GM_OK, "%s", error.message);
    return grid;
}

// By the plain forward search.
static inline uint32_t recount(const GmSokobanGrid *grid)
{
    uint32_t moves = 0;
    GmError error;
    ck_assert_msg(gm_sokoban_recount(grid, &moves, &error) == GM_OK, "%s", error.message);
    return moves;
}

#endif
