// How much of the machine this process may use.
#ifndef OS_MACHINE_H
#define OS_MACHINE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t cpus; // the quota, rounded up; UINT32_MAX if there is none
    size_t bytes;  // SIZE_MAX if there is no limit
} CgroupLimits;

// The tightest limits on this process's control groups, v1 or v2, and on their ancestors.
// `root` is put before every path that is read: "", or a made-up tree in tests.
CgroupLimits cgroup_limits(const char *root);

// For the start of main(), before any thread exists. It sets the size of threads' stacks, and under
// `ulimit -v` or `-d` makes them thrifty with address space.
void machine_prepare(void);

// The least of the CPU affinity, the cgroup quota and OpenMP's settings. OpenMP's own default
// ignores the quota, and so starts 128 threads in a container that may use 4 cores.
uint32_t machine_workers(void);

// The least of the physical memory, the cgroup limit, and what `ulimit -v` and `-d` leave.
size_t machine_memory(void);

// When the process began, on clock_wall().
double machine_start(void);

// The CPU time of this process, and of the children that it has waited for.
double machine_cpu_seconds(void);

// The most memory that this program has held, or 0 if the system does not say. getrusage() would
// count that of the program which started it.
size_t machine_peak_memory(void);

// The size that a team of `wanted` workers will really have, with room for one thread beside it.
// OpenMP would exit at the first thread that the system refuses.
uint32_t machine_threads(uint32_t wanted);

#endif
