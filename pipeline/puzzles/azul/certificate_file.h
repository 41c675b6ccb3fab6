// The files azul/certificates/NAME.cert.gz. A bound counts as certified only once gridmill-check
// has accepted just those bytes for just that board, which a stamp then remembers.
#ifndef PUZZLES_AZUL_CERTIFICATE_FILE_H
#define PUZZLES_AZUL_CERTIFICATE_FILE_H

#include "run/stage.h"

#include <gridmill/azul.h>

// Under the stage's folder.
#define CERTIFICATE_FOLDER "certificates"

// Asks for a stop once the batch is interrupted.
GmStop certificate_stop(const Stage *stage);

// Notes in the input's work what its certificate proves. Retires one that does not fit the board.
GmStatus certificate_survey(Input *input, GmError *error);
// Retires the certificates that no input accounts for.
GmStatus certificates_retire_orphans(Stage *stage, GmError *error);

// `source` is the key of the records that a certificate is made from.
bool certificate_is_made_from(const Input *input, Key source);
// Checks a new certificate, and writes it unless the one that is there proves more.
GmStatus certificate_publish(Input *input, const GmBuffer *certificate, Key source, GmError *error);
// Adds "certified_bound" and "certificate" to the facts of an input that has one.
void certificate_describe(const Input *input, json_t *facts);

// For `verify`: checks the certificate that is there, or that the entry or --bounds calls for.
GmStatus certificate_audit(const Site *site, const InputFile *file, const GmAzulBoard *board,
                           const json_t *entry, json_t *facts, GmError *error);

#endif
