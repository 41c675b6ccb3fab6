// The picture of an answer.
#ifndef PUZZLES_AZUL_PICTURE_H
#define PUZZLES_AZUL_PICTURE_H

#include <gridmill/azul.h>

// Colours each cell by when it is placed within its component, and marks the starts.
GmStatus picture_azul(const GmAzulBoard *board, const GmAzulOrder *order, GmBuffer *png,
                      GmError *error);

#endif
