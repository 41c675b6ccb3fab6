#include "run/inputs.h"

#include "os/console.h"
#include "os/memory.h"
#include "os/tree.h"

#include <ctype.h>
#include <errno.h>
#include <pthread.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_NOTES = 100, MOST_EXAMPLES = 3, EXAMPLE_BYTES = 48 };

static const char DIGITS[] = "0123456789";

// ---- What a name says ----

typedef enum { INPUT_NAME, ANSWER_OR_BACKUP_NAME, ANSWER_LIKE_PATH, PATTERN_COUNT } Pattern;

#define TAIL "(\\.[0-9]+[a-z]*)?(\\.gz)?$" // as in azul.in.1a
#define ANSWER_WORD "(o|ok|out|output|ans|answer|sol|solution|expect|expected)s?"

static const char *const PATTERNS[PATTERN_COUNT] = {
    // Only these two outrank the content.
    [INPUT_NAME] = "\\.in" TAIL,
    [ANSWER_OR_BACKUP_NAME] = "\\.(a|out|ans|bak|backup|orig|old|save)" TAIL "|~$|^#.*#$",
    // This one merely spares a note: O.1, 1.ok, output1.txt, out/1.txt.
    [ANSWER_LIKE_PATH] = "(^|[/._-])" ANSWER_WORD "([._-]?[0-9][^./]*|/[^./]+)?(\\.txt)?(\\.gz)?$",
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

// The length of the first `length` bytes of a path without this suffix, if it has it.
static size_t strip(const char *path, size_t length, const char *suffix)
{
    const size_t size = strlen(suffix);
    const bool has_it = length > size && path[length - size - 1] != '/' &&
                        strncasecmp(path + length - size, suffix, size) == 0;
    return has_it ? length - size : length;
}

// The same without .gz, and without .in or .txt.
static size_t stem_end(const char *path, size_t length)
{
    const size_t unpacked = strip(path, length, ".gz");
    const size_t stem = strip(path, unpacked, ".in");
    return stem < unpacked ? stem : strip(path, unpacked, ".txt");
}

static bool has_suffix(const char *name, const char *suffix)
{
    return strip(name, strlen(name), suffix) < strlen(name);
}

// ---- Gridmill's own outputs ----

typedef enum {
    PLAIN_FOLDER,
    OUTPUT_FOLDER,     // of any run
    ANSWER_FOLDER,     // directly in one
    OUR_ANSWER_FOLDER, // that of this stage in this run, where the stage knows what it wrote
} FolderKind;

static bool is_output_folder(const Tree *tree, const char *folder)
{
    return tree_has(tree, folder, "state/status.json") ||
           (tree_has(tree, folder, "summary.json") && tree_has(tree, folder, "report.html"));
}

static int kind_of_folder(const Tree *tree, const char *folder, int kind_above)
{
    return is_output_folder(tree, folder) ? OUTPUT_FOLDER
           : kind_above == OUTPUT_FOLDER  ? ANSWER_FOLDER
                                          : PLAIN_FOLDER;
}

// An output folder may hold inputs too, so its own files go by name.
static bool is_own_output(const char *name, FolderKind folder)
{
    static const char *const AT_TOP[] = {"state",        "pictures",    "retired",
                                         "summary.json", "report.html", NULL};
    static const char *const WITH_ANSWERS[] = {"submission.zip", "certificates", NULL};
    return folder != PLAIN_FOLDER &&
           is_among(name, folder == OUTPUT_FOLDER ? AT_TOP : WITH_ANSWERS);
}

// Lists found->place, which is a folder, or an archive that `found` then holds open.
static GmStatus list_place(InputFiles *found, bool is_zip, TreeFilter filter, Tree *tree,
                           GmError *error)
{
    const char *place = found->place.text;
    *tree = (Tree){.root = place, .filter = filter};
    if (!is_zip && is_output_folder(tree, path_of("%s/..", place).text))
        tree->mark_above = OUTPUT_FOLDER;
    GmStatus status = is_zip ? archive_open(place, &found->archive, error) : GM_OK;
    tree->archive = found->archive;
    if (status == GM_OK)
        status = tree_list(tree, error);
    found->files = allocate(tree->count, sizeof *found->files);
    return status;
}

static void take(InputFiles *found, const TreeEntry *entry)
{
    const char *name = path_name(entry->path);
    found->files[found->count++] = (InputFile){
        .path = copy_text(entry->path),
        .name = allocated(strndup(name, stem_end(name, strlen(name)))),
        .size = entry->size,
        .archive = found->archive,
        .member = entry->member,
    };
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
    return is_folder || (!has_suffix(name, ".out") && !is_readme(name));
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

static const char IN_SILENCE[] = "";

// NULL for an input. Else why the entry is passed over, or IN_SILENCE.
static const char *objection(const InputQuery *query, const Tree *tree, const TreeEntry *entry)
{
    const char *path = tree_below_root(tree, entry->path);
    const char *name = path_name(path);
    if (whereabouts(query, path, &(size_t){0}) == IN_OTHER_STAGE)
        return IN_SILENCE;
    if (entry->kind == ENTRY_LOOP)
        return "it leads back to a folder that is read already, or to one above";
    if (entry->kind == ENTRY_SPECIAL)
        return "not a regular file";
    if (has_suffix(name, ".in")) // the usual case, without a pattern
        return NULL;
    if (fits(ANSWER_OR_BACKUP_NAME, name))
        return IN_SILENCE;
    if (fits(INPUT_NAME, name))
        return NULL;
    if (entry->kind == ENTRY_BROKEN_LINK)
        return "it is a link that leads to no file";
    if (!tree->archive && query->is_output && query->is_output(query->context, entry->path))
        return IN_SILENCE;
    if (begins_like_input(query, tree, entry))
        return NULL;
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
            objections[i] = "it lies outside the folder named after the stage";
}

static void name_the_rest(const Tree *tree, const char *const *objections)
{
    size_t noted = 0;
    for (size_t i = 0; i < tree->count; i++)
        if (objections[i] && objections[i] != IN_SILENCE && noted++ < MOST_NOTES)
            console_note("ignoring %s: %s", tree->entries[i].path, objections[i]);
    if (noted > MOST_NOTES)
        console_note("ignoring %zu more files in %s", noted - MOST_NOTES, tree->root);
}

static void describe(const Tree *tree, InputFiles *found)
{
    GmBuffer seen = {0};
    if (tree->count > 0)
        gm_buffer_printf(&seen, "it holds %zu other file%s", tree->count,
                         tree->count > 1 ? "s" : "");
    else
        gm_buffer_puts(&seen,
                       file_exists(tree->root) ? "it holds nothing to read" : "it does not exist");
    for (size_t i = 0; i < tree->count && i <= MOST_EXAMPLES; i++)
        gm_buffer_printf(&seen, "%s %.*s", i == 0 ? ":" : ",", EXAMPLE_BYTES,
                         i < MOST_EXAMPLES ? tree_below_root(tree, tree->entries[i].path) : "...");
    snprintf(found->seen, sizeof found->seen, "%s", small_text(&seen));
    gm_buffer_free(&seen);
}

// ---- Their names ----

// An input's name is a stretch of its path, with '_' for '/'. The stretch starts as the file's name
// without its suffix, and changes while another input has the same name:
//
//     data/sample/1.in     1     -> sample_1    takes in a folder, short of those that all share
//     data/TEST01/AZUL.IN  AZUL  -> TEST01      moves to the numbered folder that holds it alone
//     data/a.txt           a     -> a.txt       takes in the suffix, when no folder is left
typedef struct {
    InputFile file;
    size_t start;
    size_t end;
    size_t changes;
    bool has_own_folder;
} Naming;

// Where the part of a path starts that ends at `end`.
static size_t part_start(const char *path, size_t end)
{
    const char *slash = memrchr(path, '/', end);
    return slash ? (size_t)(slash - path) + 1 : 0;
}

static void set_name(Naming *naming, size_t start, size_t end)
{
    naming->start = start;
    naming->end = end;
    free(naming->file.name);
    naming->file.name = allocated(strndup(naming->file.path + start, end - start));
    for (char *slash = naming->file.name; (slash = strchr(slash, '/'));)
        *slash = '_';
}

static void name_after_part(Naming *naming, size_t end)
{
    const char *path = naming->file.path;
    set_name(naming, part_start(path, end), stem_end(path, end));
}

// Whether only the folder's name has a number, and that folder lies past `top` in the path.
static bool is_numbered_by_folder(const Naming *naming, size_t top)
{
    if (naming->start <= top || strpbrk(naming->file.name, DIGITS))
        return false;
    const size_t folder = part_start(naming->file.path, naming->start - 1);
    return folder + strcspn(naming->file.path + folder, DIGITS) < naming->start;
}

static bool take_in_folder(Naming *naming, size_t top)
{
    if (naming->start <= top)
        return false;
    if (naming->changes == 0 && naming->has_own_folder && is_numbered_by_folder(naming, top))
        name_after_part(naming, naming->start - 1);
    else
        set_name(naming, part_start(naming->file.path, naming->start - 1), naming->end);
    naming->changes++;
    return true;
}

static bool take_in_suffix(Naming *naming)
{
    if (!naming->file.path[naming->end])
        return false;
    set_name(naming, naming->start, strlen(naming->file.path));
    naming->changes++;
    return true;
}

// Changes some of the inputs that share a name, if it can. One that had the name first keeps it.
static bool tell_apart(Naming *first, const Naming *end, size_t top)
{
    first += first[0].changes < first[1].changes;
    bool has_taken_folder = false;
    for (Naming *naming = first; naming < end; naming++)
        has_taken_folder |= take_in_folder(naming, top);
    bool has_taken_suffix = false;
    for (Naming *naming = first; naming < end && !has_taken_folder; naming++)
        has_taken_suffix |= take_in_suffix(naming);
    return has_taken_folder || has_taken_suffix;
}

static int compare_namings(const void *a, const void *b)
{
    const Naming *left = a;
    const Naming *right = b;
    const int by_name = strverscmp(left->file.name, right->file.name);
    return by_name ? by_name : (left->changes > right->changes) - (left->changes < right->changes);
}

static void make_unique(Naming *namings, size_t count, size_t top)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        qsort(namings, count, sizeof *namings, compare_namings);
        for (Naming *first = namings, *end = first; first < namings + count; first = end) {
            while (end < namings + count && strcmp(end->file.name, first->file.name) == 0)
                end++;
            has_changed |= end - first > 1 && tell_apart(first, end, top);
        }
    }
}

// The length of the folders that two paths share.
static size_t shared_folders(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return part_start(a, length);
}

// Takes the inputs in the order of their paths, and leaves them in that of their names.
static void name_inputs(InputFiles *found)
{
    const size_t count = found->count;
    InputFile *files = found->files;
    Naming *namings = allocate(count, sizeof *namings);
    for (size_t i = 0; i < count; i++) {
        Naming *naming = &namings[i];
        const char *path = files[i].path;
        naming->file = files[i];
        name_after_part(naming, strlen(path));
        naming->has_own_folder =
            (i == 0 || shared_folders(path, files[i - 1].path) < naming->start) &&
            (i + 1 == count || shared_folders(path, files[i + 1].path) < naming->start);
        // "input" is no name, so 01/input.txt is 01 even without a namesake.
        if (is_numbered_by_folder(naming, strlen(found->place.text) + 1) &&
            (strcasecmp(naming->file.name, "in") == 0 ||
             strcasecmp(naming->file.name, "input") == 0))
            name_after_part(naming, naming->start - 1);
    }
    make_unique(namings, count, shared_folders(files[0].path, files[count - 1].path));

    found->count = 0;
    for (const Naming *naming = namings; naming < namings + count; naming++) {
        InputFile *last = found->count > 0 ? &files[found->count - 1] : NULL;
        if (!last || strcmp(last->name, naming->file.name) != 0) {
            files[found->count++] = naming->file;
            continue;
        }
        free(last->rival);
        last->rival = naming->file.path;
        free(naming->file.name);
    }
    free(namings);
}

// ---- Finding them ----

typedef enum { STAGE_FOLDER, WHOLE_FOLDER, ZIP } PlaceKind;

static GmStatus search_place(const InputQuery *query, PlaceKind kind, InputFiles *found,
                             GmError *error)
{
    *found =
        (InputFiles){.place = kind == STAGE_FOLDER ? path_of("%s/%s", query->inputs, query->stage)
                                                   : path_of("%s", query->inputs)};
    Tree tree;
    const TreeFilter filter = {mark_for_inputs, may_hold_input, query};
    const GmStatus status = list_place(found, kind == ZIP, filter, &tree, error);
    if (status != GM_OK) {
        tree_free(&tree);
        input_files_free(found);
        return status;
    }
    const char **objections = allocate(tree.count, sizeof *objections);
    for (size_t i = 0; i < tree.count; i++)
        objections[i] = objection(query, &tree, &tree.entries[i]);
    if (kind != STAGE_FOLDER)
        prefer_stage_folder(query, &tree, objections);
    for (size_t i = 0; i < tree.count; i++)
        if (!objections[i])
            take(found, &tree.entries[i]);

    // If the whole folder is searched next, that names them.
    if (found->count > 0 || kind != STAGE_FOLDER || !query->alone)
        name_the_rest(&tree, objections);
    if (found->count > 0)
        name_inputs(found);
    else
        describe(&tree, found);
    for (size_t i = 0; kind != ZIP && i < tree.count; i++)
        if (!objections[i])
            file_protect(tree.entries[i].path);
    free(objections);
    tree_free(&tree);
    return GM_OK;
}

static GmStatus search_archive(const InputQuery *query, InputFiles *found, GmError *error)
{
    *found = (InputFiles){0};
    FILE *stream;
    const GmStatus status = file_open(query->inputs, &stream, error);
    if (status != GM_OK)
        return status;
    fclose(stream);
    if (!archive_is_at(query->inputs))
        return gm_fail(error, GM_BAD_INPUT, "%s: neither a folder nor a zip archive",
                       query->inputs);
    if (!query->alone)
        return gm_fail(error, GM_BAD_INPUT,
                       "%s: a zip holds the inputs of one stage; name that stage after the command",
                       query->inputs);
    file_protect(query->inputs);
    return search_place(query, ZIP, found, error);
}

// Several stages cannot share one heap of inputs. Says so, if that seems to be what was meant.
static void point_to_strays(const InputQuery *query, InputFiles *found)
{
    Listing listing;
    GmError ignored;
    folder_list(query->inputs, &listing, &ignored);
    const Tree tree = {.root = query->inputs};
    for (size_t i = 0; i < listing.count; i++) {
        Path path = path_of("%s/%s", query->inputs, listing_name(&listing, i));
        if (file_is_folder(path.text) || objection(query, &tree, &(TreeEntry){.path = path.text}))
            continue;
        const size_t length = strlen(found->seen);
        snprintf(found->seen + length, sizeof found->seen - length,
                 "; %.200s lies in no stage's folder, so name its stage, and no other", path.text);
        break;
    }
    listing_free(&listing);
}

GmStatus input_files_find(const InputQuery *query, InputFiles *found, GmError *error)
{
    if (file_exists(query->inputs) && !file_is_folder(query->inputs))
        return search_archive(query, found, error);
    GmStatus status = search_place(query, STAGE_FOLDER, found, error);
    if (status != GM_OK || found->count > 0 || !file_exists(query->inputs))
        return status;
    if (!query->alone) {
        point_to_strays(query, found);
        return GM_OK;
    }

    InputFiles above;
    status = search_place(query, WHOLE_FOLDER, &above, error);
    if (status != GM_OK || above.count > 0) {
        input_files_free(found);
        *found = above;
        return status;
    }
    if (!file_exists(found->place.text))
        snprintf(found->seen, sizeof found->seen, "it does not exist, and the folder above%.400s",
                 above.seen + strlen("it"));
    input_files_free(&above);
    return GM_OK;
}

static int compare_name_to_file(const void *name, const void *file)
{
    return strverscmp(name, ((const InputFile *)file)->name);
}

const InputFile *input_files_named(const InputFiles *found, const char *name)
{
    if (found->count == 0)
        return NULL;
    return bsearch(name, found->files, found->count, sizeof *found->files, compare_name_to_file);
}

// ---- Answers to start from ----

// A folder that a user has put among the outputs has no upload in it.
static int mark_for_answers(const Tree *tree, const char *folder, int kind_above)
{
    const bool is_users =
        strcmp(folder, tree->root) == 0 && !tree_has(tree, folder, "submission.zip");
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

GmStatus input_files_gather(const char *path, const char *const *answer_files, InputFiles *found,
                            GmError *error)
{
    *found = (InputFiles){.place = path_of("%s", path), .seen = "it holds no answers"};
    struct stat facts;
    if (stat(path, &facts) != 0)
        return file_fail(error, path, "open");
    const bool is_zip = archive_is_at(path);
    if (!is_zip && !S_ISDIR(facts.st_mode)) {
        found->files = allocate(1, sizeof *found->files);
        take(found, &(TreeEntry){found->place.text, .size = (size_t)facts.st_size});
        return GM_OK;
    }
    Tree tree;
    const TreeFilter filter = {mark_for_answers, may_hold_answer, answer_files};
    const GmStatus status = list_place(found, is_zip, filter, &tree, error);
    for (size_t i = 0; status == GM_OK && i < tree.count; i++)
        if (tree.entries[i].kind == ENTRY_FILE)
            take(found, &tree.entries[i]);
    tree_free(&tree);
    if (status != GM_OK)
        input_files_free(found);
    return status;
}

// ---- Either ----

void input_files_free(InputFiles *files)
{
    for (size_t i = 0; i < files->count; i++) {
        free(files->files[i].path);
        free(files->files[i].name);
        free(files->files[i].rival);
    }
    free(files->files);
    archive_close(files->archive);
    *files = (InputFiles){0};
}

GmStatus input_open(const InputFile *file, FILE **stream, GmError *error)
{
    if (file->rival)
        return gm_fail(error, GM_BAD_INPUT,
                       "%s and %s would both be called \"%s\" in the outputs; rename or remove one",
                       file->path, file->rival, file->name);
    return file->archive ? archive_read(file->archive, file->member, stream, error)
                         : file_open(file->path, stream, error);
}
