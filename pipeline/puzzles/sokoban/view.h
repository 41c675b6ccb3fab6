// How the results look in the table and the report.
#ifndef PUZZLES_SOKOBAN_VIEW_H
#define PUZZLES_SOKOBAN_VIEW_H

#include "report/view.h"

extern const View SOKOBAN_VIEW;

#endif
