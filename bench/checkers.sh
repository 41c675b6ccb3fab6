#!/bin/sh
# Times `gridmill checkers solve` against cat on the statement's longest game, side by side and with
# process start included. Needs hyperfine.
#
#   bench/checkers.sh [PROGRAM]     PROGRAM defaults to build/release/gridmill
set -eu

program=${1:-$(dirname "$0")/../build/release/gridmill}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# One king takes 249 x 249 checkers. Every square of the other lattice holds a decoy king.
awk 'BEGIN {
    print side = 500
    for (row = 0; row < side; row++) {
        for (column = 0; column < side; column++) {
            if ((row + column) % 2 == 0) square = "-"
            else if (row % 2 == 1) square = row < side - 1 && column > 0 ? "o" : "+"
            else square = (row + column) % 4 == 3 || row + column == 1 ? "K" : "+"
            printf "%s", square
        }
        print ""
    }
}' >"$scratch/board.in"

lines=$("$program" checkers solve "$scratch/board.in" | wc -l)
if [ "$lines" -ne 62002 ]; then
    echo "expected an answer of 62002 lines, and got $lines" >&2
    exit 1
fi

# Short turns, so that a change in the machine's load hits both commands alike. The C locale spares
# cat from loading one, which would flatter the ratio.
for turn in 1 2 3 4 5 6 7 8 9; do
    LC_ALL=C hyperfine --shell=none --warmup 10 --runs 100 --export-csv "$scratch/$turn.csv" \
        --command-name cat "cat '$scratch/board.in'" \
        --command-name gridmill "'$program' checkers solve '$scratch/board.in'" \
        >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2 && exit 1; }
    awk -F, '{ median[$1] = 1000 * $4 }
        END { print median["gridmill"] / median["cat"], median["gridmill"], median["cat"] }' \
        "$scratch/$turn.csv" >>"$scratch/turns"
done
sort -n "$scratch/turns" | awk '{ ratio[NR] = $1 }
    NR == 5 { printf "gridmill %.2f ms, cat %.2f ms: %.1f times as long", $2, $3, $1 }
    END { printf " (median of %d turns, from %.1f to %.1f)\n", NR, ratio[1], ratio[NR] }'
