// What the files of the Sokoban stage share.
#ifndef PUZZLES_SOKOBAN_SOKOBAN_H
#define PUZZLES_SOKOBAN_SOKOBAN_H

#include "run/stage.h"

#include <gridmill/sokoban_search.h>

#define GRID_FILE "best.txt"
#define PROGRAM_FILE "solution.cpp"
#define PACKAGE_FILE "submission.zip"
#define SOLUTION_FILE "solution.txt"

enum { FULL_MARKS_MOVES = 63000, FULL_MARKS_POINTS = 100 };

extern const View SOKOBAN_VIEW;
extern const Command SOKOBAN_SOLVE_COMMAND, SOKOBAN_RENDER_COMMAND;

typedef struct {
    GmSokobanGrid grid;
    uint32_t moves; // 0 if there is no grid
} Counted;

// A user's grid, and the population that starts from it.
typedef struct Start {
    Counted counted;
    char *origin; // as the summary names it
    GmSokobanFounder founder;
    Search *search;
    struct Start *next;
} Start;

// The only answer's work. Its searches are the populations.
typedef struct {
    GmSokobanFounder founders[GM_SOKOBAN_POPULATIONS];
    Start *starts;
    Search *keeper;       // collects the best grid of the journal, and of answer files
    uint32_t found_moves; // of a best.txt that beat all else when it was found

    // Of the grid that was last written.
    Counted winner;
    const char *origin;
    uint32_t own_moves; // of the best grid but for the keeper's
} SokobanWork;

// ---- contest.c: the populations, and the grid that wins ----

// Refuses a grid that has no solution.
GmStatus contest_read(FILE *stream, const char *name, Counted *counted, GmError *error);
// These are the puzzle's need(), adopt(), start_from(), plan() and free_work().
GmStatus contest_need(Answer *answer, GmError *error);
GmStatus contest_adopt(Answer *answer, FILE *stream, const char *name, RecordKind kind,
                       GmError *error);
GmStatus contest_start_from(Stage *stage, const InputFile *file, GmError *error);
void contest_plan(Stage *stage, double rival_seconds);
void contest_free(void *work);
// Notes the winner in the work.
GmStatus contest_judge(Answer *answer, GmError *error);

// ---- submission.c: the grid, a C++ program that prints it, and a zip_project of that ----

GmStatus submission_write(Answer *answer, const Counted *counted, GmError *error);
// Fails unless the files are exactly those for this grid.
GmStatus submission_check(const Stage *stage, const Counted *counted, GmError *error);

// ---- picture.c ----

// `path` is a solution in LURD notation, or "" if the grid is unsolvable.
GmStatus picture_sokoban(const GmSokobanGrid *grid, const char *path, GmBuffer *svg,
                         GmError *error);

#endif
