// A stage's progress as JSON, which `status` reads from disk.
#ifndef ENGINE_PROGRESS_H
#define ENGINE_PROGRESS_H

#include "engine/campaign.h"
#include "os/json.h"

json_t *progress_of(Campaign *campaign);

#endif
