// Which files of a tree are inputs, or answers to start from. docs/commands.md has the rule.
#ifndef RUN_INPUT_RULE_H
#define RUN_INPUT_RULE_H

#include "os/tree.h"

typedef struct {
    const char *inputs;
    const char *outputs;
    const char *stage;
    bool alone; // no other stage is asked for, so `inputs` may hold the files directly, or be a zip
    // Whether a file is meant as an input, faults or not. It need read only the start.
    bool (*begins_like_input)(FILE *stream);
    // Whether a folder's name is that of any stage. What lies in another stage's is not ours.
    bool (*names_stage)(const char *name);

    // For a stage whose outputs could pass for inputs; else NULL.
    const char *const *own_files; // their names in its output folder, and then NULL
    // Whether it has written this file of the disk. In `outputs` this decides, and not the name.
    bool (*is_output)(const void *context, const char *path);
    const void *context;

    // NULL, or whether the last run took this file. It then stays an input, even if it is damaged.
    bool (*was_input)(const void *context, const char *path);
} InputQuery;

// These keep out of a tree what needs neither a look nor a word, such as gridmill's own outputs.
TreeFilter input_rule_filter(const InputQuery *query);
TreeFilter input_rule_answer_filter(const char *const *answer_files);

// Whether a file would be an input whatever it held.
bool input_rule_goes_by_name(const char *path);
// For each entry of a tree that was listed with input_rule_filter(): NULL if it is an input, or
// else the objection to it. The array is for free().
const char **input_rule_apply(const Tree *tree, bool is_stage_folder);
// Tells the user of those that are neither inputs, answers nor backups.
void input_rule_name_the_rest(const Tree *tree, const char *const *objections);

// Strays lie in the folder query->inputs, beside those of the stages: inputs, and other folders.
// Nobody looks into these, since they may be all that the user owns.
void input_rule_name_strays(const InputQuery *query);
// The first stray that is a file. False if there is none.
bool input_rule_find_stray(const InputQuery *query, Path *stray);

#endif
