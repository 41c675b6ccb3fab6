#include "report/entries.h"

#include "os/display.h"
#include "report/fields.h"

#include <assert.h>
#include <math.h>

enum { WIDEST_NAME = 40 }; // in a remark

Entries entries_of(const json_t *summary, const View *view)
{
    const json_t *stage = json_object_get(summary, view->key);
    return (Entries){view, stage, stage_size(stage),
                     json_text_at(json_object_get(summary, "inputs"), view->key)};
}

const char *entries_caveat(const Entries *entries)
{
    return entries->view->caveat ? entries->view->caveat(entries->stage) : NULL;
}

bool entry_is_open(const View *view, const json_t *entry)
{
    return view->is_open && view->is_open(entry);
}

bool entry_has_full_points(const View *view, const json_t *entry)
{
    return view->points_each > 0 && field_number(entry, "points") >= view->points_each;
}

const char *entry_name(const View *view, const json_t *entry)
{
    const char *name = json_text_at(entry, "name");
    return *name ? name : view->title;
}

Headline entries_headline(const Entries *entries)
{
    const View *view = entries->view;
    Headline headline = {.points = stage_total(entries->stage, "points")};
    for (size_t i = 0; i < entries->count; i++)
        if (!isnan(field_number(stage_entry(entries->stage, i), "points")))
            headline.most += view->points_each;
    if (view->headline) {
        view->headline(entries->stage, &headline.figure, &headline.caption);
    } else {
        display_count(&headline.figure, (int64_t)entries->count);
        gm_buffer_puts(&headline.caption, entries->count == 1 ? "answer" : "answers");
    }
    return headline;
}

void headline_free(Headline *headline, GmBuffer *out)
{
    out->failed |= headline->figure.failed || headline->caption.failed;
    gm_buffer_free(&headline->figure);
    gm_buffer_free(&headline->caption);
}

// Each sentence comes after a blank.
static void remark_on(const View *view, const json_t *entry, GmBuffer *own, GmBuffer *remark)
{
    if (json_is_true_at(entry, "stale"))
        gm_buffer_puts(remark, " Its input could not be read; the figures are earlier ones.");
    if (json_is_true_at(entry, "kept"))
        gm_buffer_puts(remark, " An earlier answer is better than this run's, and was kept.");
    if (view->remark)
        view->remark(entry, own);
    if (own->size > 0)
        gm_buffer_printf(remark, " %s", own->data);
    remark->failed |= own->failed;
}

void entries_remarks(const Entries *entries, size_t most, GmBuffer *lines)
{
    GmBuffer own = {0};
    GmBuffer remark = {0};
    size_t count = 0;
    for (size_t i = 0; i < entries->count; i++) {
        const json_t *entry = stage_entry(entries->stage, i);
        remark_on(entries->view, entry, &own, &remark);
        if (remark.size > 0 && count++ < most) {
            show_name(lines, entry_name(entries->view, entry), WIDEST_NAME);
            gm_buffer_printf(lines, ":%s\n", remark.data);
        }
        lines->failed |= remark.failed;
        gm_buffer_clear(&own);
        gm_buffer_clear(&remark);
    }
    if (count > most) {
        gm_buffer_puts(lines, "There are such remarks on ");
        display_count(lines, (int64_t)(count - most));
        gm_buffer_puts(lines, " more.\n");
    }
    gm_buffer_free(&own);
    gm_buffer_free(&remark);
}

typedef struct {
    bool is_open;
    bool lacks_points;
    double gap;
} Urgency;

static Urgency urgency_of(const View *view, const json_t *entry)
{
    return (Urgency){
        .is_open = entry_is_open(view, entry),
        .lacks_points = field_number(entry, "points") < view->points_each,
        .gap = fmax(field_number(entry, "gap"), 0),
    };
}

static bool is_more_urgent(Urgency a, Urgency b)
{
    if (a.is_open != b.is_open)
        return a.is_open;
    return a.lacks_points != b.lacks_points ? a.lacks_points : a.gap > b.gap;
}

// An insertion sort that keeps only the first `most`.
static Choice choose(const Entries *entries, size_t most, bool only_open)
{
    assert(most <= MOST_CHOSEN);
    Choice choice = {0};
    Urgency urgencies[MOST_CHOSEN];
    for (size_t i = 0; i < entries->count; i++) {
        const json_t *entry = stage_entry(entries->stage, i);
        const Urgency urgency = urgency_of(entries->view, entry);
        if (only_open && !urgency.is_open)
            continue;
        size_t place = choice.count;
        for (; place > 0 && is_more_urgent(urgency, urgencies[place - 1]); place--) {
            if (place < most) {
                urgencies[place] = urgencies[place - 1];
                choice.items[place] = choice.items[place - 1];
            }
        }
        if (place < most) {
            urgencies[place] = urgency;
            choice.items[place] = entry;
        }
        if (choice.count < most)
            choice.count++;
        else
            choice.passed_over++;
    }
    return choice;
}

Choice entries_open(const Entries *entries, size_t most)
{
    return choose(entries, most, true);
}

Choice entries_foremost(const Entries *entries, size_t most)
{
    assert(most <= MOST_CHOSEN);
    if (entries->count > most)
        return choose(entries, most, false);
    Choice choice = {.count = entries->count};
    for (size_t i = 0; i < entries->count; i++)
        choice.items[i] = stage_entry(entries->stage, i);
    return choice;
}
