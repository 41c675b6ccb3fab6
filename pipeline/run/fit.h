// Whether a stage's inputs, once they are read, are those of the answers in its folder.
#ifndef RUN_FIT_H
#define RUN_FIT_H

#include "run/stage.h"

// What the folder knows of the inputs that it last had.
typedef enum { WERE_UNKNOWN, ARE_THESE, HAVE_MOVED_ALONG, ARE_ELSEWHERE } Earlier;

// Refuses inputs that any answer does not fit.
GmStatus fit_for_certify(const Stage *stage, Earlier earlier, GmError *error);
// Refuses default inputs that look like another batch. `inputs` is their name for the message.
GmStatus fit_by_default(const Stage *stage, Earlier earlier, const char *inputs, GmError *error);

#endif
