// What a refutation's variables mean, and the five kinds of clause that it may start from. Each
// such clause is true of every order that the refutation's claim would rule out.
//
// Variable 2 * cell + 1 is an arrow: the cell comes before its neighbour on the right. Variable
// 2 * cell + 2 says the same of the one below. The variables after the arrows are counts.
#ifndef CHECKER_AXIOMS_H
#define CHECKER_AXIOMS_H

#include "account.h"
#include "clauses.h"

enum { MAX_COUNTS = 1 << 21 };

// "At least so many of the entries from `first` to `last` hold." They lie in one group.
typedef struct {
    uint32_t first;
    uint32_t last;
    uint32_t at_least;
} Count;

typedef struct {
    const Account *account;
    // The claim is that every order loses at least this much; or, if it is 0, that every order
    // makes an entry of the last group hold.
    uint32_t claimed_loss;
    LIST(Count) counts;
} Axioms;

// Reads the counts and axioms of a refutation, and leaves just those in `clauses`.
void axioms_read(Axioms *axioms, Clauses *clauses, Input *input);
void axioms_free(Axioms *axioms);

#endif
