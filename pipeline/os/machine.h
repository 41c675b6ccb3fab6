// How much of the machine this process may use.
#ifndef OS_MACHINE_H
#define OS_MACHINE_H

#include <stddef.h>
#include <stdint.h>

// For the start of main(), before any thread exists. Under `ulimit -v` or `-d`, it makes threads
// thrifty with address space.
void machine_prepare(void);

// The least of the CPU affinity, the cgroup quota and OpenMP's settings. OpenMP's own default
// ignores the quota, and so starts 128 threads in a container that may use 4 cores.
uint32_t machine_workers(void);

// The least of the physical memory, the cgroup limit, and what `ulimit -v` and `-d` leave.
size_t machine_memory(void);

// The most memory that this program has held, or 0 if the system does not say. getrusage() would
// count that of the program which started it.
size_t machine_peak_memory(void);

// The size that a team of `wanted` workers will really have, with room for one thread beside it.
// OpenMP would exit at the first thread that the system refuses.
uint32_t machine_threads(uint32_t wanted);

#endif
