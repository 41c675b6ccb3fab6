// The track follows one strand after another, from the bottom left corner to the top right. The
// corridor has those two corners, and two sides by which to get from one to the other:
//
//     +--------------+
//     | /\  /\ F . . |      S  start
//     | \ \ \ \ \  . |      F  finish
//     |  \ \ \ \/  . |      .  corridor
//     | S \ \ \    . |
//     | .  \/\/    . |
//     | . . . . . .  |
//     +--------------+
//
// Each U-turn is the best that a depth-first search over a few pieces finds.
#include "sokoban/search/serpentine.h"

#include "sokoban/search/chance.h"
#include "sokoban/search/trail.h"

#include <string.h>

enum {
    MAX_TRACK = GM_SOKOBAN_MAX_AREA / 2, // a piece of track has at least two cells
    MIN_STRAND = 4,                      // pieces in the grid
    FOOTHOLD = 3,                        // pieces of a strand that must fit after a U-turn
    MAX_RETREAT = 7,                     // pieces that a U-turn, or the two ends, may replace
    MAX_SKIP = 12,                       // and pieces of the next strand
    // A U-turn may hold four plain gadgets. A lane counts half as much, and a bulky gadget twice.
    TURN_BUDGET = 8,
    PLAIN_GADGET_CELLS = 11,
    GADGET_WORTH = 13, // in half steps
    NO_TURN = INT32_MIN,
};

static const Range CORRIDOR_MARGIN = {2, 3};
static const Range CORNER_CUT = {3, 14}; // of the corner that the corridor passes halfway
// The short strands that are left out, at the first corner and the last.
static const uint8_t LEFT_OUT[][2] = {{1, 1}, {1, 1}, {1, 0}, {0, 1}, {1, 2}, {0, 0}};

typedef struct {
    uint32_t count;
    Piece pieces[MAX_TRACK];
} Chain;

typedef struct {
    const Catalog *catalog;
    const Crop *crop;
    Point margin;
    int32_t corner_cut;

    GmSokobanGrid grid; // its floor is the track
    Chain track;
    Chain strand; // the one to be joined

    int32_t best_worth;
    uint32_t best_skip;
    Chain best_track;
} Layer;

// ---- Laying pieces

static const Shape *shape_of(const Layer *layer, const Piece *piece)
{
    return &layer->catalog->shapes[piece->shape];
}

static bool is_track_ground(const Layer *layer, Point cell)
{
    const Point last = {(int32_t)layer->grid.rows - 1, (int32_t)layer->grid.columns - 1};
    const Point inset = layer->crop->returns_above ? cell : point_minus(last, cell);
    return is_inside(&layer->grid, cell) && inset.row >= layer->margin.row &&
           inset.column >= layer->margin.column && inset.row + inset.column >= layer->corner_cut;
}

static bool fits(const Layer *layer, const Piece *piece)
{
    const Shape *shape = shape_of(layer, piece);
    for (uint32_t i = 0; i < shape->cell_count; i++) {
        const Point cell = point_plus(piece->anchor, shape->cells[i]);
        if (!is_track_ground(layer, cell) || is_floor(&layer->grid, cell))
            return false;
    }
    for (uint32_t i = 0; i < shape->wall_count; i++)
        if (is_floor(&layer->grid, point_plus(piece->anchor, shape->walls[i])))
            return false;
    return true;
}

static void wall_up(Layer *layer, const Piece *piece)
{
    const Shape *shape = shape_of(layer, piece);
    for (uint32_t i = 0; i < shape->cell_count; i++)
        layer->grid.wall[index_in(&layer->grid, point_plus(piece->anchor, shape->cells[i]))] = true;
}

// Adds pieces to the track for as long as they fit, and says how many did.
static uint32_t extend(Layer *layer, const Piece *pieces, uint32_t count)
{
    uint32_t added = 0;
    for (; added < count && fits(layer, &pieces[added]); added++) {
        gm_sokoban_carve(&layer->grid, shape_of(layer, &pieces[added]), pieces[added].anchor);
        layer->track.pieces[layer->track.count++] = pieces[added];
    }
    return added;
}

static void retract(Layer *layer, uint32_t count)
{
    for (; count > 0; count--)
        wall_up(layer, &layer->track.pieces[--layer->track.count]);
}

static Port track_exit(const Layer *layer)
{
    return placed_port(layer->catalog, &layer->track.pieces[layer->track.count - 1], EXIT);
}

// ---- U-turns

static int32_t worth_of(const Shape *shape)
{
    if (shape->role == ROLE_LANE)
        return 1;
    return 2 * (int32_t)shape->steps + GADGET_WORTH + PLAIN_GADGET_CELLS -
           (int32_t)shape->cell_count;
}

static void try_joining(Layer *layer, int32_t worth)
{
    const Port exit = track_exit(layer);
    for (uint32_t skip = 0; skip < MAX_SKIP && skip + FOOTHOLD <= layer->strand.count; skip++) {
        const Piece *piece = &layer->strand.pieces[skip];
        const Port entry = placed_port(layer->catalog, piece, ENTRY);
        if (worth <= layer->best_worth)
            return;
        if (inward(&entry) == exit.outward && same_point(port_inner(&entry), exit.outer)) {
            const uint32_t added = extend(layer, piece, FOOTHOLD);
            retract(layer, added);
            if (added == FOOTHOLD) {
                layer->best_worth = worth;
                layer->best_skip = skip;
                layer->best_track = layer->track;
            }
        }
        worth -= worth_of(shape_of(layer, piece));
    }
}

static void seek_turn(Layer *layer, int32_t worth, int32_t budget)
{
    try_joining(layer, worth);
    const Port exit = track_exit(layer);
    for (uint16_t i = 0; i < layer->catalog->count && budget > 0; i++) {
        const Shape *shape = &layer->catalog->shapes[i];
        const int32_t cost = shape->role == ROLE_LANE                  ? 1
                             : shape->cell_count == PLAIN_GADGET_CELLS ? 2
                                                                       : 4;
        if ((shape->role != ROLE_LANE && shape->role != ROLE_GADGET) ||
            inward(&shape->ports[ENTRY]) != exit.outward || cost > budget)
            continue;
        const Piece piece = {anchor_for(&shape->ports[ENTRY], exit.outer), i, ENTRY};
        if (extend(layer, &piece, 1)) {
            seek_turn(layer, worth + worth_of(shape), budget - cost);
            retract(layer, 1);
        }
    }
}

// Adds a U-turn to the track, and then the strand. False if no U-turn fits.
static bool join_strand(Layer *layer)
{
    layer->best_worth = NO_TURN;
    int32_t worth = 0;
    for (uint32_t retreat = 0; retreat < MAX_RETREAT && layer->track.count > 1; retreat++) {
        seek_turn(layer, worth, TURN_BUDGET);
        worth -= worth_of(shape_of(layer, &layer->track.pieces[layer->track.count - 1]));
        retract(layer, 1);
    }
    if (layer->best_worth == NO_TURN)
        return false;
    retract(layer, layer->track.count);
    extend(layer, layer->best_track.pieces, layer->best_track.count);
    extend(layer, layer->strand.pieces + layer->best_skip, layer->strand.count - layer->best_skip);
    return true;
}

// ---- The track

// Takes the strand's first long stretch on the track's ground. False if it has none.
static bool crop_strand(Layer *layer, uint32_t number)
{
    Piece pieces[STRAND_PIECES];
    gm_sokoban_strand(layer->crop, number, layer->catalog, pieces);
    Chain *strand = &layer->strand;
    strand->count = 0;
    for (const Piece *piece = pieces; piece < pieces + STRAND_PIECES; piece++) {
        const Shape *shape = shape_of(layer, piece);
        bool is_on_ground = true;
        for (uint32_t i = 0; i < shape->cell_count && is_on_ground; i++)
            is_on_ground = is_track_ground(layer, point_plus(piece->anchor, shape->cells[i]));
        if (is_on_ground)
            strand->pieces[strand->count++] = *piece;
        else if (strand->count >= MIN_STRAND)
            return true;
        else
            strand->count = 0;
    }
    return false;
}

static bool lay_track(Layer *layer, const uint8_t left_out[2])
{
    uint32_t first = 0;
    uint32_t last = STRANDS - 1;
    while (first < last && !crop_strand(layer, first))
        first++;
    while (first < last && !crop_strand(layer, last))
        last--;
    if (!crop_strand(layer, first + left_out[0]))
        return false;
    extend(layer, layer->strand.pieces, layer->strand.count);
    for (uint32_t number = first + left_out[0] + 1; number + left_out[1] <= last; number++)
        if (!crop_strand(layer, number) || !join_strand(layer))
            return false;
    return true;
}

// ---- Closing the ring

// Being shortest, the corridor does not touch itself.
static bool carve_corridor(GmSokobanGrid *grid, Point from, Point to)
{
    if (!is_inside(grid, from) || !is_inside(grid, to))
        return false;
    Board ground;
    gm_sokoban_board_load(&ground, grid);
    for (GmCell cell = {0, 0}; cell.row < grid->rows; cell.row++)
        for (cell.column = 0; cell.column < grid->columns; cell.column++)
            ground.floor[board_cell(&ground, cell)] = !touches_floor(grid, point_of(cell));
    ground.floor[board_cell(&ground, cell_of(from))] = 1;
    ground.floor[board_cell(&ground, cell_of(to))] = 1;
    Trail trail;
    if (!gm_sokoban_trail_find(&trail, &ground, from, to))
        return false;
    grid->wall[index_in(grid, from)] = false;
    for (uint32_t step = 0; step < trail.length; step++) {
        from = point_toward(from, trail.headings[step], 1);
        grid->wall[index_in(grid, from)] = false;
    }
    return true;
}

// Whether a start or a finish of this shape fits at an end of the track. Gives its other port's
// cell.
static bool try_terminal(const Layer *layer, uint16_t shape, const Port *end, Piece *piece,
                         Point *corridor)
{
    const uint32_t which = end->flow == FLOW_BOX_IN ? EXIT : ENTRY;
    const Shape *terminal = &layer->catalog->shapes[shape];
    if (terminal->role != (which == EXIT ? ROLE_START : ROLE_FINISH) ||
        inward(&terminal->ports[which]) != end->outward)
        return false;
    *piece = (Piece){anchor_for(&terminal->ports[which], end->outer), shape, ENTRY};
    *corridor = placed_port(layer->catalog, piece, 1 - which).outer;
    return fits(layer, piece);
}

// Tries each start and finish on the track's pieces from `first` to `last`.
static bool close_between(const Layer *layer, const Piece *first, const Piece *last,
                          GmSokobanGrid *grid)
{
    const Catalog *catalog = layer->catalog;
    const Port entry = placed_port(catalog, first, ENTRY);
    const Port exit = placed_port(catalog, last, EXIT);
    Piece start;
    Piece finish;
    Point to;
    Point from;
    for (uint16_t i = 0; i < catalog->count; i++) {
        if (!try_terminal(layer, i, &entry, &start, &to))
            continue;
        for (uint16_t j = 0; j < catalog->count; j++) {
            if (!try_terminal(layer, j, &exit, &finish, &from))
                continue;
            *grid = layer->grid;
            gm_sokoban_carve(grid, &catalog->shapes[i], start.anchor);
            gm_sokoban_carve(grid, &catalog->shapes[j], finish.anchor);
            if (carve_corridor(grid, from, to))
                return true;
        }
    }
    return false;
}

// Gives up as few pieces at the track's ends as it can.
static bool close_ring(Layer *layer, GmSokobanGrid *grid)
{
    const GmSokobanGrid whole = layer->grid;
    const Piece *pieces = layer->track.pieces;
    for (uint32_t given_up = 0; given_up <= MAX_RETREAT && given_up < layer->track.count;
         given_up++) {
        for (uint32_t first = 0; first <= given_up; first++) {
            const uint32_t last = layer->track.count - 1 - (given_up - first);
            layer->grid = whole;
            for (uint32_t i = 0; i < layer->track.count; i++)
                if (i < first || i > last)
                    wall_up(layer, &pieces[i]);
            if (close_between(layer, &pieces[first], &pieces[last], grid))
                return true;
        }
    }
    return false;
}

bool gm_sokoban_lay_serpentine(const Crop *crop, const Catalog *catalog, GmRandom *random,
                               GmSokobanGrid *grid)
{
    Layer layer = {.catalog = catalog,
                   .crop = crop,
                   .grid = {.rows = crop->rows, .columns = GM_SOKOBAN_MAX_SIDE_SUM - crop->rows}};
    memset(layer.grid.wall, true, sizeof layer.grid.wall);
    layer.margin.row = random_in(random, CORRIDOR_MARGIN);
    layer.margin.column = random_in(random, CORRIDOR_MARGIN);
    layer.corner_cut = random_in(random, CORNER_CUT);
    const uint8_t *left_out = LEFT_OUT[gm_random_below(random, sizeof LEFT_OUT / sizeof *LEFT_OUT)];
    return lay_track(&layer, left_out) && close_ring(&layer, grid);
}
