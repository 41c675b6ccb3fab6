#include "os/signals.h"

#include "os/clock.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

// We promise to be gone 2 seconds after a signal; the rest is for the kernel to free our memory.
static const struct itimerval GRACE = {.it_value = {.tv_sec = 1, .tv_usec = 600000}};

// timeout(1) signals a process and then its whole group. So soon after, that is still one request.
static const double ECHO_SECONDS = 0.02;

static atomic_int received;
static atomic_bool publishing_is_wanted;
static _Atomic double first_heard;
static const char *_Atomic farewell_text;

void signals_bid_farewell(void)
{
    const char *text = atomic_exchange(&farewell_text, NULL);
    const ssize_t written = text ? write(STDERR_FILENO, text, strlen(text)) : 0;
    (void)written;
}

static _Noreturn void leave(int number)
{
    signals_bid_farewell();
    _exit(SIGNAL_EXIT_BASE + number);
}

static void on_stop(int number)
{
    const double now = clock_wall();
    double first = 0;
    // The kernel repeats this one every CPU second, which on many cores is at once.
    if (number == SIGXCPU && first_heard != 0)
        return;
    if (!farewell_text)
        leave(number);
    if (atomic_compare_exchange_strong(&first_heard, &first, now)) {
        received = number;
        setitimer(ITIMER_REAL, &GRACE, NULL);
    } else if (number != SIGXCPU && now - first > ECHO_SECONDS) {
        leave(number);
    }
}

static void on_publish(int number)
{
    (void)number;
    publishing_is_wanted = true;
}

static void on_grace_over(int number)
{
    leave(received ? received : number);
}

static void handle(int number, void (*handler)(int))
{
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(number, &action, NULL);
}

void signals_install(void)
{
    handle(SIGINT, on_stop);
    handle(SIGTERM, on_stop);
    handle(SIGUSR2, on_stop);
    handle(SIGXCPU, on_stop);
    handle(SIGUSR1, on_publish);
    handle(SIGALRM, on_grace_over);
    handle(SIGCHLD, SIG_DFL); // were it inherited as ignored, no child's status could be had
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);

    // Under nohup, SIGHUP stays ignored.
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        handle(SIGHUP, on_stop);
}

void signals_defer(const char *farewell)
{
    farewell_text = farewell;
}

int signals_received(void)
{
    return received;
}

bool signals_take_publish_request(void)
{
    return atomic_exchange(&publishing_is_wanted, false);
}
