#include "puzzles/azul/certificate_check.h"

#include "os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 50, CHECKER_REJECTS = 1 };

#define CHECKER "gridmill-check"

// The checker knows only the statement's format, so it gets a clean copy of the board. Both files
// reach it as descriptors, which leaves nothing on the disk and needs no folder to write to.
typedef struct {
    Path program;
    int board;
    int certificate;
    int output[2];
    pid_t child;
} Check;

static Path checker_path(void)
{
    return path_of("%s/" CHECKER, path_folder(path_behind_links("/proc/self/exe").text).text);
}

GmStatus certificate_check_is_possible(GmError *error)
{
    const Path program = checker_path();
    return access(program.text, X_OK) == 0 ? GM_OK : file_fail(error, program.text, "run");
}

static GmStatus hold_in_memory(const GmBuffer *content, int *descriptor, GmError *error)
{
    static const char name[] = "a file in memory";
    if (content->failed)
        return gm_fail_memory(error);
    *descriptor = memfd_create(CHECKER, MFD_CLOEXEC);
    return *descriptor < 0 ? file_fail(error, name, "make")
                           : file_write_all(*descriptor, name, content->data, content->size, error);
}

static Path path_of_descriptor(int descriptor)
{
    return path_of("/proc/self/fd/%d", descriptor);
}

static GmStatus start_checker(Check *check, GmError *error)
{
    Path board = path_of_descriptor(check->board);
    Path certificate = path_of_descriptor(check->certificate);
    char *const arguments[] = {check->program.text, board.text, certificate.text, NULL};
    // Copying a descriptor onto itself keeps it open in this child alone.
    const int copies[][2] = {{check->board, check->board},
                             {check->certificate, check->certificate},
                             {check->output[1], STDOUT_FILENO},
                             {check->output[1], STDERR_FILENO}};
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return gm_fail_memory(error);
    int failure = 0;
    for (size_t i = 0; i < sizeof copies / sizeof *copies && failure == 0; i++)
        failure = posix_spawn_file_actions_adddup2(&actions, copies[i][0], copies[i][1]);
    if (failure == 0)
        failure = posix_spawn(&check->child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    errno = failure;
    return failure == 0 ? GM_OK : file_fail(error, check->program.text, "run");
}

// Keeps the first line of what the checker says. Returns its exit status, or -1 if it had none.
static int await_checker(const Check *check, const GmStop *stop, char *line, size_t room)
{
    size_t length = 0;
    for (bool listening = true; listening && length + 1 < room;) {
        if (gm_stop_requested(stop))
            kill(check->child, SIGKILL);
        if (poll(&(struct pollfd){check->output[0], POLLIN, 0}, 1, POLL_MILLISECONDS) <= 0)
            continue;
        const ssize_t size = read(check->output[0], line + length, room - 1 - length);
        listening = size > 0;
        length += listening ? (size_t)size : 0;
    }
    line[length] = '\0';
    line[strcspn(line, "\n")] = '\0';
    int outcome = 0;
    return waitpid(check->child, &outcome, 0) > 0 && WIFEXITED(outcome) ? WEXITSTATUS(outcome) : -1;
}

static GmStatus hear_verdict(const Check *check, const char *name, const GmStop *stop,
                             int64_t *bound, GmError *error)
{
    char line[GM_ERROR_SIZE];
    const int outcome = await_checker(check, stop, line, sizeof line);
    char *end = NULL;
    *bound = strtoll(line, &end, 10);
    if (outcome == EXIT_SUCCESS && end != line && *end == '\0')
        return GM_OK;
    if (gm_stop_requested(stop))
        return GM_STOPPED;
    const Path blame = path_of(CHECKER ": %s:", path_of_descriptor(check->certificate).text);
    const size_t length = strlen(blame.text);
    if (outcome == CHECKER_REJECTS && strncmp(line, blame.text, length) == 0 &&
        !strstr(line, "out of memory") && !strstr(line, ": cannot "))
        return gm_fail(error, GM_BAD_INPUT, "%s:%s", name, line + length);
    return gm_fail(error, GM_IO_FAILURE, "%s: %s gave no verdict on it%s%s", name,
                   check->program.text, *line ? ": " : "", line);
}

static GmStatus check_descriptor(const GmAzulBoard *board, int certificate, const char *name,
                                 const GmStop *stop, int64_t *bound, GmError *error)
{
    Check check = {.program = checker_path(), .board = -1, .certificate = certificate};
    GmBuffer text = {0};
    gm_azul_board_format(board, &text);
    GmStatus status = hold_in_memory(&text, &check.board, error);
    gm_buffer_free(&text);
    if (status == GM_OK && pipe2(check.output, O_CLOEXEC) != 0)
        status = file_fail(error, check.program.text, "run");
    if (status == GM_OK) {
        status = start_checker(&check, error);
        close(check.output[1]);
        if (status == GM_OK)
            status = hear_verdict(&check, name, stop, bound, error);
        close(check.output[0]);
    }
    if (check.board >= 0)
        close(check.board);
    return status;
}

GmStatus certificate_check(const GmAzulBoard *board, const GmBuffer *certificate, const char *name,
                           const GmStop *stop, int64_t *bound, GmError *error)
{
    int descriptor = -1;
    GmStatus status = hold_in_memory(certificate, &descriptor, error);
    if (status == GM_OK)
        status = check_descriptor(board, descriptor, name, stop, bound, error);
    if (descriptor >= 0)
        close(descriptor);
    return status;
}

GmStatus certificate_check_file(const GmAzulBoard *board, const char *path, const GmStop *stop,
                                int64_t *bound, GmError *error)
{
    FILE *stream;
    GmStatus status = file_open(path, &stream, error);
    if (status == GM_OK) {
        status = check_descriptor(board, fileno(stream), path, stop, bound, error);
        fclose(stream);
    }
    return status;
}
