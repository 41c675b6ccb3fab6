// How the results look in the table and the report.
#ifndef PUZZLES_CHECKERS_VIEW_H
#define PUZZLES_CHECKERS_VIEW_H

#include "report/view.h"

extern const View CHECKERS_VIEW;

#endif
