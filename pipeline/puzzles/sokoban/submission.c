#include "puzzles/sokoban/sokoban.h"

#include <string.h>

static const struct {
    const char *name;
    bool executable;
    const char *text; // NULL for the program, which comes last
} PACKAGE_FILES[] = {
    {"agentics.solution.json", false,
     "{\"protocol\": \"zip_project\", \"protocol_version\": 1, "
     "\"commands\": {\"build\": \"build.sh\", \"run\": \"run.sh\"}}\n"},
    {"build.sh", true,
     "#!/bin/sh\nset -eu\ncd \"$(dirname \"$0\")\"\n${CXX:-g++} -O2 -o solution " PROGRAM_FILE
     "\n"},
    {"run.sh", true, "#!/bin/sh\nexec \"$(dirname \"$0\")/solution\"\n"},
    {PROGRAM_FILE, false, NULL},
};

enum {
    PACKAGE_FILE_COUNT = sizeof PACKAGE_FILES / sizeof *PACKAGE_FILES,
    PROGRAM_PLACE = PACKAGE_FILE_COUNT - 1,
};

typedef struct {
    GmBuffer grid;
    GmBuffer packaged[PACKAGE_FILE_COUNT];
} Texts;

static void format_program(const GmBuffer *grid, uint32_t moves, GmBuffer *program)
{
    gm_buffer_printf(program,
                     "// Prints a Bigger Sokoban grid whose shortest solution takes %u moves.\n"
                     "#include <cstdio>\n\nstatic const char grid[] =",
                     moves);
    for (const char *line = gm_buffer_text(grid), *end; (end = strchr(line, '\n')); line = end + 1)
        gm_buffer_printf(program, "\n    \"%.*s\\n\"", (int)(end - line), line);
    gm_buffer_puts(program, ";\n\nint main()\n{\n    return std::fputs(grid, stdout) < 0;\n}\n");
    program->failed |= grid->failed;
}

static Texts texts_of(const Counted *counted)
{
    Texts texts = {0};
    gm_sokoban_grid_format(&counted->grid, &texts.grid);
    for (size_t i = 0; i < PROGRAM_PLACE; i++)
        gm_buffer_puts(&texts.packaged[i], PACKAGE_FILES[i].text);
    format_program(&texts.grid, counted->moves, &texts.packaged[PROGRAM_PLACE]);
    return texts;
}

static void texts_free(Texts *texts)
{
    gm_buffer_free(&texts->grid);
    for (size_t i = 0; i < PACKAGE_FILE_COUNT; i++)
        gm_buffer_free(&texts->packaged[i]);
}

GmStatus submission_write(Answer *answer, const Counted *counted, GmError *error)
{
    Texts texts = texts_of(counted);
    ArchiveEntry entries[PACKAGE_FILE_COUNT] = {0};
    for (size_t i = 0; i < PACKAGE_FILE_COUNT; i++) {
        entries[i].name = PACKAGE_FILES[i].name;
        entries[i].executable = PACKAGE_FILES[i].executable;
        archive_compress(&entries[i], &texts.packaged[i]);
    }
    GmBuffer zip = {0};
    archive_pack(entries, PACKAGE_FILE_COUNT, &zip);
    for (size_t i = 0; i < PACKAGE_FILE_COUNT; i++)
        gm_buffer_free(&entries[i].packed);

    GmStatus status = answer_write(answer, &texts.grid, error);
    if (status == GM_OK)
        status =
            stage_write(answer->stage, PROGRAM_FILE, &texts.packaged[PROGRAM_PLACE], NULL, error);
    if (status == GM_OK)
        status = stage_write(answer->stage, PACKAGE_FILE, &zip, NULL, error);
    gm_buffer_free(&zip);
    texts_free(&texts);
    return status;
}

GmStatus submission_check(const Stage *stage, const Counted *counted, GmError *error)
{
    const Path grid = stage_path(stage, GRID_FILE);
    const Path program = stage_path(stage, PROGRAM_FILE);
    Texts texts = texts_of(counted);
    GmStatus status = GM_OK;
    if (!file_holds(grid.text, &texts.grid))
        status = gm_fail(error, GM_BAD_INPUT, "%s: not in the strict official format", grid.text);
    else if (!file_holds(program.text, &texts.packaged[PROGRAM_PLACE]))
        status = gm_fail(error, GM_BAD_INPUT, "%s: missing, or not the program for " GRID_FILE,
                         program.text);
    Archive *package = NULL;
    if (status == GM_OK)
        status = archive_open(stage_path(stage, PACKAGE_FILE).text, &package, error);
    for (size_t i = 0; status == GM_OK && i < PACKAGE_FILE_COUNT; i++)
        status = archive_check(package, PACKAGE_FILES[i].name, &texts.packaged[i], error);
    archive_close(package);
    texts_free(&texts);
    return status;
}
