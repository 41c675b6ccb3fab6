// The grids that compete to be the answer, and the populations that make more.
#ifndef PUZZLES_SOKOBAN_CONTEST_H
#define PUZZLES_SOKOBAN_CONTEST_H

#include "run/stage.h"

#include <gridmill/sokoban_search.h>

typedef struct {
    GmSokobanGrid grid;
    uint32_t moves; // 0 if there is no grid
} Counted;

// A grid, and where it is from.
typedef struct {
    Counted counted;
    char origin[NAME_MAX + 1];
} Entrant;

// The stage's `own`.
typedef struct {
    GmBuffer starts; // an array of Entrant: the inputs, and the grids of --start-from
    Entrant earlier; // the best in the journal, of any population, seed or revision
    uint32_t known;  // the most moves of any grid that the run did not find itself
    Goal goal;
    GmSokobanFounder *founders; // those from nothing, and then one for each start
    Search **searches;          // likewise
    size_t count;
} Contest;

// Reads a grid into a Counted, and counts it. One that has no solution is bad input.
GmStatus contest_read(FILE *stream, const char *name, void *work, GmError *error);

// These are the stage's survey(), start_from(), begin() and free_own().
GmStatus contest_survey(Stage *stage, GmError *error);
GmStatus contest_start_from(Stage *stage, const InputFile *file, GmError *error);
GmStatus contest_begin(Stage *stage, GmError *error);
void contest_free(void *own);

// The best of this run's starts and populations.
GmStatus contest_leader(const Contest *contest, Entrant *leader, GmError *error);
// Makes a grid the leader if it is better. Ties go by content, so that neither names nor the order
// of work decide.
void contest_consider(Entrant *leader, const Counted *counted, const char *origin);

#endif
