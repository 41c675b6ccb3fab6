// Files that are made from answers, such as pictures and archives, and only when need be.
//
// A stamp under state/stamps/ ties a file's bytes to the key of what it was made from. So a file
// is made again if its source changed, and also if it was lost or damaged.
#ifndef STORE_STAMPS_H
#define STORE_STAMPS_H

#include "store/key.h"

#include <gridmill/buffer.h>

// `name` is the file's path under `outputs`.
bool derived_is_current(const char *outputs, const char *name, Key source);
GmStatus derived_write(const char *outputs, const char *name, Key source, const GmBuffer *content,
                       GmError *error);
void derived_remove(const char *outputs, const char *name);

#endif
