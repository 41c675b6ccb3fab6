// One step of gm_search_advance(), for a driver that lets several searches take turns.
#ifndef GM_BASE_STEP_H
#define GM_BASE_STEP_H

#include <gridmill/search.h>

GmStatus gm_search_take_step(const GmSearchKind *kind, void *search, uint32_t step,
                             const GmStop *stop, GmError *error);

#endif
