#include "azul/bound/proof.h"

#include "azul/model/record_text.h"

enum { LINES_PER_DIGIT = 6 };

void gm_proof_write(GmBuffer *text, const GmLedger *ledger)
{
    for (uint32_t first = 0; first < ledger->lines->count; first += LINES_PER_DIGIT) {
        unsigned bits = 0;
        for (uint32_t i = 0; i < LINES_PER_DIGIT && first + i < ledger->lines->count; i++)
            bits |= (unsigned)ledger->independent[first + i] << i;
        gm_digit_write(text, bits);
    }
    gm_proof_write_cores(text, ledger, 0);
}

void gm_proof_write_cores(GmBuffer *text, const GmLedger *ledger, uint32_t first_core)
{
    for (uint32_t core = first_core; core < gm_ledger_core_count(ledger); core++) {
        gm_buffer_append(text, ",", 1);
        uint32_t next = 0;
        for (uint32_t i = gm_ledger_core_start(ledger, core); i < ledger->core_ends.items[core];
             i++) {
            gm_gap_write(text, ledger->entries.items[i] - next);
            next = ledger->entries.items[i] + 1;
        }
    }
}

static bool read_independent(const char **text, const GmLines *lines, bool *independent)
{
    unsigned bits = 0;
    for (uint32_t line = 0; line < lines->count; line++, bits >>= 1) {
        if (line % LINES_PER_DIGIT == 0 && !gm_digit_read(text, &bits))
            return false;
        independent[line] = bits & 1U;
    }
    for (uint32_t cell = 0; cell < lines->first_slot[lines->row_count]; cell++)
        if (independent[lines->line_at[cell]] && independent[gm_lines_across(lines, cell)])
            return false;
    return bits == 0;
}

static bool read_core(const char **text, GmLedger *ledger, GmList *core)
{
    core->count = 0;
    uint32_t next = 0;
    do {
        uint32_t gap = 0;
        if (!gm_gap_read(text, &gap) || gap >= ledger->spent.count - next ||
            ledger->spent.items[next + gap])
            return false;
        gm_list_push(core, next + gap, ledger->meter);
        next += gap + 1;
    } while (**text != ',' && **text != '\0');
    return gm_meter_ok(ledger->meter) && gm_ledger_enter(ledger, core);
}

bool gm_proof_read(const char *text, const GmLines *lines, GmLedger *ledger, GmArena *arena,
                   GmMeter *meter)
{
    bool *independent = gm_arena_array(arena, lines->count, sizeof *independent);
    bool fine = gm_meter_allocated(meter, arena) && read_independent(&text, lines, independent) &&
                gm_ledger_init(ledger, lines, independent, meter);
    GmList core = {0};
    while (fine && *text != '\0')
        fine = *text++ == ',' && read_core(&text, ledger, &core);
    gm_list_free(&core);
    return fine;
}
