// Marks the constants that are still being tuned.
#include <stdio.h>
#ifndef TUNE
#define TUNE(name, value) (value)
#endif
