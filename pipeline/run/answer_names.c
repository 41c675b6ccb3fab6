#include "run/inputs.h"

#include "os/console.h"
#include "os/memory.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const char DEFAULT_PATTERN[] = "{name}.out";
static const char DIGITS[] = "0123456789";

// Moves past `field`, if *rest begins with it.
static bool take(const char **rest, const char *field)
{
    const bool is_there = strncmp(*rest, field, strlen(field)) == 0;
    *rest += is_there ? strlen(field) : 0;
    return is_there;
}

// The same for {number}, whose *width is 0, and for {number:01} to {number:099}.
static bool take_number(const char **rest, size_t *width)
{
    *width = 0;
    const char *at = *rest;
    if (!take(&at, "{number"))
        return false;
    const bool is_padded = take(&at, ":0");
    for (int digits = 0; is_padded && digits < 2 && isdigit((unsigned char)*at); digits++)
        *width = 10 * *width + (size_t)(*at++ - '0');
    if ((is_padded && *width == 0) || !take(&at, "}"))
        return false;
    *rest = at;
    return true;
}

static GmStatus refuse(const char *pattern, const char *cause, GmError *error)
{
    return gm_fail(error, GM_BAD_INPUT, "--answer-name '%s' %s", pattern, cause);
}

GmStatus answer_names_check(const char *pattern, GmError *error)
{
    if (!pattern)
        return GM_OK;
    if (strpbrk(pattern, "/\\") || !pattern[strspn(pattern, ".")])
        return refuse(pattern, "is a path; it must be the name of a file", error);
    for (const char *rest = pattern; *rest;) {
        if (take(&rest, "{name}") || take_number(&rest, &(size_t){0}))
            continue;
        if (strchr("{}", *rest))
            return refuse(
                pattern, "has an unknown field; there are {name}, {number} and {number:03}", error);
        if (iscntrl((unsigned char)*rest++))
            return refuse(pattern, "has a control character", error);
    }
    return GM_OK;
}

// The number of a name that follows `place` others, or else its last. NULL if it has none.
static const char *number_at(const char *name, size_t place)
{
    const char *number = NULL;
    for (size_t i = 0; i <= place && (name = strpbrk(name, DIGITS)); i++) {
        number = name;
        name += strspn(name, DIGITS);
    }
    return number;
}

static void put_number(const char *number, size_t width, GmBuffer *name)
{
    size_t digits = strspn(number, DIGITS);
    for (; width > 0 && digits > width && *number == '0'; digits--)
        number++;
    for (; width > digits; width--)
        gm_buffer_puts(name, "0");
    gm_buffer_append(name, number, digits);
}

static GmStatus expand(const char *pattern, const InputFile *input, size_t place, GmBuffer *name,
                       GmError *error)
{
    const char *number = number_at(input->name, place);
    for (const char *rest = pattern; *rest;) {
        size_t width;
        if (take(&rest, "{name}"))
            gm_buffer_puts(name, input->name);
        else if (!take_number(&rest, &width))
            gm_buffer_append(name, rest++, 1);
        else if (number)
            put_number(number, width, name);
        else
            return gm_fail(error, GM_BAD_INPUT, "--answer-name '%s': %s has no number in its name",
                           pattern, input->path);
    }
    if (strlen(small_text(name)) > NAME_MAX && pattern != DEFAULT_PATTERN)
        return refuse(pattern, "gives a name that is too long for a file", error);
    return GM_OK;
}

// `owners` holds, under each name that is taken, the path of its input.
static GmStatus claim(json_t *owners, const char *name, const InputFile *input, GmError *error)
{
    const char *owner = json_string_value(json_object_get(owners, name));
    if (owner)
        return gm_fail(error, GM_BAD_INPUT,
                       "--answer-name gives the answers to %s and %s the same name, %s", owner,
                       input->path, name);
    if (json_object_set_new_nocheck(owners, name, json_string_nocheck(input->path)) != 0)
        memory_exhausted();
    return GM_OK;
}

// The names with the number at this place as {number}, or NULL.
static char **try_place(const char *pattern, const InputFiles *inputs, size_t place, GmError *error)
{
    char **names = allocate(inputs->count + 1, sizeof *names);
    json_t *owners = json_object();
    GmStatus status = GM_OK;
    for (size_t i = 0; status == GM_OK && i < inputs->count; i++) {
        GmBuffer name = {0};
        status = expand(pattern, &inputs->files[i], place, &name, error);
        if (status == GM_OK)
            status = claim(owners, name.data, &inputs->files[i], error);
        names[i] = name.data;
    }
    json_decref(owners);
    if (status == GM_OK)
        return names;
    answer_names_free(names);
    return NULL;
}

static bool are_equal(const char *a, size_t a_length, const char *b, size_t b_length)
{
    return a_length == b_length && memcmp(a, b, a_length) == 0;
}

// Whether the numbers at a place may stand in for those before. Either these say nothing, being all
// equal, or the names are built alike: 1_n10, 2_n20 and 1_sample5 are not tests 10, 20 and 5.
static bool may_move_to(const InputFiles *inputs, size_t place)
{
    const char *model = NULL;
    size_t count = 0;
    bool have_one_number = true;
    bool have_one_text = true;
    for (const InputFile *input = inputs->files; input < inputs->files + inputs->count; input++) {
        const char *number = number_at(input->name, place - 1);
        if (number == number_at(input->name, place))
            continue;
        model = count++ > 0 ? model : number;
        const char *text = number + strspn(number, DIGITS);
        const char *model_text = model + strspn(model, DIGITS);
        have_one_number &=
            are_equal(number, (size_t)(text - number), model, (size_t)(model_text - model));
        have_one_text &=
            are_equal(text, strcspn(text, DIGITS), model_text, strcspn(model_text, DIGITS));
    }
    return count > 1 && (have_one_number || have_one_text);
}

// All names use the same place, so that v4_case1, v4_case2 and v5_case3 give 1, 2 and 3.
GmStatus answer_names_make(const char *pattern, const InputFiles *inputs, char ***names,
                           GmError *error)
{
    *names = NULL;
    const GmStatus status = answer_names_check(pattern, error);
    if (status != GM_OK)
        return status;
    *names = try_place(pattern ? pattern : DEFAULT_PATTERN, inputs, 0, error);
    size_t place = 0;
    while (pattern && !*names && may_move_to(inputs, ++place))
        *names = try_place(pattern, inputs, place, &(GmError){""});
    if (*names && place > 0)
        console_note("first numbers repeat, so {number} is a later one: the answer to %s is %s",
                     inputs->files->path, **names);
    return *names ? GM_OK : GM_BAD_INPUT;
}

void answer_names_free(char **names)
{
    for (char **name = names; name && *name; name++)
        free(*name);
    free(names);
}
