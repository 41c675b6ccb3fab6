// Every format, in every form that people save, and input that is damaged or never ends.
#include "support/expect.h"

#include "base/random.h"
#include "base/source.h"

#include <gridmill/sokoban.h>

#include <ctype.h>
#include <iconv.h>
#include <zlib.h>

// A way to write a file. A missing field means the clean way.
typedef struct {
    const char *before;
    const char *after;
    const char *newline;
    const char *space;      // between numbers
    const char *after_cell; // in a grid
    const char *encoding;
    bool swap_case;
    bool no_last_newline;
    int gzip_members;
} Form;

#define BOM "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

static const Form forms[] = {
    {.newline = "\n"},
    {.newline = "\r\n"},
    {.newline = "\r"},
    {.newline = "\r\r\n"},
    {.newline = " \t\n"},
    {.newline = "\n\n \n"},
    {.before = "  ", .newline = "\n  "},
    {.no_last_newline = true},
    {.after = "\x1a"},
    {.after = "# the end\n// really"},
    {.before = BOM},
    {.before = "My board, take 2\n========\n"},
    {.before = "# saved on 3 May\n// 5 6\n\n"},
    {.before = "Gr\xf6\xdf\x65 in Latin-1\n"},
    {.space = "\t", .after_cell = "\t"},
    {.space = "   ", .after_cell = " "},
    {.space = ",", .after_cell = ",", .newline = ",,\r\n"},
    {.space = "\";\"", .after_cell = "\";\""},
    {.space = NO_BREAK_SPACE, .after_cell = NO_BREAK_SPACE},
    {.swap_case = true},
    {.before = BOM, .encoding = "UTF-16LE", .newline = "\r\n"},
    {.before = BOM "\xe6\xa3\x8b \xf0\x9f\x99\x82\n",
     .encoding = "UTF-16BE",
     .space = NO_BREAK_SPACE},
    {.encoding = "UTF-16LE"},
    {.encoding = "UTF-16BE"},
    {.encoding = "UTF-32LE"},
    {.encoding = "UTF-32BE"},
    {.before = "A \xe4\xb8\x80\xe4\xb8\x80\xe4\xb8\x80\n", .encoding = "UTF-16LE"}, // U+4E00
    {.before = BOM, .encoding = "UTF-32LE"},
    {.before = BOM, .encoding = "UTF-32BE"},
    {.gzip_members = 1},
    {.gzip_members = 3},
    {.before = BOM "Title\r\n",
     .newline = "\r\n",
     .after_cell = " ",
     .swap_case = true,
     .encoding = "UTF-16LE",
     .no_last_newline = true,
     .gzip_members = 2},
};

static void append_gzip(GmBuffer *packed, const char *bytes, size_t size)
{
    z_stream zlib = {.next_in = (Bytef *)bytes, .avail_in = (uInt)size};
    ck_assert_int_eq(deflateInit2(&zlib, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY),
                     Z_OK);
    zlib.avail_out = (uInt)deflateBound(&zlib, size) + 8;
    zlib.next_out = (Bytef *)gm_buffer_reserve(packed, zlib.avail_out);
    ck_assert_int_eq(deflate(&zlib, Z_FINISH), Z_STREAM_END);
    gm_buffer_commit(packed, zlib.total_out);
    deflateEnd(&zlib);
}

static void pack(GmBuffer *text, size_t members)
{
    GmBuffer packed = {0};
    for (size_t i = 0; i < members; i++) {
        const size_t start = text->size * i / members;
        append_gzip(&packed, text->data + start, text->size * (i + 1) / members - start);
    }
    gm_buffer_free(text);
    *text = packed;
}

static void recode(GmBuffer *text, const char *encoding)
{
    GmBuffer recoded = {0};
    char *in = text->data;
    size_t in_left = text->size;
    size_t out_left = 4 * text->size;
    char *out = gm_buffer_reserve(&recoded, out_left);
    iconv_t converter = iconv_open(encoding, "UTF-8");
    ck_assert_uint_eq(iconv(converter, &in, &in_left, &out, &out_left), 0);
    iconv_close(converter);
    gm_buffer_commit(&recoded, (size_t)(out - recoded.data));
    gm_buffer_free(text);
    *text = recoded;
}

static GmBuffer save_as(const Form *form, const char *clean)
{
    GmBuffer text = {0};
    gm_buffer_puts(&text, form->before ? form->before : "");
    for (const char *at = clean; *at && (at[1] || !form->no_last_newline); at++) {
        const char byte = (char)(form->swap_case && isalpha(*at) ? *at ^ ('a' - 'A') : *at);
        const char *replacement = byte == '\n' ? form->newline : byte == ' ' ? form->space : NULL;
        if (replacement)
            gm_buffer_puts(&text, replacement);
        else
            gm_buffer_append(&text, &byte, 1);
        if (form->after_cell && !isdigit(byte) && !isspace(byte))
            gm_buffer_puts(&text, form->after_cell);
    }
    gm_buffer_puts(&text, form->after ? form->after : "");
    if (form->encoding)
        recode(&text, form->encoding);
    if (form->gzip_members > 0)
        pack(&text, (size_t)form->gzip_members);
    return text;
}

static bool begins_as(Format format, const char *bytes, size_t size)
{
    FILE *stream = open_bytes(bytes, size);
    const bool begins = format == AZUL_BOARD     ? gm_azul_board_begins(stream)
                        : format == SOKOBAN_GRID ? gm_sokoban_grid_begins(stream)
                                                 : gm_checkers_board_begins(stream);
    fclose(stream);
    return begins;
}

static const Format GRIDS[] = {AZUL_BOARD, SOKOBAN_GRID, CHECKERS_BOARD};

START_TEST(a_file_begins_as_its_own_format_only_in_this_form)
{
    for (Format file = 0; file < FORMAT_COUNT; file++) {
        GmBuffer text = save_as(&forms[_i], format_samples[file]);
        for (int i = 0; i < COUNT_OF(GRIDS); i++)
            ck_assert(begins_as(GRIDS[i], text.data, text.size) == (GRIDS[i] == file));
        gm_buffer_free(&text);
    }
}
END_TEST

#define LONG_TEXT "a\nb\nc\nd\ne\nf\ng\nh\ni\n"

static const struct {
    const char *text;
    Format format; // FORMAT_COUNT for none
} beginnings[] = {
    {"2 2 0 0\n..\n..\n", AZUL_BOARD},
    {"3 5\n.....\nBBSSP\nBBSS.\n", SOKOBAN_GRID},
    {"2 2 XX X.", AZUL_BOARD},
    {"2 2 0\nXX\nXX\n", AZUL_BOARD},
    {"9 9\nX?X\n", AZUL_BOARD},
    {"0 0\nX\n", AZUL_BOARD},
    {"2\n2\n-K\no-\n2\n-K\no-\n", CHECKERS_BOARD},
    {"Case 1\n1 1\nX\nCase 2\n1 1\nX\n", AZUL_BOARD},
    {LONG_TEXT "1 1\nX\n# the end\n", AZUL_BOARD},
    {"Level 7\n2 5\nBBSSP\nBBSS.\nBy Bob\n31\n", SOKOBAN_GRID},
    {"; 1\n#####\n#@$.#\n#####\n", SOKOBAN_GRID},
    {"2 2 0 9OO\nXX\nX.\n", AZUL_BOARD},
    {"Two\n2 2 0 9.0\nXX\nX.\n", AZUL_BOARD},
    {"Title: Two\n1 1\nX\n31 12 2026\n", AZUL_BOARD},
    {"1. Notes\n----------------\nsee\n", FORMAT_COUNT},
    {"2024 finals\nxxxxxxxxxxxx\n", FORMAT_COUNT},
    {"1. Read the board\nX marks a cell\n", FORMAT_COUNT},
    {"Input\n1 1\nX\nOutput\n1 1\n", FORMAT_COUNT},
    {"Input\n2\n-K\no-\nOutput\n1 2\n", FORMAT_COUNT},
    {LONG_TEXT "1 1\nX\nand so on\n", FORMAT_COUNT},
    {"2026\nA book of problems\n", FORMAT_COUNT},
    {"1\n-1 -2\n", FORMAT_COUNT},
    {"1 1\n", FORMAT_COUNT},
    {"", FORMAT_COUNT},
};

START_TEST(a_faulty_board_begins_as_one_but_a_document_does_not)
{
    const char *text = beginnings[_i].text;
    for (int i = 0; i < COUNT_OF(GRIDS); i++)
        ck_assert(begins_as(GRIDS[i], text, strlen(text)) == (GRIDS[i] == beginnings[_i].format));
}
END_TEST

// Or a board would be passed over among other files. A line of numbers below it may be an answer.
START_TEST(whatever_reads_also_begins)
{
    static const char *const notes[] = {"",      "",      "; 7\n",   "; 3 4\n", "Title: X\n",
                                        "Bob\n", "# 5\n", "7 7 7\n", "....\n",  "; Bob\n"};
    GmRandom random = {1};
    int read = 0;
    for (int round = 0; round < 3000; round++) {
        const Format format = GRIDS[round % COUNT_OF(GRIDS)];
        const char *around[4];
        for (int i = 0; i < COUNT_OF(around); i++)
            around[i] = notes[gm_random_below(&random, COUNT_OF(notes))];
        GmBuffer text = {0};
        GmBuffer clean = {0};
        GmError error;
        gm_buffer_printf(&text, "%s%s%s%s%s", around[0], around[1], format_samples[format],
                         around[2], around[3]);
        if (reformat(format, text.data, text.size, &clean, &error) == GM_OK) {
            read++;
            ck_assert_str_eq(clean.data, format_samples[format]);
            ck_assert_msg(begins_as(format, text.data, text.size) || strstr(text.data, "7 7 7"),
                          "%s", text.data);
        }
        gm_buffer_free(&text);
        gm_buffer_free(&clean);
    }
    ck_assert_int_gt(read, 1500);
}
END_TEST

START_TEST(every_format_reads_in_this_form)
{
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        GmBuffer text = save_as(&forms[_i], format_samples[format]);
        expect_read(format, text.data, text.size, format_samples[format]);
        gm_buffer_free(&text);
    }
}
END_TEST

static GmBuffer random_board(unsigned rows, unsigned columns)
{
    GmRandom random = {rows};
    GmBuffer text = {0};
    gm_buffer_printf(&text, "%u %u 0 0\n", rows, columns);
    for (unsigned i = 1; i <= rows * (columns + 1); i++)
        gm_buffer_puts(&text, i % (columns + 1) == 0        ? "\n"
                              : gm_random_below(&random, 2) ? "X"
                                                            : ".");
    return text;
}

// Short lines put the end of a piece at every place in a line, and long ones span several pieces.
START_TEST(a_large_file_reads_in_this_form)
{
    GmBuffer boards[] = {random_board(30000, 3), random_board(3, 70000)};
    for (int i = 0; i < COUNT_OF(boards); i++) {
        GmBuffer text = save_as(&forms[_i], boards[i].data);
        expect_read(AZUL_BOARD, text.data, text.size, boards[i].data);
        gm_buffer_free(&text);
        gm_buffer_free(&boards[i]);
    }
}
END_TEST

START_TEST(a_surrogate_pair_may_straddle_two_pieces)
{
    GmBuffer title = {0};
    gm_buffer_puts(&title, "#");
    for (int i = 0; i < GM_SOURCE_PIECE; i++)
        gm_buffer_puts(&title, "\xf0\x9f\x99\x82");
    gm_buffer_puts(&title, "\n");
    GmBuffer text = save_as(&(Form){.before = title.data, .encoding = "UTF-16LE"}, SAMPLE_BOARD);
    expect_read(AZUL_BOARD, text.data, text.size, SAMPLE_BOARD);
    gm_buffer_free(&text);
    gm_buffer_free(&title);
}
END_TEST

START_TEST(lines_count_alike_with_every_line_end)
{
    GmBuffer board = random_board(30000, 3);
    board.data[board.size - 3] = '?';
    for (int i = 0; i < 3; i++) {
        GmBuffer text = save_as(&forms[i], board.data);
        expect_refusal(AZUL_BOARD, text.data, text.size, "in:30001:2: unknown character '?'");
        gm_buffer_free(&text);
    }
    gm_buffer_free(&board);
}
END_TEST

START_TEST(no_format_takes_another_puzzles_file)
{
    for (Format reader = 0; reader < FORMAT_COUNT; reader++)
        for (Format file = 0; file < FORMAT_COUNT; file++)
            if (reader != file && (reader != CHECKERS_PATH || file != AZUL_ORDER))
                expect_refusal(reader, format_samples[file], strlen(format_samples[file]), "in:");
}
END_TEST

START_TEST(gzip_must_be_whole)
{
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        GmBuffer text = save_as(&(Form){.gzip_members = 1}, format_samples[format]);
        for (size_t size = 2; size < text.size; size++)
            expect_refusal(format, text.data, size, "the gzip data is truncated");
        text.data[text.size - 5] ^= 1; // in the checksum
        expect_refusal(format, text.data, text.size, "the gzip data is damaged");
        text.data[text.size - 5] ^= 1;
        gm_buffer_append(&text, "\0\0\0", 3);
        expect_read(format, text.data, text.size, format_samples[format]);
        gm_buffer_puts(&text, "more");
        expect_refusal(format, text.data, text.size, "the gzip data is damaged");
        gm_buffer_free(&text);
    }
}
END_TEST

START_TEST(binary_files_are_refused_by_name)
{
    expect_refusal(AZUL_BOARD, "PK\3\4....", 8, "in:1:1: this is a zip archive");
    expect_refusal(CHECKERS_BOARD, "\xff\xfe\x31\0\n\0X", 7, "in:2:1: the text ends in the middle");
    expect_refusal(CHECKERS_BOARD, "1\0\n\0\0\xdc\n\0", 8,
                   "in:2:1: the text is not valid UTF-16LE");
    expect_refusal(AZUL_BOARD, "1 2\nX\0\n", 7, "in:2:2: unknown character byte 0x00");
    GmBuffer text = save_as(&(Form){.gzip_members = 1}, SAMPLE_BOARD);
    pack(&text, 1);
    expect_refusal(AZUL_BOARD, text.data, text.size, "gzip inside gzip");
    gm_buffer_free(&text);
}
END_TEST

typedef struct {
    GmBuffer head;
    GmBuffer filler; // repeats for ever
    size_t position;
} Endless;

static ssize_t read_endless(void *cookie, char *bytes, size_t size)
{
    Endless *endless = cookie;
    const GmBuffer *head = &endless->head;
    for (size_t i = 0; i < size; i++, endless->position++)
        bytes[i] =
            *(endless->position < head->size
                  ? &head->data[endless->position]
                  : &endless->filler.data[(endless->position - head->size) % endless->filler.size]);
    return (ssize_t)size;
}

static const struct {
    Format format;
    const char *head;
    const char *filler;
    const char *message;
} endless_inputs[] = {
    {AZUL_BOARD, "", "title\n", "runs past"},
    {AZUL_BOARD, "", "7", "runs past"},
    {AZUL_BOARD, "8000 8000\n", "\n", "blank lines run past"},
    {AZUL_BOARD, "8000 8000\n", "X", "in:2:1: the line is longer"},
    {AZUL_BOARD, "1 1\n", "X\n", "in:3:1: too many rows"},
    {AZUL_BOARD, "1 1\nX\n", "# comment\n", "runs past"},
    {AZUL_ORDER, "1 1\n", "# comment\n", "runs past"},
    {SOKOBAN_GRID, "5 6\n", " ", "runs past"},
    {CHECKERS_PATH, "impossible\n", "\r", "past"},
    {CHECKERS_BOARD, "4\n", "", "runs past"}, // empty gzip members
};

START_TEST(endless_gzip_is_refused)
{
    Endless endless = {0};
    GmBuffer text = {0};
    for (int i = 0; i < 1000; i++)
        gm_buffer_puts(&text, endless_inputs[_i].filler);
    append_gzip(&endless.head, endless_inputs[_i].head, strlen(endless_inputs[_i].head));
    append_gzip(&endless.filler, text.data, text.size);

    FILE *stream = fopencookie(&endless, "r", (cookie_io_functions_t){.read = read_endless});
    GmError error;
    ck_assert_int_eq(reformat_stream(endless_inputs[_i].format, stream, &text, &error),
                     GM_BAD_INPUT);
    ck_assert_msg(strstr(error.message, endless_inputs[_i].message), "%s", error.message);
    fclose(stream);
    gm_buffer_free(&text);
    gm_buffer_free(&endless.head);
    gm_buffer_free(&endless.filler);
}
END_TEST

START_TEST(a_failed_read_is_not_bad_input)
{
    GmAzulBoard board;
    GmError error;
    FILE *folder = fopen(SOURCE_DIR, "r");
    ck_assert_int_eq(gm_azul_board_read(folder, "a\nb", &board, &error), GM_IO_FAILURE);
    ck_assert_str_eq(error.message, "a?b: cannot read: Is a directory");
    fclose(folder);
}
END_TEST

START_TEST(a_long_name_leaves_room_for_the_cause)
{
    char name[3 * GM_ERROR_SIZE] = {0};
    memset(name, 'n', sizeof name - 1);
    GmAzulBoard board;
    GmError error;
    FILE *stream = open_bytes("", 0);
    ck_assert_int_eq(gm_azul_board_read(stream, name, &board, &error), GM_BAD_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "nnn:1:1: the file is empty"));
    fclose(stream);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_format_reads_in_this_form, 0, COUNT_OF(forms));
    tcase_add_loop_test(tests, a_file_begins_as_its_own_format_only_in_this_form, 0,
                        COUNT_OF(forms));
    tcase_add_loop_test(tests, a_faulty_board_begins_as_one_but_a_document_does_not, 0,
                        COUNT_OF(beginnings));
    tcase_add_test(tests, whatever_reads_also_begins);
    tcase_add_loop_test(tests, a_large_file_reads_in_this_form, 0, COUNT_OF(forms));
    tcase_add_test(tests, a_surrogate_pair_may_straddle_two_pieces);
    tcase_add_test(tests, lines_count_alike_with_every_line_end);
    tcase_add_test(tests, no_format_takes_another_puzzles_file);
    tcase_add_test(tests, gzip_must_be_whole);
    tcase_add_test(tests, binary_files_are_refused_by_name);
    tcase_add_loop_test(tests, endless_gzip_is_refused, 0, COUNT_OF(endless_inputs));
    tcase_add_test(tests, a_failed_read_is_not_bad_input);
    tcase_add_test(tests, a_long_name_leaves_room_for_the_cause);
}
