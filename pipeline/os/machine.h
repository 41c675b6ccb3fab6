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
CgroupLimits machine_cgroup_limits(const char *root);

// The least of the CPU affinity, the cgroup quota and OMP_NUM_THREADS. OpenMP's own default
// ignores the quota, and so starts 128 threads in a container that may use 4 cores.
uint32_t machine_workers(void);

// The lesser of the physical memory and the cgroup limit.
size_t machine_memory(void);

// The most memory that this program has held, or 0 if the system does not say. getrusage() would
// count that of the program which started it.
size_t machine_peak_memory(void);

// How many of `wanted` threads the system will let us have. OpenMP would exit at the first refusal.
uint32_t machine_threads(uint32_t wanted);

#endif
