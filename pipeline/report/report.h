// What people look at: pictures, the HTML report, and the table that ends a run. Every function
// appends to a buffer and touches nothing else, so any thread may call it.
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include <gridmill/buffer.h>

#include <jansson.h>

// How the report gets at a file under the output folder. `read` is false if it is missing.
typedef struct {
    bool (*read)(void *context, const char *path, GmBuffer *content);
    void *context;
} ReportFiles;

// `summary` is the content of summary.json. It may come from disk, so any field may be missing.
GmStatus report_html(const json_t *summary, const ReportFiles *files, GmBuffer *html,
                     GmError *error);
// Plain text, for the stages present in `summary`.
void report_table(const json_t *summary, GmBuffer *text);

#endif
