#include "os/machine.h"

#include "os/files.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Reads up to two numbers from a control file. "max", -1 and a missing file all give 0.
static void read_numbers(const char *folder, const char *name, uint64_t numbers[2])
{
    GmBuffer content = {0};
    GmError ignored;
    file_read(path_of("%s/%s", folder, name).text, &content, &ignored);
    char *rest;
    const long long first = strtoll(gm_buffer_text(&content), &rest, 10);
    numbers[0] = first > 0 ? (uint64_t)first : 0;
    numbers[1] = strtoull(rest, NULL, 10);
    gm_buffer_free(&content);
}

static void apply_quota(CgroupLimits *limits, uint64_t quota, uint64_t period)
{
    const uint64_t cpus = quota > 0 && period > 0 ? (quota - 1) / period + 1 : UINT32_MAX;
    if (cpus < limits->cpus)
        limits->cpus = (uint32_t)cpus;
}

static void apply_group(CgroupLimits *limits, const char *folder)
{
    uint64_t numbers[2];
    uint64_t period[2];
    read_numbers(folder, "cpu.max", numbers);
    apply_quota(limits, numbers[0], numbers[1]);
    read_numbers(folder, "cpu.cfs_quota_us", numbers);
    read_numbers(folder, "cpu.cfs_period_us", period);
    apply_quota(limits, numbers[0], period[0]);

    static const char *const MEMORY[] = {"memory.max", "memory.high", "memory.limit_in_bytes"};
    for (size_t i = 0; i < sizeof MEMORY / sizeof *MEMORY; i++) {
        read_numbers(folder, MEMORY[i], numbers);
        if (numbers[0] > 0 && numbers[0] < limits->bytes)
            limits->bytes = (size_t)numbers[0];
    }
}

// A line of /proc/self/cgroup is "ID:CONTROLLERS:GROUP", with no controllers in v2. A container
// often sees its own group at the top of the mount; the walk upwards ends there too.
static void apply_hierarchy(CgroupLimits *limits, const char *root, char *line)
{
    strsep(&line, ":");
    const char *controllers = strsep(&line, ":");
    if (!line || (*controllers && !strstr(controllers, "cpu") && !strstr(controllers, "memory")))
        return;
    for (char *end = strchr(line, '\0'); end; end = strrchr(line, '/')) {
        *end = '\0';
        apply_group(limits, path_of("%s/sys/fs/cgroup/%s%s", root, controllers, line).text);
    }
}

CgroupLimits machine_cgroup_limits(const char *root)
{
    CgroupLimits limits = {UINT32_MAX, SIZE_MAX};
    GmBuffer groups = {0};
    GmError ignored;
    file_read(path_of("%s/proc/self/cgroup", root).text, &groups, &ignored);
    for (char *rest = groups.data; rest;)
        apply_hierarchy(&limits, root, strsep(&rest, "\n"));
    gm_buffer_free(&groups);
    return limits;
}

uint32_t machine_workers(void)
{
    // The first follows the affinity; the second is OMP_NUM_THREADS, or else the same.
    const int cpus = omp_get_num_procs();
    const int threads = omp_get_max_threads();
    const uint32_t workers = (uint32_t)(cpus < threads ? cpus : threads);
    const uint32_t quota = machine_cgroup_limits("").cpus;
    return quota < workers ? quota : workers;
}

size_t machine_memory(void)
{
    const long pages = sysconf(_SC_PHYS_PAGES);
    const size_t physical = pages > 0 ? (size_t)pages * (size_t)sysconf(_SC_PAGESIZE) : SIZE_MAX;
    const size_t limit = machine_cgroup_limits("").bytes;
    return limit < physical ? limit : physical;
}

size_t machine_peak_memory(void)
{
    static const char FIELD[] = "\nVmHWM:";
    GmBuffer status = {0};
    GmError ignored;
    file_read("/proc/self/status", &status, &ignored);
    const char *line = strstr(gm_buffer_text(&status), FIELD);
    const size_t kilobytes = line ? strtoul(line + strlen(FIELD), NULL, 10) : 0;
    gm_buffer_free(&status);
    return kilobytes << 10;
}

static void *wait_at(void *gate)
{
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

uint32_t machine_threads(uint32_t wanted)
{
    pthread_t *threads = calloc(wanted, sizeof *threads);
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    uint32_t count = 1; // the caller
    pthread_mutex_lock(&gate);
    while (threads && count < wanted && pthread_create(&threads[count], NULL, wait_at, &gate) == 0)
        count++;
    pthread_mutex_unlock(&gate);
    for (uint32_t i = 1; i < count; i++)
        pthread_join(threads[i], NULL);
    free(threads);
    // What ran out may have been address space, so at a refusal leave half of it for the work.
    return count == wanted ? count : (count + 1) / 2;
}
