// Winning Checkers: the lexicographically smallest chain of jumps that captures every checker.
#ifndef GRIDMILL_CHECKERS_H
#define GRIDMILL_CHECKERS_H

#include <gridmill/buffer.h>
#include <gridmill/cell.h>
#include <gridmill/error.h>
#include <gridmill/search.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

GM_BEGIN_PUBLIC

enum {
    GM_CHECKERS_MAX_SIDE = 8000, // the statement stops at 500
    GM_CHECKERS_REVISION = 1,    // rises when an answer could change
};

typedef struct {
    uint32_t side;
    char *squares; // row-major, each one of '-', '+', 'K' and 'o'
} GmCheckersBoard;

// `name` is what messages call the stream. After a failure there is nothing to free.
GmStatus gm_checkers_board_read(FILE *stream, const char *name, GmCheckersBoard *board,
                                GmError *error);
// The same for a file's text.
GmStatus gm_checkers_board_parse(const char *text, GmCheckersBoard *board, GmError *error);
// Whether a stream is meant as a board, faults or not, by the look of its start.
bool gm_checkers_board_begins(FILE *stream);
void gm_checkers_board_free(GmCheckersBoard *board);

// The winning king's first square and each square it lands on. Empty means "impossible".
typedef struct {
    size_t count;
    GmCell *squares;
} GmCheckersPath;

GmStatus gm_checkers_solve(const GmCheckersBoard *board, GmCheckersPath *path, GmError *error);

// Checks an answer by the rules, sharing no code with the solver: replays the jumps and confirms
// that no smaller path wins, or for an empty path that none does.
GmStatus gm_checkers_check(const GmCheckersBoard *board, const GmCheckersPath *path,
                           GmError *error);

GmStatus gm_checkers_path_read(FILE *stream, const char *name, GmCheckersPath *path,
                               GmError *error);
// Appends the path in the statement's format.
void gm_checkers_path_format(const GmCheckersPath *path, GmBuffer *text);
void gm_checkers_path_free(GmCheckersPath *path);

// Solving as a search of one job. A subject is a `const GmCheckersBoard *`.
const GmSearchKind *gm_checkers_search_kind(void);
// The answer of a search that has one. It has passed gm_checkers_check().
const GmCheckersPath *gm_checkers_search_path(const void *search);

GM_END_PUBLIC

#endif
