// A folder for one test's files.
#ifndef TESTS_ENGINE_SCRATCH_H
#define TESTS_ENGINE_SCRATCH_H

#include "os/files.h"

// A Check fixture: the first makes the folder, the second removes it with its content.
void scratch_make(void);
void scratch_remove(void);

Path scratch_path(const char *name);
void scratch_write(const char *name, const char *text);

#endif
