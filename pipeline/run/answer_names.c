#include "run/answer_names.h"

#include "run/input_names.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const char DEFAULT_PATTERN[] = "{name}.out";
static const char NAME_FIELD[] = "{name}";
static const char NUMBER_FIELD[] = "{number}";

// Moves past `field`, if *rest begins with it.
static bool take(const char **rest, const char *field)
{
    const bool is_there = strncmp(*rest, field, strlen(field)) == 0;
    *rest += is_there ? strlen(field) : 0;
    return is_there;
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
        if (take(&rest, NAME_FIELD) || take(&rest, NUMBER_FIELD))
            continue;
        if (strchr("{}", *rest))
            return refuse(pattern, "has an unknown field; there are {name} and {number}", error);
        if (iscntrl((unsigned char)*rest++))
            return refuse(pattern, "has a control character", error);
    }
    return GM_OK;
}

static GmStatus expand(const char *pattern, const InputFile *input, GmBuffer *name, GmError *error)
{
    size_t digits;
    const char *number = name_number(input->name, &digits);
    if (digits == 0 && strstr(pattern, NUMBER_FIELD))
        return gm_fail(error, GM_BAD_INPUT, "--answer-name '%s': %s has no number in its name",
                       pattern, input->path);
    for (const char *rest = pattern; *rest;) {
        if (take(&rest, NAME_FIELD))
            gm_buffer_puts(name, input->name);
        else if (take(&rest, NUMBER_FIELD))
            gm_buffer_append(name, number, digits);
        else
            gm_buffer_append(name, rest++, 1);
    }
    if (name->size > NAME_MAX && pattern != DEFAULT_PATTERN)
        return refuse(pattern, "gives a name that is too long for a file", error);
    return gm_buffer_status(name, error);
}

// `owners` holds, under each name that is taken, the path of its input.
static GmStatus claim(json_t *owners, const char *name, const InputFile *input, GmError *error)
{
    const char *owner = json_string_value(json_object_get(owners, name));
    if (owner)
        return gm_fail(error, GM_BAD_INPUT,
                       "--answer-name gives the answers to %s and %s the same name, %s", owner,
                       input->path, name);
    return json_object_set_new_nocheck(owners, name, json_string_nocheck(input->path)) == 0
               ? GM_OK
               : gm_fail_memory(error);
}

GmStatus answer_names_make(const char *pattern, const InputFiles *inputs, char ***names,
                           GmError *error)
{
    *names = NULL;
    GmStatus status = answer_names_check(pattern, error);
    if (status != GM_OK)
        return status;
    char **made = calloc(inputs->count + 1, sizeof *made);
    if (!made)
        return gm_fail_memory(error);
    json_t *owners = json_object();
    for (size_t i = 0; status == GM_OK && i < inputs->count; i++) {
        GmBuffer name = {0};
        status = expand(pattern ? pattern : DEFAULT_PATTERN, &inputs->files[i], &name, error);
        if (status == GM_OK)
            status = claim(owners, name.data, &inputs->files[i], error);
        made[i] = name.data;
    }
    json_decref(owners);
    if (status == GM_OK)
        *names = made;
    else
        answer_names_free(made);
    return status;
}

void answer_names_free(char **names)
{
    for (char **name = names; name && *name; name++)
        free(*name);
    free(names);
}
