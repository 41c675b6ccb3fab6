// Has the gridmill-check that lies beside this program judge a certificate. The two share no code,
// so that a fault in the solver's idea of the rules cannot also be in its judge.
#ifndef PUZZLES_AZUL_CERTIFICATE_CHECK_H
#define PUZZLES_AZUL_CERTIFICATE_CHECK_H

#include <gridmill/azul.h>
#include <gridmill/job.h>

// Gives the bound that the certificate proves. GM_BAD_INPUT if the checker rejects it, and
// GM_IO_FAILURE if there is no verdict. `name` is what messages call it, and `stop` may be NULL.
GmStatus certificate_check(const GmAzulBoard *board, const GmBuffer *certificate, const char *name,
                           const GmStop *stop, int64_t *bound, GmError *error);
GmStatus certificate_check_file(const GmAzulBoard *board, const char *path, const GmStop *stop,
                                int64_t *bound, GmError *error);

// Fails if the checker is not there.
GmStatus certificate_check_is_possible(GmError *error);

#endif
