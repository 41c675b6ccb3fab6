#include "cli/catalog.h"

#include "os/console.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static PuzzleSet puzzles_named(const char *name)
{
    PuzzleSet set = 0;
    for (size_t i = 0; PUZZLES[i]; i++)
        if (!name || strcmp(name, catalog_name(i)) == 0)
            set |= 1U << i;
    return set;
}

bool catalog_names_stage(const char *name)
{
    return puzzles_named(name) != 0;
}

GmStatus catalog_choose(const Options *options, PuzzleSet *chosen, GmError *error)
{
    *chosen = options->operand_count == 0 ? puzzles_named(NULL) : 0;
    for (size_t i = 0; i < options->operand_count; i++) {
        if (!catalog_names_stage(options->operands[i]))
            return gm_fail(error, GM_BAD_INPUT, "there is no stage '%s'", options->operands[i]);
        *chosen |= puzzles_named(options->operands[i]);
    }
    return GM_OK;
}

static PuzzleSet readers_among(PuzzleSet puzzles)
{
    for (size_t i = 0; PUZZLES[i]; i++)
        if (!PUZZLES[i]->stage->each)
            puzzles &= ~(1U << i);
    return puzzles;
}

bool catalog_has_folder_in(const char *inputs)
{
    size_t i = 0;
    while (PUZZLES[i] && !file_is_folder(path_of("%s/%s", inputs, catalog_name(i)).text))
        i++;
    return PUZZLES[i] != NULL;
}

bool catalog_reads_one(PuzzleSet puzzles)
{
    return puzzle_set_is_single(readers_among(puzzles));
}

GmStatus catalog_check_inputs(const Options *options, PuzzleSet puzzles, GmError *error)
{
    if (!(options->given & OPTION(INPUTS)))
        return GM_OK;
    const int descriptor = open(options->inputs, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor >= 0) {
        close(descriptor);
        return GM_OK;
    }
    const GmStatus status = file_fail(error, options->inputs, "open the inputs");
    if (readers_among(puzzles) != 0)
        return status;
    console_warning("%s", error->message);
    return GM_OK;
}

Views catalog_views(const View *storage[MOST_PUZZLES])
{
    size_t count = 0;
    for (; PUZZLES[count]; count++)
        storage[count] = PUZZLES[count]->view;
    return (Views){storage, count};
}
