// What the commands ask of the registry.
#ifndef CLI_CATALOG_H
#define CLI_CATALOG_H

#include "puzzles/registry.h"

// A set of puzzles, one bit for each place in the registry.
typedef uint32_t PuzzleSet;

static inline bool puzzle_set_has(PuzzleSet set, size_t place)
{
    return set >> place & 1;
}

static inline bool puzzle_set_is_single(PuzzleSet set)
{
    return set != 0 && (set & (set - 1)) == 0;
}

static inline const char *catalog_name(size_t place)
{
    return PUZZLES[place]->stage->solver.name;
}

bool catalog_names_stage(const char *name);
// The stages that the operands name, or all if there are none. GM_BAD_INPUT is wrong usage.
GmStatus catalog_choose(const Options *options, PuzzleSet *chosen, GmError *error);
bool catalog_has_folder_in(const char *inputs);
// Whether just one of the puzzles needs inputs.
bool catalog_reads_one(PuzzleSet puzzles);
// An --inputs that was given and cannot be opened is an error; or only a warning, if none of the
// puzzles needs inputs.
GmStatus catalog_check_inputs(const Options *options, PuzzleSet puzzles, GmError *error);

// The views point into `storage`.
Views catalog_views(const View *storage[MOST_PUZZLES]);

#endif
