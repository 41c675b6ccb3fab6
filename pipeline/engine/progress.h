// A stage's progress: as JSON, which `status` reads from disk, and as a line made from that JSON.
#ifndef ENGINE_PROGRESS_H
#define ENGINE_PROGRESS_H

#include "engine/campaign.h"
#include "os/json.h"

json_t *progress_of(Campaign *campaign);

// "azul      62%  score 120,431,377  gap 812  14s to go  shapes: 8,210 done, 2 open, 54 left"
void progress_line(const char *stage, const json_t *progress, GmBuffer *line);

// "45s", "3m20s", "2h05m"
void progress_duration(double seconds, GmBuffer *text);

#endif
