// Azul: certificates, which let gridmill-check confirm a bound without trusting the solver.
// docs/certificates.md has the format. All text here is plain; the checker also reads it gzipped.
#ifndef GRIDMILL_CERTIFICATE_H
#define GRIDMILL_CERTIFICATE_H

#include <gridmill/azul.h>
#include <gridmill/job.h>

GM_BEGIN_PUBLIC

// Searches as gm_azul_solve() does, on the calling thread, and appends a certificate of the bound
// that it finds. `bound` is what the certificate proves. `stop` may be NULL.
GmStatus gm_azul_certify(const GmAzulBoard *board, uint64_t seed, uint32_t effort,
                         const GmStop *stop, GmBuffer *text, int64_t *bound, GmError *error);

// The rest is for callers who drive the searches themselves. A certificate is made thus:
//
//     begin(board);
//     for each shape:
//         name(its first component, false);
//         for (job = 0; job < jobs(certifier); job++)    // may run on any threads, in any order
//             run(certifier, job);
//         for each other component of that shape:
//             name(the component, true);
//     end(the sum over all components of the search's bound and the jobs' shortfalls);

void gm_azul_certificate_begin(const GmAzulBoard *board, GmBuffer *text);
void gm_azul_certificate_name(const GmAzulComponent *component, bool is_copy, GmBuffer *text);
void gm_azul_certificate_end(int64_t bound, GmBuffer *text);

// Proves the bound of one shape's search again, step by step.
typedef struct GmAzulCertifier GmAzulCertifier;

// Appends a name that changes whenever a job's text might.
void gm_azul_certifier_revision(GmBuffer *name);

// `record` is what gm_azul_search_save() gave, in this release or an earlier one. The certifier
// follows the record's proof, and searches for no other. The shape's cells must outlive it.
GmStatus gm_azul_certifier_new(GmAzulShape shape, const char *record, GmAzulCertifier **certifier,
                               GmError *error);
void gm_azul_certifier_free(GmAzulCertifier *certifier);

// At least 1.
uint32_t gm_azul_certifier_jobs(const GmAzulCertifier *certifier);
GmJobSize gm_azul_certifier_job_size(const GmAzulCertifier *certifier, uint32_t job);
// Appends the job's lines, which depend on the shape and the record alone. `shortfall` is the
// number of points that it could not certify, because they are false or take too much work.
GmStatus gm_azul_certifier_run(const GmAzulCertifier *certifier, uint32_t job, const GmStop *stop,
                               GmBuffer *text, int64_t *shortfall, GmError *error);

GM_END_PUBLIC

#endif
