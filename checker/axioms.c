#include "axioms.h"

#include <stdlib.h>

// "The cell on this square comes before its neighbour on this side."
typedef struct {
    uint32_t square;
    unsigned side;
} Arrow;

static uint32_t arrow_count(const Axioms *axioms)
{
    return AXES * axioms->account->shape.count;
}

static Arrow arrow_of(const Axioms *axioms, Input *input, Literal literal)
{
    const Board *board = axioms->account->board;
    const uint32_t index = (uint32_t)abs(literal) - 1;
    if (index >= arrow_count(axioms))
        reject(input, "literal %d is no arrow", literal);
    const uint32_t square = axioms->account->shape.items[index / AXES];
    const unsigned side = index % AXES == ROW ? RIGHT : DOWN;
    const uint32_t neighbour = board_beside(board, square, side);
    if (!board_has_cell(board, neighbour))
        reject(input, "arrow %d leads to no cell", literal);
    return literal > 0 ? (Arrow){square, side} : (Arrow){neighbour, side ^ 1};
}

static Count count_of(const Axioms *axioms, Input *input, Literal literal)
{
    require(input, literal > (Literal)arrow_count(axioms),
            "a literal is no count, or has the wrong sign");
    return axioms->counts.items[(uint32_t)literal - arrow_count(axioms) - 1];
}

static uint32_t group_of(const Axioms *axioms, uint32_t entry)
{
    return axioms->account->entries.items[entry].group;
}

static uint32_t read_entry(const Axioms *axioms, Input *input, uint32_t least)
{
    const int64_t entry_count = axioms->account->entries.count;
    return (uint32_t)read_number(input, least, entry_count - 1, "an entry");
}

static void read_count(Axioms *axioms, Input *input)
{
    const uint32_t first = read_entry(axioms, input, 0);
    const uint32_t last = read_entry(axioms, input, first);
    require(input, group_of(axioms, first) == group_of(axioms, last),
            "a count must keep to one group");
    const uint32_t at_least = (uint32_t)read_number(input, 1, last - first + 1, "the count");
    PUSH(input, axioms->counts, MAX_COUNTS, (Count){first, last, at_least});
}

// Were all arrows of a closed walk false, each cell on it would come after the next.
static void check_cycle(const Axioms *axioms, Input *input, Clause clause)
{
    for (uint32_t i = 0; i < clause.size; i++) {
        const Arrow arrow = arrow_of(axioms, input, clause.literals[i]);
        const Arrow next = arrow_of(axioms, input, clause.literals[(i + 1) % clause.size]);
        require(input,
                board_beside(axioms->account->board, arrow.square, arrow.side) == next.square,
                "the arrows make no closed walk");
    }
}

// Whether the fact must hold once all literals of the clause but the first are false.
static bool forces_fact(const Axioms *axioms, Input *input, Clause clause, uint32_t fact)
{
    const Board *board = axioms->account->board;
    const uint32_t square = axioms->account->shape.items[fact / FACTS];
    bool earlier[SIDES] = {false};     // a neighbour is known to come earlier
    bool not_earlier[SIDES] = {false}; // it is known to come later, or there is none
    for (unsigned side = 0; side < SIDES; side++)
        not_earlier[side] = !board_has_cell(board, board_beside(board, square, side));
    for (uint32_t i = 1; i < clause.size; i++) {
        const Arrow known = arrow_of(axioms, input, -clause.literals[i]);
        if (known.square == square)
            not_earlier[known.side] = true;
        else if (board_beside(board, known.square, known.side) == square)
            earlier[known.side ^ 1] = true;
        else
            reject(input, "arrow %d does not touch the term's cell", clause.literals[i]);
    }
    const bool starts_row = not_earlier[LEFT] && not_earlier[RIGHT];
    const bool starts_column = not_earlier[UP] && not_earlier[DOWN];
    const bool forced[FACTS] = {
        [ROW_PEAK] = earlier[LEFT] && earlier[RIGHT],
        [COLUMN_PEAK] = earlier[UP] && earlier[DOWN],
        [START] = starts_row || starts_column,
        [ROW_ONLY_START] = starts_row && (earlier[UP] || earlier[DOWN]),
        [COLUMN_ONLY_START] = starts_column && (earlier[LEFT] || earlier[RIGHT]),
    };
    return forced[fact % FACTS];
}

// The same for the term that an entry made.
static bool forces_made_term(const Axioms *axioms, Input *input, Clause clause, uint32_t maker)
{
    if (clause.size != 2)
        return false;
    const Count known = count_of(axioms, input, -clause.literals[1]);
    const uint32_t group = group_of(axioms, maker);
    const uint32_t needed = maker - axioms->account->groups.items[group].first_entry + 1;
    return group_of(axioms, known.first) == group && known.at_least >= needed;
}

// Where an entry's term holds, so does "at least 1" of any entries round it.
static void check_term(const Axioms *axioms, Input *input, Clause clause, uint32_t entry)
{
    const Count count = count_of(axioms, input, clause.literals[0]);
    require(input, count.first <= entry && entry <= count.last && count.at_least == 1,
            "the entry does not make the count true");
    const uint32_t term = axioms->account->entries.items[entry].term;
    const uint32_t fact_count = axioms->account->fact_count;
    require(input,
            term < fact_count ? forces_fact(axioms, input, clause, term)
                              : forces_made_term(axioms, input, clause, term - fact_count),
            "the literals do not force the entry's term");
}

// Counts of separate parts add up.
static void check_sum(const Axioms *axioms, Input *input, Clause clause)
{
    const Count whole = count_of(axioms, input, clause.literals[0]);
    uint32_t next_entry = whole.first;
    uint32_t sum = 0;
    for (uint32_t i = 1; i < clause.size; i++) {
        const Count part = count_of(axioms, input, -clause.literals[i]);
        require(input, part.first >= next_entry && part.last <= whole.last,
                "the parts must lie within the whole, one after another");
        next_entry = part.last + 1;
        sum += part.at_least;
    }
    require(input, sum >= whole.at_least, "the parts do not add up to the whole");
}

// Each entry of the part that holds makes one hold in each copy of it.
static void check_repeat(const Axioms *axioms, Input *input, Clause clause)
{
    require(input, clause.size == 2, "a repeat has two literals");
    const Entry *entries = axioms->account->entries.items;
    const Count whole = count_of(axioms, input, clause.literals[0]);
    const Count part = count_of(axioms, input, -clause.literals[1]);
    const uint32_t whole_size = whole.last - whole.first + 1;
    const uint32_t part_size = part.last - part.first + 1;
    spend_steps(input, whole_size);
    bool repeats = whole_size % part_size == 0;
    for (uint32_t i = 0; repeats && i < whole_size; i++)
        repeats = entries[whole.first + i].term == entries[part.first + i % part_size].term;
    require(input, repeats, "the whole does not repeat the terms of the part");
    require(input, whole_size / part_size * part.at_least >= whole.at_least,
            "the copies do not add up to the whole");
}

// An order that makes the count true would meet the claim.
static void check_denial(const Axioms *axioms, Input *input, Clause clause)
{
    require(input, clause.size == 1, "a denial has one literal");
    const Account *account = axioms->account;
    const Count count = count_of(axioms, input, -clause.literals[0]);
    const uint32_t group = group_of(axioms, count.first);
    const Group *known = &account->groups.items[group];
    require(input,
            axioms->claimed_loss == 0
                ? group == account->groups.count - 1
                : least_loss(known->base + count.at_least, known->scale) >= axioms->claimed_loss,
            "the count would not meet the claim");
}

void axioms_read(Axioms *axioms, Clauses *clauses, Input *input)
{
    axioms->counts.count = 0;
    clauses_reset(clauses, input, arrow_count(axioms));
    for (;; end_line(input)) {
        if (accept_word(input, "count")) {
            read_count(axioms, input);
            clauses_add_variable(clauses, input);
        } else if (accept_word(input, "cycle")) {
            check_cycle(axioms, input, clauses_read_axiom(clauses, input));
        } else if (accept_word(input, "term")) {
            const uint32_t entry = read_entry(axioms, input, 0);
            check_term(axioms, input, clauses_read_axiom(clauses, input), entry);
        } else if (accept_word(input, "sum")) {
            check_sum(axioms, input, clauses_read_axiom(clauses, input));
        } else if (accept_word(input, "repeat")) {
            check_repeat(axioms, input, clauses_read_axiom(clauses, input));
        } else if (accept_word(input, "deny")) {
            check_denial(axioms, input, clauses_read_axiom(clauses, input));
        } else {
            return;
        }
    }
}

void axioms_free(Axioms *axioms)
{
    free(axioms->counts.items);
}
