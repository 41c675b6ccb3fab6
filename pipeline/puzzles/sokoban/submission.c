#include "puzzles/sokoban/submission.h"

#include "run/publish.h"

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
     "#!/bin/sh\nset -eu\ncd \"$(dirname \"$0\")\"\n${CXX:-g++} -O2 -o solution " SUBMISSION_PROGRAM
     "\n"},
    {"run.sh", true, "#!/bin/sh\nexec \"$(dirname \"$0\")/solution\"\n"},
    {SUBMISSION_PROGRAM, false, NULL},
};

enum {
    PACKAGE_FILE_COUNT = sizeof PACKAGE_FILES / sizeof *PACKAGE_FILES,
    PROGRAM_FILE = PACKAGE_FILE_COUNT - 1,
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

static Texts texts_of(const GmSokobanGrid *grid, uint32_t moves)
{
    Texts texts = {0};
    gm_sokoban_grid_format(grid, &texts.grid);
    for (size_t i = 0; i < PROGRAM_FILE; i++)
        gm_buffer_puts(&texts.packaged[i], PACKAGE_FILES[i].text);
    format_program(&texts.grid, moves, &texts.packaged[PROGRAM_FILE]);
    return texts;
}

static void texts_free(Texts *texts)
{
    gm_buffer_free(&texts->grid);
    for (size_t i = 0; i < PACKAGE_FILE_COUNT; i++)
        gm_buffer_free(&texts->packaged[i]);
}

GmStatus submission_read(const char *folder, GmSokobanGrid *grid, uint32_t *moves, GmError *error)
{
    const Path path = path_of("%s/" SUBMISSION_GRID, folder);
    FILE *stream;
    GmStatus status = file_open(path.text, &stream, error);
    if (status != GM_OK)
        return status;
    status = gm_sokoban_grid_read(stream, path.text, grid, error);
    fclose(stream);
    if (status == GM_OK)
        status = gm_sokoban_recount(grid, moves, error);
    if (status == GM_OK && *moves == GM_SOKOBAN_UNSOLVABLE)
        status = gm_fail(error, GM_BAD_INPUT, "%s: the grid has no solution", path.text);
    return status;
}

GmStatus submission_write(Stage *stage, const GmSokobanGrid *grid, uint32_t moves, GmError *error)
{
    Texts texts = texts_of(grid, moves);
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

    GmStatus status = publish_file(stage, SUBMISSION_GRID, &texts.grid, error);
    if (status == GM_OK)
        status = publish_file(stage, SUBMISSION_PROGRAM, &texts.packaged[PROGRAM_FILE], error);
    if (status == GM_OK)
        status = publish_file(stage, SUBMISSION_PACKAGE, &zip, error);
    gm_buffer_free(&zip);
    texts_free(&texts);
    return status;
}

GmStatus submission_check(const char *folder, const GmSokobanGrid *grid, uint32_t moves,
                          GmError *error)
{
    Texts texts = texts_of(grid, moves);
    GmStatus status = GM_OK;
    if (!file_holds(path_of("%s/" SUBMISSION_GRID, folder).text, &texts.grid))
        status = gm_fail(error, GM_BAD_INPUT,
                         "%s/" SUBMISSION_GRID ": not in the strict official format", folder);
    else if (!file_holds(path_of("%s/" SUBMISSION_PROGRAM, folder).text,
                         &texts.packaged[PROGRAM_FILE]))
        status = gm_fail(
            error, GM_BAD_INPUT,
            "%s/" SUBMISSION_PROGRAM ": missing, or not the program for " SUBMISSION_GRID, folder);
    Archive *package = NULL;
    if (status == GM_OK)
        status = archive_open(path_of("%s/" SUBMISSION_PACKAGE, folder).text, &package, error);
    for (size_t i = 0; status == GM_OK && i < PACKAGE_FILE_COUNT; i++)
        status = archive_check(package, PACKAGE_FILES[i].name, &texts.packaged[i], error);
    archive_close(package);
    texts_free(&texts);
    return status;
}
