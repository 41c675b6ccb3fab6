#include "azul/bound/proof.h"

#include "azul/model/record_text.h"

#include <inttypes.h>

enum { LINES_PER_DIGIT = 6, SET_MARK = '/', CORE_MARK = ',', EMPTY_MARK = '-', JOINT_MARK = '!' };

void gm_ledgers_free(GmLedgers *ledgers)
{
    for (uint32_t seat = 0; seat < GM_SEATS; seat++)
        gm_ledger_free(&ledgers->seats[seat]);
    for (uint32_t i = 0; i < GM_MAX_JOINED; i++)
        gm_ledger_free(&ledgers->joined[i]);
    gm_arena_free(&ledgers->arena);
}

const GmLedger *gm_proof_best_ledger(const GmProof *proof)
{
    const GmLedger *best = NULL;
    for (uint32_t seat = 0; seat < GM_SEATS; seat++)
        if (proof->seats[seat] && (!best || gm_ledger_is_no_worse(proof->seats[seat], best)))
            best = proof->seats[seat];
    return best;
}

int64_t gm_proof_loss(const GmProof *proof)
{
    const GmLedger *best = gm_proof_best_ledger(proof);
    const int64_t loss = best ? gm_ledger_loss(best) : 0;
    return proof->joint.loss > loss ? proof->joint.loss : loss;
}

// Of two claims of the same loss, the one that took less work is cheaper to certify.
static bool joint_is_no_worse(const GmJoint *joint, const GmJoint *other)
{
    if (joint->loss != other->loss)
        return joint->loss > other->loss;
    return other->ticks == 0 || (joint->ticks > 0 && joint->ticks <= other->ticks);
}

void gm_proof_merge(GmProof *proof, const GmProof *other)
{
    for (uint32_t seat = 0; seat < GM_SEATS; seat++)
        if (other->seats[seat] &&
            (!proof->seats[seat] || gm_ledger_is_no_worse(other->seats[seat], proof->seats[seat])))
            proof->seats[seat] = other->seats[seat];
    if (joint_is_no_worse(&other->joint, &proof->joint))
        proof->joint = other->joint;
    const GmLedger *best = gm_proof_best_ledger(proof);
    if (best && gm_ledger_loss(best) >= proof->joint.loss)
        proof->joint = (GmJoint){0};
}

static void write_set(GmBuffer *text, const GmLines *lines, const bool *independent)
{
    for (uint32_t first = 0; first < lines->count; first += LINES_PER_DIGIT) {
        unsigned bits = 0;
        for (uint32_t i = 0; i < LINES_PER_DIGIT && first + i < lines->count; i++)
            bits |= (unsigned)independent[first + i] << i;
        gm_digit_write(text, bits);
    }
}

void gm_proof_write_cores(GmBuffer *text, const GmLedger *ledger, uint32_t first_core)
{
    for (uint32_t core = first_core; core < gm_ledger_core_count(ledger); core++) {
        gm_buffer_append(text, &(char){CORE_MARK}, 1);
        uint32_t next = 0;
        for (uint32_t i = gm_ledger_core_start(ledger, core); i < ledger->core_ends.items[core];
             i++) {
            gm_gap_write(text, ledger->entries.items[i] - next);
            next = ledger->entries.items[i] + 1;
        }
    }
}

static void write_ledger(GmBuffer *text, const GmLedger *ledger)
{
    for (uint32_t set = 0; set < ledger->sets.count; set++) {
        if (set > 0)
            gm_buffer_append(text, &(char){SET_MARK}, 1);
        write_set(text, ledger->lines, ledger->sets.has[set]);
    }
    gm_proof_write_cores(text, ledger, 0);
}

static void write_joint(GmBuffer *text, const GmJoint *joint)
{
    const GmLines *lines = joint->ledgers[0]->lines;
    gm_buffer_printf(text, " %c %" PRId64 " %" PRIu32 " %" PRIu64 " ", JOINT_MARK, joint->loss,
                     joint->seed, joint->ticks);
    gm_record_write_arrows(text, joint->home, lines->first_slot[lines->row_count]);
    for (uint32_t i = 0; i < joint->count; i++) {
        gm_buffer_puts(text, " ");
        write_ledger(text, joint->ledgers[i]);
    }
}

void gm_proof_write(GmBuffer *text, const GmProof *proof)
{
    uint32_t seats = GM_SEATS;
    while (seats > 1 && !proof->seats[seats - 1])
        seats--;
    for (uint32_t seat = 0; seat < seats; seat++) {
        gm_buffer_puts(text, seat > 0 ? " " : "");
        if (proof->seats[seat])
            write_ledger(text, proof->seats[seat]);
        else
            gm_buffer_append(text, &(char){EMPTY_MARK}, 1);
    }
    if (proof->joint.count > 0)
        write_joint(text, &proof->joint);
}

typedef struct {
    const char *text;
    const GmGraph *graph;
    const GmLines *lines;
    GmArena *arena;
    GmMeter *meter;
} Reader;

static bool accept(Reader *reader, char mark)
{
    const bool is_there = *reader->text == mark;
    reader->text += is_there;
    return is_there;
}

// NULL unless it is an independent set.
static const bool *read_set(Reader *reader)
{
    const GmLines *lines = reader->lines;
    bool *independent = gm_arena_array(reader->arena, lines->count, sizeof *independent);
    if (!gm_meter_allocated(reader->meter, reader->arena))
        return NULL;
    unsigned bits = 0;
    for (uint32_t line = 0; line < lines->count; line++, bits >>= 1) {
        if (line % LINES_PER_DIGIT == 0 && !gm_digit_read(&reader->text, &bits))
            return NULL;
        independent[line] = bits & 1U;
    }
    for (uint32_t cell = 0; cell < reader->graph->cell_count; cell++)
        if (independent[lines->line_at[cell]] && independent[gm_lines_across(lines, cell)])
            return NULL;
    return bits == 0 ? independent : NULL;
}

static bool is_free(const GmLedger *ledger, uint32_t term)
{
    return !ledger->spent.items[term] &&
           (term >= ledger->first_count_term || gm_ledger_fact(ledger, term) != GM_NONE);
}

static bool read_core(Reader *reader, GmLedger *ledger, GmList *core)
{
    core->count = 0;
    uint32_t next = 0;
    do {
        uint32_t gap = 0;
        if (!gm_gap_read(&reader->text, &gap) || gap >= ledger->spent.count - next ||
            !is_free(ledger, next + gap))
            return false;
        gm_list_push(core, next + gap, reader->meter);
        next += gap + 1;
    } while (*reader->text != CORE_MARK && *reader->text != ' ' && *reader->text != '\0');
    return gm_meter_tick(reader->meter, 0) && gm_ledger_enter(ledger, core);
}

static bool read_ledger(Reader *reader, GmLedger *ledger)
{
    GmSets sets = {0};
    do {
        sets.has[sets.count] = read_set(reader);
        if (!sets.has[sets.count++])
            return false;
    } while (sets.count < GM_MAX_SETS && accept(reader, SET_MARK));
    bool fine = gm_ledger_init(ledger, reader->lines, sets, reader->meter);
    GmList core = {0};
    while (fine && accept(reader, CORE_MARK))
        fine = read_core(reader, ledger, &core);
    gm_list_free(&core);
    return fine;
}

static bool read_joint(Reader *reader, GmJoint *joint, GmLedger *ledgers)
{
    int64_t seed = 0;
    int64_t ticks = 0;
    GmSides *home = gm_arena_array(reader->arena, reader->graph->cell_count, sizeof *home);
    if (!gm_meter_allocated(reader->meter, reader->arena) ||
        !gm_record_read_number(&reader->text, &joint->loss) ||
        !gm_record_read_number(&reader->text, &seed) || seed > UINT32_MAX ||
        !gm_record_read_number(&reader->text, &ticks) || !accept(reader, ' ') ||
        !gm_record_read_arrows(&reader->text, reader->graph, home))
        return false;
    joint->home = home;
    joint->seed = (uint32_t)seed;
    joint->ticks = (uint64_t)ticks;
    while (joint->count < GM_MAX_JOINED && accept(reader, ' ')) {
        GmLedger *ledger = &ledgers[joint->count];
        if (!read_ledger(reader, ledger) || !gm_joint_admits(ledger, joint->loss))
            return false;
        joint->ledgers[joint->count++] = ledger;
    }
    return joint->count > 0;
}

bool gm_proof_read(const char *text, const GmGraph *graph, const GmLines *lines, GmProof *proof,
                   GmLedgers *ledgers, GmMeter *meter)
{
    Reader reader = {text, graph, lines, &ledgers->arena, meter};
    *proof = (GmProof){0};
    uint32_t seat = 0;
    do {
        if (seat > 0 && accept(&reader, JOINT_MARK))
            return read_joint(&reader, &proof->joint, ledgers->joined) && *reader.text == '\0';
        if (seat == GM_SEATS)
            return false;
        if (!accept(&reader, EMPTY_MARK)) {
            if (!read_ledger(&reader, &ledgers->seats[seat]))
                return false;
            proof->seats[seat] = &ledgers->seats[seat];
        }
        seat++;
    } while (accept(&reader, ' '));
    return *reader.text == '\0';
}

void gm_proof_infer_joint(GmProof *proof, GmLedgers *ledgers, int64_t loss, const GmSides *home,
                          GmMeter *meter)
{
    const GmLedger *ledger = proof->seats[0];
    GmLedger *axes = ledgers->joined;
    const bool may_be_old =
        ledger && ledger->sets.count == 1 && !proof->seats[1] && !proof->seats[2];
    if (may_be_old && proof->joint.count == 0 && loss > gm_proof_loss(proof) &&
        gm_joint_admits(ledger, loss) && gm_joint_wants_axes(ledger->lines, loss) &&
        gm_joint_start_axes(axes, ledger->lines, &ledgers->arena, meter))
        proof->joint = (GmJoint){loss, 1 + GM_AXES, {ledger, &axes[0], &axes[1]}, .home = home};
}

bool gm_proof_has_first_seat(const char *text)
{
    return text && *text != EMPTY_MARK;
}
