#include "run/input_rule.h"

#include "os/console.h"
#include "os/memory.h"

#include <ctype.h>
#include <errno.h>
#include <pthread.h>
#include <regex.h>
#include <string.h>

enum { MOST_NOTES = 100 }; // more would bury the run's own lines

// ---- What a name says ----

typedef enum { INPUT_NAME, ANSWER_OR_BACKUP_NAME, ANSWER_LIKE_PATH, PATTERN_COUNT } Pattern;

#define TAIL "(\\.[0-9]+[a-z]*)?(\\.gz)?$" // as in task.in.1a
#define BACKUP_WORD "(\\.|\\.in[-_])(bak|backup|orig|old|save|sw[op]|tmp)"
#define ANSWER_WORD "(o|ok|out|output|ans|answer|sol|solution|expect|expected)s?"

static const char *const PATTERNS[PATTERN_COUNT] = {
    // Only these two outrank the content.
    [INPUT_NAME] = "\\.in" TAIL,
    [ANSWER_OR_BACKUP_NAME] = "\\.(out|ans)" TAIL "|" BACKUP_WORD "[-_0-9]*" TAIL "|~$|^#.*#$",
    // This one merely spares a note: O.1, 1.ok, 1.a, output1.txt, out/1.txt.
    [ANSWER_LIKE_PATH] = "(^|[/._-])" ANSWER_WORD "([._-]?[0-9][^./]*|/[^./]+)?(\\.txt)?(\\.gz)?$"
                         "|\\.a" TAIL,
};

static regex_t compiled[PATTERN_COUNT];

static void compile_patterns(void)
{
    for (size_t i = 0; i < PATTERN_COUNT; i++)
        if (regcomp(&compiled[i], PATTERNS[i], REG_EXTENDED | REG_ICASE | REG_NOSUB) != 0)
            memory_exhausted();
}

static bool fits(Pattern pattern, const char *text)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compile_patterns);
    // Glibc reports a lack of memory as no match.
    errno = 0;
    const bool is_match = regexec(&compiled[pattern], text, 0, NULL, 0) == 0;
    if (!is_match && errno == ENOMEM)
        memory_exhausted();
    return is_match;
}

static bool is_readme(const char *name)
{
    return strncasecmp(name, "README", strlen("README")) == 0;
}

static bool is_among(const char *name, const char *const *names)
{
    while (names && *names && strcmp(*names, name) != 0)
        names++;
    return names && *names;
}

static bool has_suffix(const char *name, const char *suffix)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, suffix) == 0;
}

bool input_rule_goes_by_name(const char *path)
{
    const char *name = path_name(path);
    // The usual case comes first, since it needs no pattern.
    return has_suffix(name, ".in") ||
           (fits(INPUT_NAME, name) && !fits(ANSWER_OR_BACKUP_NAME, name));
}

// ---- Gridmill's own outputs ----

// The marks that the filters give to folders.
enum {
    PLAIN_FOLDER,
    OUTPUT_FOLDER,     // of any run
    ANSWER_FOLDER,     // directly in one
    OUR_ANSWER_FOLDER, // that of this stage in this run, where the stage knows what it wrote
};

static bool is_output_folder(const Tree *tree, const char *folder)
{
    return tree_has(tree, folder, "state/status.json") ||
           (tree_has(tree, folder, "summary.json") && tree_has(tree, folder, "report.html"));
}

static int kind_of_folder(const Tree *tree, const char *folder, int kind_above)
{
    if (kind_above == TREE_ABOVE_ROOT && is_output_folder(tree, path_of("%s/..", folder).text))
        kind_above = OUTPUT_FOLDER;
    return is_output_folder(tree, folder) ? OUTPUT_FOLDER
           : kind_above == OUTPUT_FOLDER  ? ANSWER_FOLDER
                                          : PLAIN_FOLDER;
}

// An output folder may hold inputs too, so its own files go by name.
static bool is_own_output(const char *name, int folder)
{
    static const char *const AT_TOP[] = {"state",        "pictures",    "retired",
                                         "summary.json", "report.html", NULL};
    static const char *const WITH_ANSWERS[] = {"submission.zip", "certificates", NULL};
    return folder != PLAIN_FOLDER &&
           is_among(name, folder == OUTPUT_FOLDER ? AT_TOP : WITH_ANSWERS);
}

// ---- Which files are inputs ----

static int mark_for_inputs(const Tree *tree, const char *folder, int kind_above)
{
    const InputQuery *query = tree->filter.context;
    if (!tree->archive && file_is_same(folder, query->outputs))
        return OUTPUT_FOLDER;
    if (!tree->archive && file_is_same(folder, path_of("%s/%s", query->outputs, query->stage).text))
        return OUR_ANSWER_FOLDER;
    return kind_of_folder(tree, folder, kind_above);
}

static bool may_hold_input(const Tree *tree, const char *name, bool is_folder, int folder)
{
    const InputQuery *query = tree->filter.context;
    if (is_own_output(name, folder) ||
        (folder == ANSWER_FOLDER && is_among(name, query->own_files)))
        return false;
    return is_folder || !has_suffix(name, ".out");
}

TreeFilter input_rule_filter(const InputQuery *query)
{
    return (TreeFilter){mark_for_inputs, may_hold_input, query};
}

typedef enum { IN_NO_STAGE, IN_OUR_STAGE, IN_OTHER_STAGE } Whereabouts;

// The innermost folder of a path that is named after a stage decides. `*depth` is the number of
// folders above that one, or else above the file.
static Whereabouts whereabouts(const InputQuery *query, const char *path, size_t *depth)
{
    Whereabouts where = IN_NO_STAGE;
    size_t folders = 0;
    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1, folders++) {
        Path folder = path_of("%.*s", (int)(slash - path), path);
        for (char *letter = folder.text; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        if (query->names_stage(folder.text)) {
            where = strcmp(folder.text, query->stage) == 0 ? IN_OUR_STAGE : IN_OTHER_STAGE;
            *depth = folders;
        }
    }
    if (where == IN_NO_STAGE)
        *depth = folders;
    return where;
}

// A file that cannot be read may well be an input, so it counts as one, and then fails.
static bool begins_like_input(const InputQuery *query, const Tree *tree, const TreeEntry *entry)
{
    FILE *stream;
    GmError ignored;
    if ((tree->archive ? archive_peek(tree->archive, entry->member, &stream, &ignored)
                       : file_open(entry->path, &stream, &ignored)) != GM_OK)
        return true;
    const bool begins = query->begins_like_input(stream) || ferror(stream);
    fclose(stream);
    return begins;
}

static bool is_misplaced(const InputQuery *query, const Tree *tree, const TreeEntry *entry)
{
    return entry->kind == ENTRY_FILE && begins_like_input(query, tree, entry);
}

static const char IN_SILENCE[] = "";
static const char OUTSIDE[] = "it lies outside the folder named after the stage";

// NULL for an input. Else why the entry is passed over, or IN_SILENCE.
static const char *objection(const InputQuery *query, const Tree *tree, const TreeEntry *entry)
{
    const char *path = tree_below_root(tree, entry->path);
    const char *name = path_name(path);
    if (whereabouts(query, path, &(size_t){0}) == IN_OTHER_STAGE)
        return is_misplaced(query, tree, entry) ? "it lies in another stage's folder" : IN_SILENCE;
    if (entry->kind == ENTRY_LOOP)
        return "it leads back to a folder that is read already, or to one above";
    if (entry->kind == ENTRY_SPECIAL)
        return "not a regular file";
    if (input_rule_goes_by_name(name))
        return NULL;
    if (fits(ANSWER_OR_BACKUP_NAME, name))
        return IN_SILENCE;
    if (query->was_input && query->was_input(query->context, entry->path))
        return NULL;
    if (entry->kind == ENTRY_BROKEN_LINK)
        return "it is a link that leads to no file";
    if (!tree->archive && query->is_output && query->is_output(query->context, entry->path))
        return IN_SILENCE;
    if (is_readme(name))
        return "it is a README";
    if (begins_like_input(query, tree, entry))
        return NULL;
    if (has_suffix(name, ".zip"))
        return "a zip is read only if it is given as --inputs";
    return fits(ANSWER_LIKE_PATH, path) ? IN_SILENCE
                                        : "it does not start as this puzzle's inputs do";
}

// Where the stage has a folder with inputs, as in a zip of all of --inputs, the inputs beside that
// folder are not its own. But a folder deep down does not outrank the inputs above it.
static void prefer_stage_folder(const InputQuery *query, const Tree *tree, const char **objections)
{
    size_t least[] = {[IN_NO_STAGE] = SIZE_MAX, [IN_OUR_STAGE] = SIZE_MAX};
    size_t depth;
    for (size_t i = 0; i < tree->count; i++) {
        if (objections[i])
            continue;
        const Whereabouts where =
            whereabouts(query, tree_below_root(tree, tree->entries[i].path), &depth);
        least[where] = depth < least[where] ? depth : least[where];
    }
    for (size_t i = 0; least[IN_OUR_STAGE] <= least[IN_NO_STAGE] && i < tree->count; i++)
        if (!objections[i] &&
            whereabouts(query, tree_below_root(tree, tree->entries[i].path), &depth) == IN_NO_STAGE)
            objections[i] = OUTSIDE;
}

const char **input_rule_apply(const Tree *tree, bool is_stage_folder)
{
    const InputQuery *query = tree->filter.context;
    const char **objections = allocate(tree->count, sizeof *objections);
    for (size_t i = 0; i < tree->count; i++)
        objections[i] = objection(query, tree, &tree->entries[i]);
    if (!is_stage_folder)
        prefer_stage_folder(query, tree, objections);
    return objections;
}

static void note(const char *path, const char *objection, size_t *count)
{
    if ((*count)++ < MOST_NOTES)
        console_note("ignoring %s: %s", path, objection);
}

static void note_the_surplus(const char *place, size_t count)
{
    if (count > MOST_NOTES)
        console_note("ignoring %zu more files in %s", count - MOST_NOTES, place);
}

void input_rule_name_the_rest(const Tree *tree, const char *const *objections)
{
    size_t count = 0;
    for (size_t i = 0; i < tree->count; i++)
        if (objections[i] && objections[i] != IN_SILENCE)
            note(tree->entries[i].path, objections[i], &count);
    note_the_surplus(tree->root, count);
}

// ---- Beside the stages' folders ----

// Moves `*next` past the next stray of the listing. False if there is none.
static bool next_stray(const InputQuery *query, const Listing *listing, size_t *next, Path *stray)
{
    const Tree tree = {.root = query->inputs, .filter = input_rule_filter(query)};
    const int kind = mark_for_inputs(&tree, tree.root, TREE_ABOVE_ROOT);
    while (*next < listing->count) {
        const char *name = listing_name(listing, (*next)++);
        *stray = path_of("%s/%s", tree.root, name);
        const bool is_folder = file_is_folder(stray->text);
        if (!tree_admits(&tree, name, is_folder, kind))
            continue;
        if (is_folder ? !query->names_stage(name) &&
                            mark_for_inputs(&tree, stray->text, kind) != OUTPUT_FOLDER
                      : !objection(query, &tree, &(TreeEntry){.path = stray->text}))
            return true;
    }
    return false;
}

void input_rule_name_strays(const InputQuery *query)
{
    Listing listing;
    folder_list(query->inputs, &listing, &(GmError){""});
    size_t count = 0;
    Path stray;
    for (size_t next = 0; next_stray(query, &listing, &next, &stray);)
        note(stray.text, OUTSIDE, &count);
    note_the_surplus(query->inputs, count);
    listing_free(&listing);
}

bool input_rule_find_stray(const InputQuery *query, Path *stray)
{
    Listing listing;
    folder_list(query->inputs, &listing, &(GmError){""});
    bool is_found = false;
    for (size_t next = 0; !is_found && next_stray(query, &listing, &next, stray);)
        is_found = !file_is_folder(stray->text);
    listing_free(&listing);
    return is_found;
}

// ---- Answers to start from ----

// A folder that a user has put among the outputs has no upload in it.
static int mark_for_answers(const Tree *tree, const char *folder, int kind_above)
{
    const bool is_users =
        kind_above == TREE_ABOVE_ROOT && !tree_has(tree, folder, "submission.zip");
    return kind_of_folder(tree, folder, is_users ? PLAIN_FOLDER : kind_above);
}

static bool may_hold_answer(const Tree *tree, const char *name, bool is_folder, int folder)
{
    if (folder == OUTPUT_FOLDER)
        return is_folder && !is_own_output(name, folder);
    if (folder == ANSWER_FOLDER)
        return !is_folder && (has_suffix(name, ".out") || is_among(name, tree->filter.context));
    return is_folder || !is_readme(name);
}

TreeFilter input_rule_answer_filter(const char *const *answer_files)
{
    return (TreeFilter){mark_for_answers, may_hold_answer, answer_files};
}
