#include "os/machine.h"

#include "os/clock.h"
#include "os/files.h"

#include <malloc.h>
#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    // What glibc gives a thread under `ulimit -s unlimited`, so it has to be enough anyway.
    STACK_BYTES = 2 << 20,
    // The address space that each further malloc arena reserves, whatever it holds.
    ARENA_BYTES = 64 << 20,
    // Under a limit, arenas and stacks may take one part in so many.
    ARENAS_SHARE = 16,
    STACKS_SHARE = 8,
};

// What the code, its libraries and the first stack took before any work.
static size_t mapped_at_start;
static double started_at;

// These variables are set for other programs, to gigabytes or to less than a worker needs. OpenMP
// reads them as it is loaded, so they are hidden before that, when not even libc is ready.
__attribute__((no_sanitize("address", "thread"))) static void
hide_stack_sizes(int count, char **arguments, char **environment)
{
    static const char *const NAMES[] = {"OMP_STACKSIZE", "GOMP_STACKSIZE", "KMP_STACKSIZE", NULL};
    (void)count, (void)arguments;
    for (; *environment; environment++) {
        for (const char *const *name = NAMES; *name; name++) {
            size_t same = 0;
            while ((*name)[same] && (*name)[same] == (*environment)[same])
                same++;
            if (!(*name)[same])
                **environment = '_';
        }
    }
}

__attribute__((section(".preinit_array"),
               used)) static void (*const BEFORE_LIBRARIES)(int, char **,
                                                            char **) = hide_stack_sizes;

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

// A field of /proc/self/status that counts kilobytes, in bytes; 0 if it is not there.
static size_t status_bytes(const char *field)
{
    GmBuffer status = {0};
    GmError ignored;
    file_read("/proc/self/status", &status, &ignored);
    const char *line = strstr(gm_buffer_text(&status), field);
    const size_t kilobytes = line ? strtoul(line + strlen(field), NULL, 10) : 0;
    gm_buffer_free(&status);
    return kilobytes << 10;
}

// The lesser of `ulimit -v` and `ulimit -d`, or SIZE_MAX.
static size_t address_limit(void)
{
    struct rlimit space = {RLIM_INFINITY, RLIM_INFINITY};
    struct rlimit data = space;
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    return least((size_t)space.rlim_cur, (size_t)data.rlim_cur);
}

static size_t further_arenas(size_t limit)
{
    return least(limit / ARENAS_SHARE / ARENA_BYTES, INT16_MAX);
}

void machine_prepare(void)
{
    started_at = clock_wall() - clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        pthread_setattr_default_np(&attributes);
        pthread_attr_destroy(&attributes);
    }
    const size_t limit = address_limit();
    if (limit == SIZE_MAX)
        return;
    mapped_at_start = status_bytes("\nVmSize:");
    mallopt(M_ARENA_MAX, 1 + (int)further_arenas(limit));
}

double machine_start(void)
{
    return started_at;
}

double machine_cpu_seconds(void)
{
    struct rusage children = {0};
    getrusage(RUSAGE_CHILDREN, &children);
    return clock_seconds(CLOCK_PROCESS_CPUTIME_ID) +
           (double)(children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
           (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) / 1e6;
}

static size_t largest_team(void)
{
    const size_t by_openmp = omp_get_max_active_levels() > 0 ? (size_t)omp_get_thread_limit() : 1;
    return least(by_openmp, 1 + address_limit() / STACKS_SHARE / STACK_BYTES);
}

uint32_t machine_workers(void)
{
    // The first follows the affinity; the second is OMP_NUM_THREADS, or else the same.
    const size_t workers = least((size_t)omp_get_num_procs(), (size_t)omp_get_max_threads());
    return (uint32_t)least(least(workers, largest_team()), cgroup_limits("").cpus);
}

size_t machine_memory(void)
{
    const long pages = sysconf(_SC_PHYS_PAGES);
    const size_t physical = pages > 0 ? (size_t)pages * (size_t)sysconf(_SC_PAGESIZE) : SIZE_MAX;
    const size_t limit = address_limit();
    const size_t overhead = mapped_at_start + further_arenas(limit) * ARENA_BYTES;
    return least(least(physical, cgroup_limits("").bytes), limit - least(overhead, limit / 2));
}

size_t machine_peak_memory(void)
{
    return status_bytes("\nVmHWM:");
}

static void *wait_at(void *gate)
{
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

uint32_t machine_threads(uint32_t wanted)
{
    omp_set_dynamic(false); // or the team would shrink with the load
    const uint32_t team = (uint32_t)least(wanted, largest_team());
    // The caller is one of the team, so as many new threads leave one over.
    pthread_t *threads = allocate(team, sizeof *threads);
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    uint32_t count = 0;
    pthread_mutex_lock(&gate);
    while (count < team && pthread_create(&threads[count], NULL, wait_at, &gate) == 0)
        count++;
    pthread_mutex_unlock(&gate);
    for (uint32_t i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    free(threads);
    // What ran out may have been address space, so at a refusal leave half of it for the work.
    return count == team ? team : count / 2 + 1;
}
