// One board, searched by itself outside any run: the same searches, and nothing is written.
#ifndef PUZZLES_AZUL_ALONE_H
#define PUZZLES_AZUL_ALONE_H

#include "puzzles/azul/board.h"

typedef GmStatus UseAnswer(const AzulWork *work, Search *const *searches, const AzulAnswer *answer,
                           const Options *options, GmError *error);

// Searches the board, from `journal` if that is not NULL, and hands the answer to `use`.
GmStatus azul_search_alone(AzulWork *work, Journal *journal, const Settings *settings,
                           const Options *options, UseAnswer *use, GmError *error);

#endif
