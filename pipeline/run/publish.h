// Writing into a stage's output folder, without ever destroying a user's file.
//
// A file that gridmill did not write is copied to retired/STAGE/ before it is replaced. One that
// fits no input any more moves there.
#ifndef RUN_PUBLISH_H
#define RUN_PUBLISH_H

#include "run/stage.h"

#define ANSWER_SUFFIX ".out"

// Replaces a file of the stage's folder.
GmStatus publish_file(Stage *stage, const char *file_name, const GmBuffer *content, GmError *error);

// For a file that is made from something with the key `source`, and is worth not making again.
bool publish_is_current(Stage *stage, const char *file_name, Key source);
GmStatus publish_derived(Stage *stage, const char *file_name, Key source, const GmBuffer *content,
                         GmError *error);

// Appends a picture of `subject` to `picture`.
typedef GmStatus Draw(const void *subject, GmBuffer *picture, GmError *error);
// Draws pictures/STAGE/FILE_NAME unless it is current, and names it in `entry`.
GmStatus publish_picture(Stage *stage, const char *file_name, Key source, Draw *draw,
                         const void *subject, json_t *entry, GmError *error);

typedef struct {
    GmBuffer text;
    json_t *facts; // for the summary
    Draw *draw;    // NULL if the puzzle has no pictures
    const void *subject;
} Answer;

// Writes an input's checked answer and its picture, and makes its entry. Frees the text and facts.
GmStatus publish_answer(Input *input, Answer *answer, GmError *error);

Path publish_retired_path(const Stage *stage, const char *file_name);
// Moves a file of the stage's folder to retired/, and removes its picture.
GmStatus publish_retire(Stage *stage, const char *file_name, const char *reason, GmError *error);

// Whether a file is an answer, by its name. If so, gives the name of its input.
bool answer_name_parse(const char *file_name, Path *name);
Path answer_file_name(const InputFile *file);

#endif
