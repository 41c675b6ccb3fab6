#include "os/tree.h"

#include "os/json.h"
#include "os/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// The last two are what macOS adds to a zip, and Linux to a disk.
static bool is_hidden(const char *name)
{
    return *name == '.' || strcmp(name, "__MACOSX") == 0 || strcmp(name, "lost+found") == 0;
}

bool tree_admits(const Tree *tree, const char *name, bool is_folder, int mark)
{
    return !is_hidden(name) && tree->filter.admits(tree, name, is_folder, mark);
}

static GmStatus check_limits(const Tree *tree, int depth, GmError *error)
{
    if (depth > TREE_MOST_DEPTH)
        return gm_fail(error, GM_BAD_INPUT,
                       "%s: its folders are nested past the limit of %d; name one further down",
                       tree->root, TREE_MOST_DEPTH);
    if (tree->count + tree->folders > TREE_MOST_ENTRIES)
        return gm_fail(error, GM_BAD_INPUT,
                       "%s: it holds more entries than the limit of %d; name a smaller part of it",
                       tree->root, TREE_MOST_ENTRIES);
    return GM_OK;
}

static void add(Tree *tree, const char *path, EntryKind kind, size_t size, size_t member)
{
    if (tree->count == tree->capacity) {
        tree->capacity = 2 * tree->capacity + 1;
        tree->entries = reallocate(tree->entries, tree->capacity, sizeof *tree->entries);
    }
    tree->entries[tree->count++] = (TreeEntry){copy_text(path), kind, size, member};
}

// False if the key was known already.
static bool learn(Tree *tree, const char *key)
{
    if (json_object_get(tree->known, key))
        return false;
    if (json_object_set_new_nocheck(tree->known, key, json_true()) != 0)
        memory_exhausted();
    return true;
}

// ---- On disk ----

// Links to folders wait until the real folders are listed, so that a file keeps its real path.
typedef struct {
    char *path;
    int mark;
    int depth;
} FolderLink;

typedef struct {
    size_t count;
    FolderLink *items;
} FolderLinks;

static bool is_new_folder(Tree *tree, const char *folder)
{
    struct stat facts;
    return stat(folder, &facts) != 0 ||
           learn(tree, path_of("%jx:%jx", (uintmax_t)facts.st_dev, (uintmax_t)facts.st_ino).text);
}

static GmStatus list_folder(Tree *tree, const char *folder, int mark_above, int depth,
                            FolderLinks *links, GmError *error);

static GmStatus visit(Tree *tree, const char *path, int mark, int depth, FolderLinks *links,
                      GmError *error)
{
    struct stat facts = {.st_mode = S_IFREG};
    lstat(path, &facts);
    const bool is_link = S_ISLNK(facts.st_mode);
    const bool is_broken = is_link && stat(path, &facts) != 0;
    const bool is_folder = S_ISDIR(facts.st_mode);
    if (!tree_admits(tree, path_name(path), is_folder, mark))
        return GM_OK;
    if (is_folder && !is_link)
        return list_folder(tree, path, mark, depth + 1, links, error);
    if (is_folder) {
        links->items = reallocate(links->items, links->count + 1, sizeof *links->items);
        links->items[links->count++] = (FolderLink){copy_text(path), mark, depth + 1};
    } else {
        const EntryKind kind = is_broken                ? ENTRY_BROKEN_LINK
                               : S_ISREG(facts.st_mode) ? ENTRY_FILE
                                                        : ENTRY_SPECIAL;
        add(tree, path, kind, (size_t)facts.st_size, 0);
    }
    return check_limits(tree, depth, error);
}

static GmStatus list_folder(Tree *tree, const char *folder, int mark_above, int depth,
                            FolderLinks *links, GmError *error)
{
    if (!is_new_folder(tree, folder)) {
        add(tree, folder, ENTRY_LOOP, 0, 0);
        return check_limits(tree, 0, error);
    }
    tree->folders += depth > 0;
    Listing listing = {0};
    GmStatus status = check_limits(tree, depth, error);
    if (status == GM_OK)
        status = folder_list(folder, &listing, error);
    const int mark = tree->filter.mark(tree, folder, mark_above);
    for (size_t i = 0; status == GM_OK && i < listing.count; i++)
        status = visit(tree, path_of("%s/%s", folder, listing_name(&listing, i)).text, mark, depth,
                       links, error);
    listing_free(&listing);
    return status;
}

static GmStatus list_disk(Tree *tree, GmError *error)
{
    FolderLinks links = {0};
    GmStatus status = list_folder(tree, tree->root, TREE_ABOVE_ROOT, 0, &links, error);
    for (size_t i = 0; i < links.count; i++) {
        const FolderLink link = links.items[i];
        if (file_is_within(tree->root, link.path))
            add(tree, link.path, ENTRY_LOOP, 0, 0);
        else if (status == GM_OK)
            status = list_folder(tree, link.path, link.mark, link.depth, &links, error);
        free(link.path);
    }
    free(links.items);
    return status;
}

// ---- In an archive ----

// Some Windows programs store their own separator. But in Shift-JIS, GBK and Big5 its byte is also
// the second half of characters whose first is past ASCII.
static void unify_separators(char *name)
{
    const bool may_be_double = strchr(name, '\\') && !text_is_utf8(name);
    for (char *at = name; *at; at++) {
        if (*at == '\\')
            *at = '/';
        else if (may_be_double && *at & 0x80 && at[1] && at[1] != '/')
            at++;
    }
}

// What all members start with is a folder even if it ends in such a byte, unless that would leave
// one without a name. Returns its length with the backslash, or 0.
static size_t shared_windows_folder(const Archive *archive)
{
    const size_t count = archive_count(archive);
    if (count < 2)
        return 0;
    const char *first = archive_name(archive, 0);
    const char *last = archive_name(archive, count - 1);
    size_t length = 0;
    for (size_t i = 0; first[i] && first[i] == last[i]; i++)
        length = first[i] == '\\' ? i + 1 : length;
    for (size_t i = 0; i < count && length > 0; i++) {
        const char *name = archive_name(archive, i);
        if (strchr(name, '/') || strchr(".\\", name[length]) || length > PATH_MAX)
            return 0;
    }
    return length;
}

// Without the parts that unpacking drops, such as "..".
static Path member_path(const Tree *tree, size_t member)
{
    Path name = path_of("%s", archive_name(tree->archive, member));
    if (tree->windows_folder > 0)
        name.text[tree->windows_folder - 1] = '/';
    unify_separators(name.text);
    Path path = path_of("%s", tree->root);
    size_t length = strlen(path.text);
    for (char *rest = name.text; rest && length < PATH_MAX;) {
        const char *part = strsep(&rest, "/");
        if (*part && strcmp(part, ".") != 0 && strcmp(part, "..") != 0)
            length += (size_t)snprintf(path.text + length, sizeof path.text - length, "/%s", part);
    }
    return path;
}

// Comes to a member through its folders, as on disk.
static GmStatus visit_member(Tree *tree, size_t member, int mark, GmError *error)
{
    Path path = member_path(tree, member);
    if (strlen(path.text) == strlen(tree->root))
        return GM_OK;
    char *name = path.text + strlen(tree->root) + 1;
    int depth = 0;
    for (char *slash; (slash = strchr(name, '/')) && depth <= TREE_MOST_DEPTH; depth++) {
        *slash = '\0';
        if (!tree_admits(tree, name, true, mark))
            return GM_OK;
        mark = tree->filter.mark(tree, path.text, mark);
        *slash = '/';
        name = slash + 1;
    }
    if (tree_admits(tree, name, false, mark))
        add(tree, path.text,
            archive_leads_to_file(tree->archive, member) ? ENTRY_FILE : ENTRY_BROKEN_LINK,
            archive_size(tree->archive, member), member);
    return check_limits(tree, depth, error);
}

static GmStatus list_archive(Tree *tree, GmError *error)
{
    const size_t count = archive_count(tree->archive);
    tree->windows_folder = shared_windows_folder(tree->archive);
    for (size_t i = 0; i < count; i++)
        learn(tree, member_path(tree, i).text);
    const int mark = tree->filter.mark(tree, tree->root, TREE_ABOVE_ROOT);
    GmStatus status = GM_OK;
    for (size_t i = 0; status == GM_OK && i < count; i++)
        status = visit_member(tree, i, mark, error);
    return status;
}

// ---- Either ----

static int compare_paths(const void *a, const void *b)
{
    return strverscmp(((const TreeEntry *)a)->path, ((const TreeEntry *)b)->path);
}

GmStatus tree_list(Tree *tree, GmError *error)
{
    tree->known = allocated(json_object());
    const GmStatus status = tree->archive ? list_archive(tree, error) : list_disk(tree, error);
    if (status == GM_OK && tree->count > 0)
        qsort(tree->entries, tree->count, sizeof *tree->entries, compare_paths);
    return status;
}

bool tree_has(const Tree *tree, const char *folder, const char *name)
{
    const Path path = path_of("%s/%s", folder, name);
    struct stat facts;
    return tree->archive ? json_object_get(tree->known, path.text) != NULL
                         : stat(path.text, &facts) == 0;
}

const char *tree_below_root(const Tree *tree, const char *path)
{
    return path + strlen(tree->root) + 1;
}

void tree_free(Tree *tree)
{
    for (size_t i = 0; i < tree->count; i++)
        free(tree->entries[i].path);
    free(tree->entries);
    json_decref(tree->known);
}
