// The files NAME.out of a stage, and what the summary says of them.
//
// An answer that fits no input any more is never left in place and never deleted. It moves to
// retired/STAGE/, and comes back if an input of its name does.
#ifndef STAGES_ANSWERS_H
#define STAGES_ANSWERS_H

#include "stages/stage.h"

#define ANSWER_SUFFIX ".out"

Path answer_path(const Site *site, const char *stage, const char *name);
// Whether a file is an answer, by its name. If so, gives the name of its input.
bool answer_name(const char *file_name, Path *name);
// The entry for an input in the earlier summary, or NULL.
json_t *answer_earlier_entry(const Site *site, const char *stage, const char *name);
// Checks an answer file by the rules.
GmStatus answer_check(const StageKind *kind, const void *work, const char *path, json_t *facts,
                      GmError *error);

// Writes a checked answer. `facts` is consumed, and becomes the input's entry.
GmStatus answer_write(Input *input, const GmBuffer *text, json_t *facts, GmError *error);
// The key of the bytes that an entry describes.
Key answer_key(const json_t *entry);

// Appends a picture of an answer to `picture`.
typedef GmStatus (*Draw)(const Input *input, const void *answer, GmBuffer *picture, GmError *error);
// After answer_write(): draws the answer, unless its picture is there already.
GmStatus answer_draw(Input *input, Draw draw, const void *answer, GmError *error);

// For an input that this run cannot answer: keeps the file that is there, unless it is wrong.
GmStatus answer_carry_over(Input *input, GmError *error);
// Brings back the input's retired answer, if it has no other.
GmStatus answer_restore(const Input *input, GmError *error);
// Retires a file of the stage's folder.
GmStatus answer_retire(const Stage *stage, const char *file_name, const char *reason,
                       GmError *error);
GmStatus answers_retire_orphans(const Stage *stage, GmError *error);

#endif
