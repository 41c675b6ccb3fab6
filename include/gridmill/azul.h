// Azul: boards, placement orders and the rules that score them. azul_search.h has the solver.
#ifndef GRIDMILL_AZUL_H
#define GRIDMILL_AZUL_H

#include <gridmill/buffer.h>
#include <gridmill/cell.h>
#include <gridmill/error.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

GM_BEGIN_PUBLIC

enum {
    GM_AZUL_MAX_SIDE = 1000000,
    GM_AZUL_MAX_AREA = 64000000,   // rows times columns: 8,000 by 8,000
    GM_AZUL_POINTS_PER_BOARD = 10, // at full credit
};

typedef struct {
    uint32_t rows;
    uint32_t columns;
    int64_t baseline; // the statement's s
    int64_t target;   // the statement's t; unknown unless it is above the baseline
    size_t cell_count;
    uint8_t *occupied; // row-major; 1 for a cell, else 0
} GmAzulBoard;

// `name` is what messages call the stream. After a failure there is nothing to free.
GmStatus gm_azul_board_read(FILE *stream, const char *name, GmAzulBoard *board, GmError *error);
// The same for a file's text.
GmStatus gm_azul_board_parse(const char *text, GmAzulBoard *board, GmError *error);
// Whether a stream is meant as a board, faults or not, by the look of its start.
bool gm_azul_board_begins(FILE *stream);
// Appends the board in the statement's format.
void gm_azul_board_format(const GmAzulBoard *board, GmBuffer *text);
void gm_azul_board_free(GmAzulBoard *board);

// The parameters of the statement's generator.
typedef struct {
    const char *name;
    uint64_t seed;
    uint32_t blocks; // along each side
    uint32_t block_size;
    double density_low;
    double density_high;
} GmAzulRecipe;

enum { GM_AZUL_RECIPE_COUNT = 10 };

// The statement's tests, from "01_full_table" at index 0 to "10_gigantic".
const GmAzulRecipe *gm_azul_recipe(size_t index);
GmStatus gm_azul_generate(const GmAzulRecipe *recipe, GmAzulBoard *board, GmError *error);

typedef struct {
    size_t count;
    GmCell *cells; // first placed first; from malloc()
} GmAzulOrder;

// Reads an order, and refuses it unless it places each cell of the board exactly once.
GmStatus gm_azul_order_read(FILE *stream, const char *name, const GmAzulBoard *board,
                            GmAzulOrder *order, GmError *error);
// Reads an order whose board is not known yet. gm_azul_score() checks it against one.
GmStatus gm_azul_order_scan(FILE *stream, const char *name, GmAzulOrder *order, GmError *error);
// Appends the order in the statement's format.
void gm_azul_order_format(const GmAzulOrder *order, GmBuffer *text);
void gm_azul_order_free(GmAzulOrder *order);

// Checks an order and scores it by the rules, sharing no code with the solver. `gains` is NULL,
// or receives the points of each placement at its cell's index in the row-major board.
GmStatus gm_azul_score(const GmAzulBoard *board, const GmAzulOrder *order, int64_t *score,
                       uint32_t *gains, GmError *error);

// The statement's credit, from 0 to 1, for a score. False if the board's target is unknown.
bool gm_azul_credit(const GmAzulBoard *board, int64_t score, double *credit);

// A connected set of cells, moved up and left until it touches row 0 and column 0.
typedef struct {
    size_t count;
    const GmCell *cells; // in row-major order
} GmAzulShape;

typedef struct {
    GmAzulShape shape;
    GmCell origin; // where the shape's row 0 and column 0 lie on the board
} GmAzulComponent;

// A board's 4-connected components. They score independently, so each is solved alone.
typedef struct {
    size_t count;
    GmAzulComponent *components; // in row-major order of their first cells
    GmCell *cells;               // what the shapes point into
} GmAzulSplit;

GmStatus gm_azul_split(const GmAzulBoard *board, GmAzulSplit *split, GmError *error);
void gm_azul_split_free(GmAzulSplit *split);

GM_END_PUBLIC

#endif
