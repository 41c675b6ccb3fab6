// The picture of an answer.
#ifndef PUZZLES_CHECKERS_PICTURE_H
#define PUZZLES_CHECKERS_PICTURE_H

#include <gridmill/checkers.h>

GmStatus picture_checkers(const GmCheckersBoard *board, const GmCheckersPath *path, GmBuffer *svg,
                          GmError *error);

#endif
