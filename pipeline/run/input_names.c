#include "run/input_names.h"

#include <fnmatch.h>
#include <string.h>

#define DIGITS "0123456789"
#define ANSWER_WORD "@(out|output|ans|answer|sol|solution|expect|expected|ok)?(s)"

// The first pattern that fits decides. They are those of the shell, with its extended globs.
static const struct {
    const char *pattern;
    NameKind kind;
} RULES[] = {
    {"?*.in", NAME_OF_INPUT},
    {"@(licen[cs]e|copying|notes|statement|problem|requirements|CMakeLists|*sums).txt",
     NAME_LIKE_A_DOCUMENT},
    {"?(*[!a-z])" ANSWER_WORD "?([!a-z]*).txt", NAME_LIKE_AN_ANSWER},
    {"?*.txt", NAME_OF_INPUT},
    {"?*.in.+([0-9])", NAME_OF_INPUT},
    {"*.@(a|" ANSWER_WORD ")?(.+([0-9]))", NAME_OF_ANSWER},
    {"?(*[!a-z])" ANSWER_WORD "?([!a-z]*)", NAME_OF_ANSWER},
    {"@(*~|core.*|*.*.*|*.*[!0-9]*)", NAME_OF_OTHER},
    {"@([0-9]*|*[0-9]|in|input)", NAME_OF_INPUT},
};

static bool fits(const char *pattern, const char *text)
{
    return fnmatch(pattern, text, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

// Shortens *length by a suffix, if the name has it.
static bool strip(const char *name, size_t *length, const char *suffix)
{
    const size_t size = strlen(suffix);
    if (*length <= size || strncasecmp(name + *length - size, suffix, size) != 0)
        return false;
    *length -= size;
    return true;
}

NameKind name_kind(const char *path)
{
    const char *name = path_name(path);
    size_t length = strlen(name);
    strip(name, &length, ".gz");
    if (length > NAME_MAX)
        return NAME_OF_OTHER;
    const Path bare = path_of("%.*s", (int)length, name);
    if (!strip(name, &length, ".in") && fits("?(*/)" ANSWER_WORD, path_folder(path).text))
        return NAME_OF_ANSWER;
    for (size_t i = 0; i < sizeof RULES / sizeof *RULES; i++)
        if (fits(RULES[i].pattern, bare.text))
            return RULES[i].kind;
    return NAME_OF_OTHER;
}

bool name_is_hidden(const char *path)
{
    return fits("@(.|README)*", path_name(path)) || fits("?(*/)@(.[!./]|__MACOSX/)*", path);
}

bool name_is_output(const char *name)
{
    return fits("@(submission.zip|summary.json|report.html|state|pictures|retired|certificates)",
                name);
}

bool name_is_published_answer(const char *name)
{
    return fits("@(*.out|best.txt)", name);
}

bool name_has_folder(const char *path, const char *folder)
{
    return strcasestr(path_of("/%s", path).text, path_of("/%s/", folder).text) != NULL;
}

Path name_of_member(const char *path)
{
    const Path folder = path_folder(path);
    const bool has_own_folder = fits("@(in|input)?(.in|.txt)?(.gz)", path_name(path)) &&
                                strpbrk(path_name(folder.text), DIGITS);
    return path_of("%s", path_name(has_own_folder ? folder.text : path));
}

size_t name_stem(const char *name)
{
    size_t length = strlen(name);
    strip(name, &length, ".gz");
    if (!strip(name, &length, ".in"))
        strip(name, &length, ".txt");
    return length;
}

const char *name_number(const char *name, size_t *length)
{
    const char *number = name + strcspn(name, DIGITS);
    *length = strspn(number, DIGITS);
    return number;
}
