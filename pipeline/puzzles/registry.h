// The list of puzzles.
#ifndef PUZZLES_REGISTRY_H
#define PUZZLES_REGISTRY_H

#include "report/view.h"

Views registry_views(void);

#endif
