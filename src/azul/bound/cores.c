#include "azul/bound/cores.h"

// Shrinking keeps a term if the core is not refuted without it this soon.
enum { SHRINK_CONFLICTS = 50 };

typedef struct {
    GmWindow *window;
    GmCadical *sat;
    GmList core; // the terms that were assumed false, then those of them that are to blame
} CoreFinder;

static bool blames(void *sat, GmLiteral assumption)
{
    return gm_cadical_blames(sat, assumption);
}

static GmAnswer solve_without(CoreFinder *finder, uint32_t skipped, int conflicts)
{
    for (uint32_t i = 0; i < finder->core.count; i++)
        if (i != skipped)
            gm_cadical_assume(finder->sat,
                              gm_not(gm_window_term(finder->window, finder->core.items[i])));
    return gm_cadical_solve(finder->sat, conflicts);
}

// Small cores spend few terms, and keep the clusters apart.
static void shrink_core(CoreFinder *finder)
{
    GmList *core = &finder->core;
    gm_window_keep_blamed(finder->window, core, 0, blames, finder->sat);
    for (uint32_t tried = 0;
         tried < core->count && core->count > 1 && gm_cadical_may_go_on(finder->sat);) {
        if (solve_without(finder, tried, SHRINK_CONFLICTS) == GM_REFUTED)
            tried = gm_window_keep_blamed(finder->window, core, tried, blames, finder->sat);
        else
            tried++;
    }
}

static GmAnswer solve(CoreFinder *finder, bool no_peaks)
{
    gm_window_list_assumed(finder->window, no_peaks, &finder->core);
    return solve_without(finder, GM_NONE, -1);
}

static bool model_has_peak(const CoreFinder *finder)
{
    const GmWindow *window = finder->window;
    for (uint32_t i = 0; i < window->terms.count; i++) {
        const uint32_t term = window->terms.items[i];
        if (gm_ledger_is_peak(window->ledger, term) && window->ledger->spent.items[term] &&
            gm_cadical_holds(finder->sat, gm_window_term(window, term)))
            return true;
    }
    return false;
}

// A peak's term stands for one point, but the peak may cost many. So among the models that the
// ledger rates alike, one without peaks is the one to have.
static bool avoid_peaks(CoreFinder *finder)
{
    return !model_has_peak(finder) || solve(finder, true) == GM_SATISFIED ||
           solve(finder, false) == GM_SATISFIED;
}

bool gm_cores_exhaust(GmWindow *window, GmCadical *sat)
{
    CoreFinder finder = {.window = window, .sat = sat};
    GmAnswer answer = GM_REFUTED;
    while (answer == GM_REFUTED && gm_cadical_may_go_on(sat)) {
        gm_cadical_take(sat, &window->formula);
        answer = solve(&finder, false);
        if (answer == GM_REFUTED) {
            shrink_core(&finder);
            gm_window_enter(window, &finder.core);
        }
    }
    const bool solved = answer == GM_SATISFIED && avoid_peaks(&finder);
    gm_list_free(&finder.core);
    return solved && gm_meter_ok(window->meter);
}
