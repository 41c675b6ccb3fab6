// What programs reach only as members of gm_azul_search_kind().
#ifndef GM_AZUL_SEARCH_H
#define GM_AZUL_SEARCH_H

#include <gridmill/azul_search.h>

void gm_azul_revision(GmBuffer *name);
GmJobSize gm_azul_search_job_size(const GmAzulSearch *search, uint32_t step, uint32_t job);
// As gm_azul_search_fold(), for what another seed saved. It takes only a higher score and a lower
// bound.
GmStatus gm_azul_search_join(GmAzulSearch *search, const char *record, GmError *error);
// Takes the order, if it is better, from a saved record of any revision, and ignores the rest.
GmStatus gm_azul_search_offer(GmAzulSearch *search, const char *record, GmError *error);

#endif
