// Has gridmill-check judge certificates. The two programs share no code, so that a fault in the
// solver's idea of the rules cannot also be in its judge.
//
// The checker knows only the statement's format, so it gets a clean copy of the board. Both files
// reach it as descriptors, which leaves nothing on the disk. A checker that accepts a certificate
// says so with an empty line, and waits for the next; any other verdict is its exit status.
#include "puzzles/azul/azul.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 50, CHECKER_REJECTS = 1, NO_STATUS = -1 };

#define CHECKER "gridmill-check"

typedef struct Checker {
    int board;
    int certificate;
    int socket;  // its standard streams
    pid_t child; // 0 before it has started
    struct Checker *next;
} Checker;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static Checker *idle;

static Path checker_path(void)
{
    return path_of("%s/" CHECKER, path_folder(path_behind_links("/proc/self/exe").text).text);
}

static Path path_of_descriptor(int descriptor)
{
    return path_of("/proc/self/fd/%d", descriptor);
}

// Returns its exit status, if it has one.
static int dismiss(Checker *checker)
{
    const int descriptors[] = {checker->board, checker->certificate, checker->socket};
    for (size_t i = 0; i < sizeof descriptors / sizeof *descriptors; i++)
        if (descriptors[i] >= 0)
            close(descriptors[i]);
    int outcome = 0;
    const bool has_exited =
        checker->child > 0 && waitpid(checker->child, &outcome, 0) > 0 && WIFEXITED(outcome);
    free(checker);
    return has_exited ? WEXITSTATUS(outcome) : NO_STATUS;
}

static Checker *take_idle(void)
{
    pthread_mutex_lock(&mutex);
    Checker *checker = idle;
    idle = checker ? checker->next : NULL;
    pthread_mutex_unlock(&mutex);
    return checker;
}

void checkers_dismiss(void)
{
    // They all leave at once, and are waited for afterwards.
    pthread_mutex_lock(&mutex);
    for (const Checker *checker = idle; checker; checker = checker->next)
        shutdown(checker->socket, SHUT_WR);
    pthread_mutex_unlock(&mutex);
    for (Checker *checker; (checker = take_idle());)
        dismiss(checker);
}

static void dismiss_at_exit(void)
{
    atexit(checkers_dismiss);
}

static Checker *take_checker(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, dismiss_at_exit);
    Checker *checker = take_idle();
    if (!checker) {
        checker = allocate(1, sizeof *checker);
        *checker = (Checker){memfd_create("board", MFD_CLOEXEC),
                             memfd_create("certificate", MFD_CLOEXEC), .socket = -1};
    }
    return checker;
}

static bool fill(int descriptor, const GmBuffer *content)
{
    ssize_t size = 1;
    for (size_t done = 0; done < content->size && size > 0; done += (size_t)size)
        size = pwrite(descriptor, content->data + done, content->size - done, (off_t)done);
    return size > 0 && ftruncate(descriptor, (off_t)content->size) == 0;
}

// Signals for the run reach its whole group. The child ignores them, and is killed if need be.
static int spawn(Checker *checker, int streams)
{
    Path program = checker_path();
    Path board = path_of_descriptor(checker->board);
    Path certificate = path_of_descriptor(checker->certificate);
    char *const arguments[] = {program.text, board.text, certificate.text, "--repeat", NULL};
    // Copying a descriptor onto itself keeps it open in this child alone.
    const int copies[][2] = {{checker->board, checker->board},
                             {checker->certificate, checker->certificate},
                             {streams, STDIN_FILENO},
                             {streams, STDOUT_FILENO},
                             {streams, STDERR_FILENO}};
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t blocked;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGCHLD);
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    int failure = 0;
    for (size_t i = 0; i < sizeof copies / sizeof *copies && failure == 0; i++)
        failure = posix_spawn_file_actions_adddup2(&actions, copies[i][0], copies[i][1]);
    if (failure == 0)
        failure =
            posix_spawn(&checker->child, arguments[0], &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

// False, with errno, if it cannot be set to work.
static bool ask(Checker *checker)
{
    if (checker->child > 0)
        return send(checker->socket, "\n", 1, MSG_NOSIGNAL) == 1;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    checker->socket = ends[0];
    const int failure = spawn(checker, ends[1]);
    close(ends[1]);
    errno = failure;
    return failure == 0;
}

// Keeps the first line of what it says. Returns whether it waits for more work.
static bool listen_to(const Checker *checker, const GmStop *stop, char *line, size_t room)
{
    size_t length = 0;
    bool waits = false;
    for (bool listens = true; listens && !waits && length + 1 < room;) {
        if (poll(&(struct pollfd){checker->socket, POLLIN, 0}, 1, POLL_MILLISECONDS) > 0) {
            const ssize_t size = read(checker->socket, line + length, room - 1 - length);
            listens = size > 0;
            length += listens ? (size_t)size : 0;
            waits = length > 2 && strspn(line, "0123456789") == length - 2 &&
                    memcmp(line + length - 2, "\n\n", 2) == 0;
        } else if (gm_stop_requested(stop)) {
            kill(checker->child, SIGKILL);
            listens = false;
        }
    }
    line[strcspn(line, "\n")] = '\0';
    return waits;
}

static GmStatus hear_verdict(Checker *checker, const char *name, const GmStop *stop, int64_t *bound,
                             GmError *error)
{
    const Path speaker = path_of(CHECKER ": %s:", path_of_descriptor(checker->certificate).text);
    char line[GM_ERROR_SIZE] = "";
    const bool waits = listen_to(checker, stop, line, sizeof line);
    char *end = NULL;
    *bound = strtoll(line, &end, 10);
    if (waits && fill(checker->board, &(GmBuffer){0}) &&
        fill(checker->certificate, &(GmBuffer){0})) {
        pthread_mutex_lock(&mutex);
        checker->next = idle;
        idle = checker;
        pthread_mutex_unlock(&mutex);
        return GM_OK;
    }
    const int outcome = dismiss(checker);
    if (outcome == EXIT_SUCCESS && end != line && *end == '\0')
        return GM_OK;
    const size_t length = strlen(speaker.text);
    const bool names_it = strncmp(line, speaker.text, length) == 0;
    if (outcome == CHECKER_REJECTS)
        return gm_fail(error, GM_BAD_INPUT, "%s:%s%s", name, names_it ? "" : " ",
                       line + (names_it ? length : 0));
    if (gm_stop_requested(stop))
        return GM_STOPPED;
    return gm_fail(error, GM_IO_FAILURE, "%s: %s gave no verdict on it%s%s", name,
                   checker_path().text, *line ? ": " : "", line);
}

GmStatus checker_judge(const GmAzulBoard *board, const GmBuffer *certificate, const char *name,
                       const GmStop *stop, int64_t *bound, GmError *error)
{
    if (gm_stop_requested(stop))
        return GM_STOPPED;
    GmBuffer text = {0};
    gm_azul_board_format(board, &text);
    if (text.failed || certificate->failed) {
        gm_buffer_free(&text);
        return gm_fail_memory(error);
    }
    Checker *checker = take_checker();
    const bool is_asked =
        fill(checker->board, &text) && fill(checker->certificate, certificate) && ask(checker);
    const int failure = errno;
    gm_buffer_free(&text);
    if (is_asked)
        return hear_verdict(checker, name, stop, bound, error);
    dismiss(checker);
    const Path program = checker_path();
    errno = failure;
    return failure == ENOMEM ? gm_fail_memory(error) : file_fail(error, program.text, "run");
}
