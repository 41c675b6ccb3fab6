// The zip of all of a stage's answers. Each is compressed alone, and only when it has changed.
#ifndef RUN_BUNDLE_H
#define RUN_BUNDLE_H

#include "run/stage.h"

// Whether the stage has a zip that does not hold its answers as they are now.
bool bundle_is_behind(Stage *stage);
// Any thread may do this for one input.
GmStatus bundle_compress(Input *input, GmError *error);
// Writes the zip. If an answer could not be compressed, the zip stays as it is rather than shrink.
GmStatus bundle_pack(Stage *stage, GmError *error);

#endif
