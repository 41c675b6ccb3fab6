#include "azul/search/patch.h"

#include "azul/bound/proof.h"
#include "azul/model/arrows.h"
#include "azul/model/record_text.h"

#include <inttypes.h>
#include <string.h>

// An arrow is named by a cell and the side on which the neighbour comes earlier.
void gm_patch_write_arrows(GmBuffer *record, const GmGraph *graph, const GmSides *before,
                           const GmSides *after)
{
    gm_buffer_printf(record, "%c", GM_PATCH_MARK);
    uint32_t next = 0;
    for (uint32_t cell = 0; cell < graph->cell_count; cell++) {
        for (unsigned side = 0; before[cell] != after[cell] && side < GM_SIDES; side++) {
            if (gm_sides_have(after[cell], side) && !gm_sides_have(before[cell], side)) {
                gm_gap_write(record, cell * GM_SIDES + side - next);
                next = cell * GM_SIDES + side + 1;
            }
        }
    }
}

bool gm_patch_read_arrows(const char **text, const GmGraph *graph, GmSides *arrows)
{
    ++*text;
    for (uint32_t next = 0; **text != ' ' && **text != '\0'; next++) {
        uint32_t gap = 0;
        if (!gm_gap_read(text, &gap) || gap >= graph->cell_count * GM_SIDES - next)
            return false;
        next += gap;
        const uint32_t cell = next / GM_SIDES;
        if (!gm_sides_have(graph->links[cell], next % GM_SIDES))
            return false;
        if (!gm_sides_have(arrows[cell], next % GM_SIDES))
            gm_arrows_reverse(graph, arrows, cell, next % GM_SIDES);
    }
    return true;
}

// It has at most 18 decimals, like any number of a record.
static int64_t hash_of(const char *text, size_t length)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = gm_random_mix(hash, (unsigned char)text[i]);
    return (int64_t)(hash % UINT64_C(1000000000000000000));
}

void gm_patch_write_cores(GmBuffer *record, const char *proof, const GmLedger *ledger,
                          uint32_t first_core)
{
    if (first_core == gm_ledger_core_count(ledger))
        return;
    const size_t length = strcspn(proof, " ");
    gm_buffer_printf(record, " %zu %" PRId64 " ", length, hash_of(proof, length));
    gm_proof_write_cores(record, ledger, first_core);
}

bool gm_patch_read_cores(const char *text, const char *held, GmBuffer *proof)
{
    int64_t length = 0;
    int64_t hash = 0;
    if (*text == '\0')
        return true;
    if (!gm_record_read_number(&text, &length) || !gm_record_read_number(&text, &hash) ||
        strncmp(text, " ,", 2) != 0 || strchr(text + 1, ' '))
        return false;
    if (held && (uint64_t)length <= strcspn(held, " ") && strchr(", ", held[length]) &&
        hash_of(held, (size_t)length) == hash) {
        gm_buffer_append(proof, held, (size_t)length);
        gm_buffer_puts(proof, text + 1);
    }
    return true;
}
