// The lines that show a run at work, made from the stages of status.json:
//
//     stage     97.31 of 100 points  score 120,491,201  gap 812  4m10s to go  round 3
//               shapes: 7,553 done, 2 open, 52 left
//       large  score 1,984,117  gap 812  7.31 points  no gain for 12s
#ifndef REPORT_PROGRESS_H
#define REPORT_PROGRESS_H

#include <gridmill/buffer.h>

#include <jansson.h>

// Appends the lines of one stage, each with its newline.
void progress_lines(const char *stage, const json_t *progress, GmBuffer *lines);
// Appends the lines for a log: those of every stage that has work left, each after `stamp`.
void progress_log(const json_t *stages, const char *stamp, GmBuffer *lines);

// Appends "7,553 done, 2 open, 52 left" after `before`.
void progress_counts(const json_t *progress, const char *before, GmBuffer *text);
// Their lines then leave out what mattered only while their run was at work.
void progress_mark_ended(json_t *stages);

// Whether it is time to call the function below. *next is 0 at first, and is this function's own.
bool progress_is_due(double elapsed_seconds, double *next);
// Redraws the live lines on a terminal, and else prints the log's with the time on each. `stages`
// is an object that holds the progress of each stage of this run under its name.
void progress_show(const json_t *stages, double elapsed_seconds);

#endif
