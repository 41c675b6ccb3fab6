#include "puzzles/checkers/checkers.h"

#include "report/fields.h"

static Verdict verdict(const json_t *board)
{
    const json_t *possible = json_object_get(board, "possible");
    if (json_is_true(possible))
        return (Verdict){"win", TONE_GOOD};
    return (Verdict){json_is_false(possible) ? "impossible" : "-", TONE_PLAIN};
}

static void headline(const json_t *boards, GmBuffer *figure, GmBuffer *caption)
{
    show_share(figure, stage_count_true(boards, "possible"), stage_size(boards));
    gm_buffer_printf(caption, "board%s can be won", stage_size(boards) == 1 ? "" : "s");
}

const View CHECKERS_VIEW = {
    .key = "checkers",
    .title = "Checkers",
    .columns =
        {
            {"board", "name", .kind = CELL_TEXT},
            {"side", "side", .rank = RANK_USEFUL},
            {"checkers", "checkers", .rank = RANK_USEFUL},
            {"jumps", "jumps", .rank = RANK_VITAL},
            {"CPU time", "seconds", .kind = CELL_SECONDS, .rank = RANK_SPARE},
            {"result", .kind = CELL_VERDICT},
        },
    .headline = headline,
    .verdict = verdict,
    .introduction = "The smallest chain of jumps with which one king takes every checker. These "
                    "answers are exact.",
    .legend = "<span>first<i class=\"ramp\"></i>last jump</span>"
              "<span><i class=\"dot\"></i>king; the winner has a ring</span>"
              "<span><i class=\"dot checker\"></i>checker</span>",
    .style = ".legend .checker { border: 0; background: #e0526b; } /* as in picture.c */\n",
};
