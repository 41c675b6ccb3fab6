// SIGINT, SIGTERM, SIGHUP, SIGUSR2 and SIGXCPU ask the program to stop, and SIGUSR1 to publish.
// They always have a handler, because a process that runs as PID 1 would otherwise ignore them.
#ifndef OS_SIGNALS_H
#define OS_SIGNALS_H

#include <stdbool.h>

enum { SIGNAL_EXIT_BASE = 128 };

// From now on a signal to stop ends the process at once, with status 128 + its number. A closed
// pipe or a file size limit fails the write instead of killing the process.
void signals_install(void);

// From now on the first signal is only noted, and the program has a short time to save its work
// and leave. After that time, or at a second signal, it prints `farewell` and ends.
void signals_defer(const char *farewell);

// Prints the farewell, for a program that leaves by itself.
void signals_bid_farewell(void);

// The first signal that was noted, or 0.
int signals_received(void);

// Whether SIGUSR1 has come since the last call.
bool signals_take_publish_request(void);

#endif
