// What people look at: pictures, the HTML report, and the table that ends a run. Every function
// appends to a buffer and touches nothing else, so any thread may call it.
#ifndef PIPELINE_REPORT_REPORT_H
#define PIPELINE_REPORT_REPORT_H

#include <gridmill/azul.h>
#include <gridmill/checkers.h>
#include <gridmill/sokoban.h>

#include <jansson.h>

// Colours each cell by when it is placed within its component, and marks the seeds.
GmStatus picture_azul(const GmAzulBoard *board, const GmAzulOrder *order, GmBuffer *png,
                      GmError *error);
// `path` is a solution in LURD notation, or "" if the grid is unsolvable.
GmStatus picture_sokoban(const GmSokobanGrid *grid, const char *path, GmBuffer *svg,
                         GmError *error);
GmStatus picture_checkers(const GmCheckersBoard *board, const GmCheckersPath *path, GmBuffer *svg,
                          GmError *error);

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
