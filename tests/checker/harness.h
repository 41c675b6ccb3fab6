// Runs the checker, within the test's own process, on texts in memory.
#ifndef TESTS_CHECKER_HARNESS_H
#define TESTS_CHECKER_HARNESS_H

#include "checker/verdict.h"

#include <gridmill/certificate.h>

// `order` may be NULL. Messages call the files "board", "certificate" and "order".
Verdict check_texts(const char *board, const char *certificate, const char *order);
Verdict check_bytes(const char *board, const char *certificate, size_t size);

// Checks the lines between a certificate's heading and its bound, which it supplies: the heading
// that fits the board, and the bound that the lines prove. So only the reasoning can be at fault.
Verdict check_body(const GmAzulBoard *board, const char *body);

// The same lines of the certificate that gm_azul_certify() makes. It aborts on failure.
GmBuffer certified_body(const GmAzulBoard *board, int64_t *bound);

#endif
