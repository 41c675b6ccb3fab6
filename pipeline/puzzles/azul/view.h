// How the results look in the table and the report.
#ifndef PUZZLES_AZUL_VIEW_H
#define PUZZLES_AZUL_VIEW_H

#include "report/view.h"

extern const View AZUL_VIEW;

#endif
