// Orders from files: split into components, each of which is proposed to its search.
#ifndef PUZZLES_AZUL_IMPORT_H
#define PUZZLES_AZUL_IMPORT_H

#include "run/stage.h"

// These are the stage's adopt(), start_from() and free_own().
GmStatus azul_adopt(Input *input, FILE *answer, const char *name, RecordKind kind, GmError *error);
GmStatus azul_start_from(Stage *stage, const InputFile *file, GmError *error);
void azul_free_index(void *index);

#endif
