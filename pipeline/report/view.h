// All that the table and the report know of a puzzle. A key, a title and columns are enough:
//
//     const View TOY_VIEW = {
//         .key = "toy",
//         .title = "Toy",
//         .columns = {{.title = "board", .key = "name", .kind = CELL_TEXT},
//                     {.title = "score", .key = "score", .summed = true}},
//     };
//
// Some fields of an entry mean the same for every puzzle, and are used where they are found: name,
// answer, certificate, picture, points, gap, target, history, kept and stale.
#ifndef REPORT_VIEW_H
#define REPORT_VIEW_H

#include <gridmill/buffer.h>

#include <jansson.h>

typedef struct Page Page; // see page.h

typedef enum {
    CELL_COUNT,
    CELL_TEXT,
    CELL_SIZE,  // `key` by `second_key`
    CELL_SHARE, // `key` out of `second_key`
    CELL_POINTS,
    CELL_SECONDS,
    CELL_FLAG,    // its key, where that is true of the entry
    CELL_VERDICT, // what the view's verdict() says
} CellKind;

// When a column gives way in a terminal that cannot hold them all. A narrow page drops the spare.
typedef enum { RANK_VITAL, RANK_USEFUL, RANK_SPARE, RANK_PAGE_ONLY } Rank;

// A column is left out if no entry has its key, or has it as false.
typedef struct {
    const char *title;
    const char *key;
    const char *second_key;
    CellKind kind;
    Rank rank;
    bool summed; // in a row of totals
} Column;

typedef enum { TONE_PLAIN, TONE_OPEN, TONE_GOOD } Tone;

typedef struct {
    const char *word;
    Tone tone;
} Verdict;

enum { VIEW_MOST_COLUMNS = 12 };

typedef struct {
    const char *key; // the stage's name, in commands and in summary.json
    const char *title;
    Column columns[VIEW_MOST_COLUMNS + 1]; // the first one names the entry

    const char *upload;     // the file to hand in, under the outputs
    const char *upload_as;  // HTML: what that file is
    double points_each;     // the most that an entry with "points" can have
    const char *chart_key;  // the field of "history" that the search raises
    const char *chart_name; // what to call it, if not that

    // In plain text, as in "9 of 10" and "boards optimal".
    void (*headline)(const json_t *stage, GmBuffer *figure, GmBuffer *caption);
    Verdict (*verdict)(const json_t *entry);
    // Whether more search could better the entry.
    bool (*is_open)(const json_t *entry);
    // Appends a sentence of plain text, if the entry has something that a user must not miss.
    void (*remark)(const json_t *entry, GmBuffer *text);
    // NULL, or plain text that a user must read before uploading.
    const char *(*caveat)(const json_t *stage);

    const char *introduction; // HTML, above the table
    const char *legend;       // HTML, above the gallery of pictures
    // Shows where an open entry could gain.
    void (*put_gap)(const Page *page, const json_t *entry);
    // Shows the answers, in place of the gallery.
    void (*put_answers)(const Page *page, const json_t *stage);
    const char *style;  // CSS
    const char *script; // JavaScript
} View;

typedef struct {
    const View *const *items;
    size_t count;
} Views;

#endif
