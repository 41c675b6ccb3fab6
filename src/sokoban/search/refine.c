#include "sokoban/search/refine.h"

#include "sokoban/model/solve.h"
#include "sokoban/search/counted_grid.h"
#include "sokoban/search/estimate.h"

#include <stdlib.h>

enum {
    WORK_PER_MILLISECOND = 85000,
    WORK_PER_WINDOW = 14000,         // turning, tracing and cutting
    WORK_PER_FOREIGN_WINDOW = 60000, // on top of that
    // Beams of 40, 80 and 160 states take turns. They gain alike for their time, but in other
    // places.
    NARROWEST_BEAM = 40,
    BEAM_DOUBLINGS = 2,
    // The lattice cannot be bettered, so most windows go to the borders.
    BORDER_DEPTH = 10,
    INTERIOR_PERCENT = 20,
    // A kick misprices the gadgets by up to this much, and adds noise. Windows near it then repair.
    KICK_PERCENT = 50,
    KICK_MISPRICE_PERCENT = 40,
    KICK_NOISE = 160,
    REPAIRS = 3,
    REPAIR_SCATTER = 4,
};

// In moves. The cold one lets the ring drift between equals; a kick's falls evenly to nothing.
static const double COLD_TEMPERATURE = 20;
static const double KICK_TEMPERATURE = 80;

// A kind of window.
typedef struct {
    bool keeps_track;
    Range width;
    Range height;
    Range reach;
    int32_t beam_depth;
} Brush;

static const Brush CORRIDOR = {true, {8, 13}, {15, 39}, {0, 0}, 5 * STEP_VALUE};
static const Brush TRACK = {false, {9, 14}, {15, 39}, {4, 6}, 11 * STEP_VALUE};

// One use of a brush.
typedef struct {
    const Brush *brush;
    Point focus;
    uint32_t beam_width;
    int32_t misprice_percent;
    int32_t track_noise;
} Stroke;

Workshop *gm_sokoban_workshop_new(GmSokobanSolver *solver, uint64_t seed, const GmStop *stop)
{
    Workshop *workshop = calloc(1, sizeof *workshop);
    if (!workshop)
        return NULL;
    workshop->solver = solver;
    workshop->random = (GmRandom){seed};
    workshop->stop = stop;
    gm_sokoban_catalog_init(&workshop->catalog);
    workshop->sweeper =
        gm_sokoban_sweeper_new(&workshop->catalog, NARROWEST_BEAM << BEAM_DOUBLINGS);
    if (workshop->sweeper)
        return workshop;
    free(workshop);
    return NULL;
}

void gm_sokoban_workshop_free(Workshop *workshop)
{
    if (workshop)
        gm_sokoban_sweeper_free(workshop->sweeper);
    free(workshop);
}

// ---- Drafts

// Nothing is known of how a foreign stretch takes to new neighbours, so such a ring is counted.
static bool appraise_foreign(Workshop *workshop, Draft *draft)
{
    Board board;
    gm_sokoban_board_load(&board, &draft->ring.grid);
    draft->ring.walk_arounds =
        gm_sokoban_estimate(&board, &draft->ring.grid, &workshop->work).walk_arounds;
    if (draft->ring.walk_arounds == 0)
        return false;
    CountedGrid counted = {.grid = draft->ring.grid};
    count_grid(&counted, workshop->solver);
    workshop->work += gm_sokoban_solver_work(workshop->solver) / 2;
    draft->moves = counted.moves;
    return draft->moves > 0;
}

// Fills in a draft from its grid. On a very short track, the box may stand on the storage.
static bool appraise(Workshop *workshop, Draft *draft)
{
    if (!is_legal(&draft->ring.grid) || !gm_sokoban_ring_trace(&draft->ring, &workshop->catalog))
        return false;
    draft->moves = gm_sokoban_ring_estimate(&draft->ring);
    return !draft->ring.has_foreign || appraise_foreign(workshop, draft);
}

static void wall_up_dead_ends(GmSokobanGrid *grid)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < grid->rows * grid->columns; i++) {
            const Point at = point_of((GmCell){i / grid->columns, i % grid->columns});
            uint32_t ways = 0;
            for (Direction side = UP; side <= LEFT; side++)
                ways += is_floor(grid, point_toward(at, side, 1));
            if (!grid->wall[i] && ways < 2 && !same_point(at, point_of(grid->player)))
                changed = grid->wall[i] = true;
        }
    }
}

bool gm_sokoban_workshop_load(Workshop *workshop, const GmSokobanGrid *grid)
{
    workshop->current.ring.grid = *grid;
    wall_up_dead_ends(&workshop->current.ring.grid);
    return appraise(workshop, &workshop->current);
}

// ---- One window

static int32_t slide_inside(int32_t first, int32_t length, uint32_t limit)
{
    if (first + length > (int32_t)limit)
        first = (int32_t)limit - length;
    return first < 0 ? 0 : first;
}

static WindowPlan plan_window(const GmSokobanGrid *grid, const Brush *brush, Point focus,
                              GmRandom *random)
{
    WindowPlan plan = {.keeps_track = brush->keeps_track};
    plan.width = random_in(random, brush->width);
    plan.height = random_in(random, brush->height);
    plan.reach = random_in(random, brush->reach);
    plan.corner.row = slide_inside(focus.row - plan.height / 2, plan.height, grid->rows);
    plan.corner.column = slide_inside(focus.column - plan.width / 2, plan.width, grid->columns);
    return plan;
}

static SweepPlan plan_sweep(const Draft *draft, const Stroke *stroke)
{
    // In a product, one more walk-around is worth as much as this many more steps in each.
    const uint32_t walk_arounds = draft->ring.walk_arounds;
    const uint32_t price = STEP_VALUE * draft->moves / (walk_arounds * walk_arounds);
    const int32_t gadget_value = (int32_t)(price < MAX_GADGET_VALUE ? price : MAX_GADGET_VALUE);
    return (SweepPlan){stroke->beam_width, stroke->brush->beam_depth,
                       gadget_value * (100 + stroke->misprice_percent) / 100, stroke->track_noise};
}

// Refills a window of the trial. A sweep only runs down the rows, so the grid is turned at random.
static void sweep_trial(Workshop *workshop, const Stroke *stroke)
{
    const GmSokobanGrid *upright = &workshop->trial.ring.grid;
    const uint32_t symmetry = gm_random_below(&workshop->random, SYMMETRIES);
    const Point last = {(int32_t)upright->rows - 1, (int32_t)upright->columns - 1};
    Ring *ring = &workshop->turned;
    ring->grid = gm_sokoban_turned(upright, symmetry);
    const WindowPlan window = plan_window(
        &ring->grid, stroke->brush, point_turned(stroke->focus, last, symmetry), &workshop->random);
    const SweepPlan sweep = plan_sweep(&workshop->trial, stroke);
    GmSokobanGrid filled;
    workshop->work += WORK_PER_WINDOW;
    if (workshop->trial.ring.has_foreign)
        workshop->work += WORK_PER_FOREIGN_WINDOW;
    if (!gm_sokoban_ring_trace(ring, &workshop->catalog) ||
        !gm_sokoban_window_cut(&workshop->window, &window, ring, &workshop->catalog) ||
        !gm_sokoban_sweep(workshop->sweeper, &workshop->window, &sweep, &workshop->random, &filled,
                          &workshop->work))
        return;
    workshop->swept.ring.grid = gm_sokoban_turned(&filled, inverse_of(symmetry));
    if (appraise(workshop, &workshop->swept))
        workshop->trial = workshop->swept;
}

// ---- The search

static Role role_of(const Workshop *workshop, const Piece *piece)
{
    return workshop->catalog.shapes[piece->shape].role;
}

static bool is_near_border(const GmSokobanGrid *grid, Point at)
{
    return at.row < BORDER_DEPTH || at.row + BORDER_DEPTH >= (int32_t)grid->rows ||
           at.column < BORDER_DEPTH || at.column + BORDER_DEPTH >= (int32_t)grid->columns;
}

// A piece that suits the brush, if a few draws find one. Corridor cells far outnumber the pieces of
// the track, so a track brush passes over most of them.
static Point pick_focus(Workshop *workshop, const Brush *brush)
{
    enum { DRAWS = 32, CORRIDOR_PERCENT = 15 };
    const Ring *ring = &workshop->current.ring;
    GmRandom *random = &workshop->random;
    const Piece *piece = NULL;
    bool suits = false;
    for (uint32_t draw = 0; draw < DRAWS && !suits; draw++) {
        piece = &ring->pieces[gm_random_below(random, ring->count)];
        suits = role_of(workshop, piece) == ROLE_CORRIDOR;
        if (!brush->keeps_track)
            suits =
                (!suits || happens(random, CORRIDOR_PERCENT)) &&
                (is_near_border(&ring->grid, piece->anchor) || happens(random, INTERIOR_PERCENT));
    }
    return piece->anchor;
}

static bool have_same_track(const Workshop *workshop, const Ring *a, const Ring *b)
{
    for (uint32_t i = 0; i < a->count && role_of(workshop, &a->pieces[i]) != ROLE_CORRIDOR; i++)
        if (i >= b->count || a->pieces[i].shape != b->pieces[i].shape ||
            !same_point(a->pieces[i].anchor, b->pieces[i].anchor))
            return false;
    return true;
}

static void kick_trial(Workshop *workshop, Stroke stroke)
{
    GmRandom *random = &workshop->random;
    Stroke kick = stroke;
    kick.misprice_percent =
        random_in(random, (Range){-KICK_MISPRICE_PERCENT, KICK_MISPRICE_PERCENT});
    kick.track_noise = random_in(random, (Range){0, KICK_NOISE});
    sweep_trial(workshop, &kick);
    if (have_same_track(workshop, &workshop->current.ring, &workshop->trial.ring))
        return;
    for (uint32_t repair = 0; repair < REPAIRS; repair++) {
        stroke.focus.row =
            kick.focus.row + random_in(random, (Range){-REPAIR_SCATTER, REPAIR_SCATTER});
        stroke.focus.column =
            kick.focus.column + random_in(random, (Range){-REPAIR_SCATTER, REPAIR_SCATTER});
        sweep_trial(workshop, &stroke);
    }
}

static void make_trial(Workshop *workshop, Refinement kind)
{
    Stroke stroke = {.brush = kind == REFINE_FILL ? &CORRIDOR : &TRACK,
                     .beam_width = NARROWEST_BEAM};
    stroke.focus = pick_focus(workshop, stroke.brush);
    if (kind != REFINE_FILL)
        stroke.beam_width <<= gm_random_below(&workshop->random, BEAM_DOUBLINGS + 1);
    workshop->trial = workshop->current;
    if (kind == REFINE_KICK && happens(&workshop->random, KICK_PERCENT))
        kick_trial(workshop, stroke);
    else
        sweep_trial(workshop, &stroke);
}

bool gm_sokoban_refine(Workshop *workshop, Refinement kind, uint32_t milliseconds,
                       GmSokobanGrid *best)
{
    const uint64_t budget = (uint64_t)milliseconds * WORK_PER_MILLISECOND;
    Draft *current = &workshop->current;
    uint32_t most_moves = current->moves;
    *best = current->ring.grid;
    for (workshop->work = 0; workshop->work < budget;) {
        if (gm_stop_requested(workshop->stop))
            return false;
        const double left = (double)(budget - workshop->work) / (double)budget;
        const double temperature =
            COLD_TEMPERATURE + (kind == REFINE_KICK ? KICK_TEMPERATURE * left : 0);
        make_trial(workshop, kind);
        const double loss = (double)current->moves - workshop->trial.moves;
        if (loss <= tolerated_loss(&workshop->random, temperature))
            *current = workshop->trial;
        if (current->moves >= most_moves) {
            most_moves = current->moves;
            *best = current->ring.grid;
        }
    }
    return true;
}
