#include "run/input_names.h"

#include "os/memory.h"

#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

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

char *input_names_stem(const char *path)
{
    const char *name = path_name(path);
    return allocated(strndup(name, stem_end(name, strlen(name))));
}

// An input's name is a stretch of its path, with '_' for '/'. The stretch starts as the file's name
// without its suffix, and changes while another input has the same name:
//
//     data/sample/1.in     1     -> sample_1    takes in a folder, short of those that all share
//     data/TEST01/TASK.IN  TASK  -> TEST01      moves to the numbered folder that holds it alone
//     data/a.txt           a     -> a.txt       takes in the suffix, when no folder is left
//     data/a               a     -> a_          gets a mark, so that a.in stays a
typedef struct {
    InputFile file;
    size_t top; // the length of the folders that all inputs share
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

static bool take_in_folder(Naming *naming)
{
    const size_t top = naming->top;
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

// A file without .in or .txt leaves its name to one that has it.
static bool give_way(Naming *naming)
{
    const char *suffix = naming->file.path + naming->end;
    if (*suffix || naming->changes > 0)
        return strcasecmp(suffix, ".gz") == 0 && take_in_suffix(naming);
    const Path marked = path_of("%s_", naming->file.name);
    free(naming->file.name);
    naming->file.name = copy_text(marked.text);
    naming->changes++;
    return true;
}

static bool change_each(Naming *first, const Naming *end, bool (*change)(Naming *naming))
{
    bool has_changed = false;
    for (Naming *naming = first; naming < end; naming++)
        has_changed |= change(naming);
    return has_changed;
}

// Changes some of the inputs that share a name, if it can. One that had the name first keeps it.
static bool tell_apart(Naming *first, const Naming *end)
{
    first += first[0].changes < first[1].changes;
    return change_each(first, end, take_in_folder) || change_each(first, end, give_way) ||
           change_each(first, end, take_in_suffix);
}

static int compare_namings(const void *a, const void *b)
{
    const Naming *left = a;
    const Naming *right = b;
    const int by_name = strverscmp(left->file.name, right->file.name);
    return by_name ? by_name : (left->changes > right->changes) - (left->changes < right->changes);
}

static void make_unique(Naming *namings, size_t count)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        qsort(namings, count, sizeof *namings, compare_namings);
        for (Naming *first = namings, *end = first; first < namings + count; first = end) {
            while (end < namings + count && strcmp(end->file.name, first->file.name) == 0)
                end++;
            has_changed |= end - first > 1 && tell_apart(first, end);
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

static Naming *first_names(const InputFile *files, size_t count, const char *place)
{
    const size_t top = shared_folders(files[0].path, files[count - 1].path);
    Naming *namings = allocate(count, sizeof *namings);
    for (size_t i = 0; i < count; i++) {
        Naming *naming = &namings[i];
        const char *path = files[i].path;
        *naming = (Naming){.file = files[i], .top = top};
        name_after_part(naming, strlen(path));
        naming->has_own_folder =
            (i == 0 || shared_folders(path, files[i - 1].path) < naming->start) &&
            (i + 1 == count || shared_folders(path, files[i + 1].path) < naming->start);
        // "input" is no name, so 01/input.txt is 01 even without a namesake.
        if (is_numbered_by_folder(naming, strlen(place) + 1) &&
            (strcasecmp(naming->file.name, "in") == 0 ||
             strcasecmp(naming->file.name, "input") == 0)) {
            name_after_part(naming, naming->start - 1);
            naming->changes++;
        }
    }
    return namings;
}

size_t input_names_give(InputFile *files, size_t count, const char *place)
{
    Naming *namings = first_names(files, count, place);
    make_unique(namings, count);

    size_t kept = 0;
    for (const Naming *naming = namings; naming < namings + count; naming++) {
        InputFile *last = kept > 0 ? &files[kept - 1] : NULL;
        if (!last || strcmp(last->name, naming->file.name) != 0) {
            files[kept++] = naming->file;
            continue;
        }
        free(last->rival);
        last->rival = naming->file.path;
        free(naming->file.name);
    }
    free(namings);
    return kept;
}
