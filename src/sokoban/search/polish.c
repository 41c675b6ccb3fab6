// Sweeps gain much faster than annealing, but only where the maze is made of known pieces. So a
// ring is only swept, a maze with foreign stretches gets both, and a grid with no loop is only
// annealed.
#include "sokoban/search/polish.h"

#include "sokoban/search/anneal.h"

enum { ANNEAL_PERCENT = 35, FILL_PERCENT = 10 };

static bool anneal(CountedGrid *best, uint32_t milliseconds, Workshop *workshop)
{
    return gm_sokoban_anneal(best, milliseconds, workshop->solver, &workshop->random,
                             workshop->stop);
}

bool gm_sokoban_polish(CountedGrid *best, uint32_t milliseconds, Workshop *workshop)
{
    if (!gm_sokoban_workshop_load(workshop, &best->grid) || workshop->current.ring.has_foreign) {
        const uint32_t annealing = milliseconds * ANNEAL_PERCENT / 100;
        if (!anneal(best, annealing, workshop))
            return false;
        milliseconds -= annealing;
        if (!gm_sokoban_workshop_load(workshop, &best->grid))
            return anneal(best, milliseconds, workshop);
    }
    const uint32_t filling = milliseconds * FILL_PERCENT / 100;
    CountedGrid refined;
    if (!gm_sokoban_refine(workshop, REFINE_FILL, filling, &refined.grid) ||
        !gm_sokoban_refine(workshop, REFINE_KICK, milliseconds - filling, &refined.grid))
        return false;
    count_grid(&refined, workshop->solver);
    keep_better(best, &refined);
    return true;
}
