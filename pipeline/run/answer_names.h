// The names that answers get in a zip, from a pattern such as "output_{number}.txt". {name} is the
// input's name. {number} is the first number in it, or else the one in which the names differ, and
// {number:03} the same with three digits or more. A NULL pattern is "{name}.out".
#ifndef RUN_ANSWER_NAMES_H
#define RUN_ANSWER_NAMES_H

#include "run/inputs.h"

// Refuses, with GM_BAD_INPUT, a pattern that is a path or has an unknown field.
GmStatus answer_names_check(const char *pattern, GmError *error);
// Gives a name for each input, in their order, and then NULL. Also refuses an input that lacks the
// number, and two answers of one name.
GmStatus answer_names_make(const char *pattern, const InputFiles *inputs, char ***names,
                           GmError *error);
// Takes NULL too.
void answer_names_free(char **names);

#endif
