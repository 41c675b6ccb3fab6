// The files that this process reads, and so must never change.
#include "os/files.h"

#include <errno.h>
#include <jansson.h>
#include <pthread.h>
#include <stdint.h>
#include <sys/stat.h>

typedef struct {
    char text[sizeof "ffffffffffffffff:ffffffffffffffff"];
} Identity;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static json_t *path_by_identity;

static bool identify(const char *path, Identity *identity)
{
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return false;
    snprintf(identity->text, sizeof identity->text, "%jx:%jx", (uintmax_t)facts.st_dev,
             (uintmax_t)facts.st_ino);
    return true;
}

void file_protect(const char *path)
{
    Identity identity;
    if (!identify(path, &identity))
        return;
    pthread_mutex_lock(&mutex);
    if (!path_by_identity)
        path_by_identity = json_object();
    json_object_set_new(path_by_identity, identity.text, json_string_nocheck(path));
    pthread_mutex_unlock(&mutex);
}

GmStatus file_check_unprotected(const char *path, GmError *error)
{
    Identity identity;
    if (!identify(path, &identity))
        return GM_OK;
    pthread_mutex_lock(&mutex);
    const char *known = json_string_value(json_object_get(path_by_identity, identity.text));
    const Path input = path_of("%s", known ? known : "");
    pthread_mutex_unlock(&mutex);

    // The inode of an input that was deleted meanwhile may have gone to a file of our own.
    if (known && file_is_same(input.text, path)) {
        gm_fail(error, GM_IO_FAILURE, "%s: will not write over it: it is the input %s", path,
                input.text);
        errno = EEXIST;
        return GM_IO_FAILURE;
    }
    return GM_OK;
}
