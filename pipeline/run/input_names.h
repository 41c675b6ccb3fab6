// What a file's name says about it. Letter case never matters, and neither does a final .gz.
#ifndef RUN_INPUT_NAMES_H
#define RUN_INPUT_NAMES_H

#include "os/path.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    NAME_OF_INPUT,        // 01.in, input_01.txt, 01, test1, board.in.1
    NAME_OF_ANSWER,       // 01.out, 01.a, output1, board.out.1
    NAME_LIKE_AN_ANSWER,  // output_01.txt
    NAME_LIKE_A_DOCUMENT, // statement.txt
    NAME_OF_OTHER,
} NameKind;

// `path` starts below the folder or the archive that is searched.
NameKind name_kind(const char *path);
// Hidden files, READMEs, and what macOS adds to an archive.
bool name_is_hidden(const char *path);
// The files and folders that a run writes besides its answers.
bool name_is_output(const char *name);
bool name_is_published_answer(const char *name);
bool name_has_folder(const char *path, const char *folder);

// The last part of a path. But where each test has a folder, as in 01/input.txt, that folder.
Path name_of_member(const char *path);
// The length of a name without .gz, and without .in or .txt.
size_t name_stem(const char *name);
// The first run of digits, and its length, which is 0 if there is none.
const char *name_number(const char *name, size_t *length);

#endif
