// The page that is being written, and the parts of it that a view may use. Users' text must reach
// it only through page_text() and page_link().
#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

#include "report/entries.h"
#include "report/report.h"

struct Page {
    const json_t *summary;
    const ReportFiles *files;
    GmBuffer *html;
};

void page_put(const Page *page, const char *markup);
void page_text(const Page *page, const char *text);
// Appends a number with its digits grouped, between two pieces of markup.
void page_count(const Page *page, const char *before, double count, const char *after);
// Appends `label` as a link to a file under the outputs, or bare if `path` names none.
void page_link(const Page *page, const char *path, const char *label);
void page_badge(const Page *page, Verdict verdict);

// False if there is no such file under the outputs, or it is empty.
bool page_read(const Page *page, const char *path, GmBuffer *content);
// Appends the entry's picture as an <img>. False if it is missing, or the page is too long for it.
bool page_image(const Page *page, const json_t *entry);
// The same, as a button that enlarges it, or else words that stand in for it.
void page_picture(const Page *page, const json_t *entry);

void page_table(const Page *page, const Table *table);
void page_gallery(const Page *page, const Entries *entries);
// In trend.c: a verdict on more time, its grounds, and a chart if there is a change to show.
void page_trend(const Page *page, const View *view, const json_t *entry);

#endif
