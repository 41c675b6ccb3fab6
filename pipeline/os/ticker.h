// A thread that calls a function ten times a second, until it is stopped.
#ifndef OS_TICKER_H
#define OS_TICKER_H

#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>

typedef struct {
    void (*tick)(void *context);
    void *context;
    sem_t stop;
    pthread_t thread;
    bool is_running;
} Ticker;

// If the system refuses the thread, this warns, and the run goes on without.
void ticker_start(Ticker *ticker, void (*tick)(void *context), void *context);
// Waits for a tick that is under way.
void ticker_stop(Ticker *ticker);

#endif
