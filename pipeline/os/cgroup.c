// The limits that containers and batch systems set through control groups.
#include "os/files.h"
#include "os/machine.h"

#include <stdlib.h>
#include <string.h>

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

// A container often sees its own group at the top of the mount; the walk upwards ends there too.
static void apply_ancestry(CgroupLimits *limits, const char *mount, const char *group)
{
    Path path = path_of("%s", group);
    for (char *end = strchr(path.text, '\0'); end; end = strrchr(path.text, '/')) {
        *end = '\0';
        apply_group(limits, path_of("%s%s", mount, path.text).text);
    }
}

static bool lists(const char *controllers, const char *one)
{
    return strstr(path_of(",%s,", controllers).text, path_of(",%s,", one).text) != NULL;
}

// A line of /proc/self/cgroup is "ID:CONTROLLERS:GROUP", with no controllers in v2. In v1 a mount
// is named after its controllers, though not always in the same order.
static void apply_hierarchy(CgroupLimits *limits, const char *top, char *line)
{
    strsep(&line, ":");
    const char *controllers = strsep(&line, ":");
    if (line && !*controllers)
        apply_ancestry(limits, top, line);
    if (!line || !(lists(controllers, "cpu") || lists(controllers, "memory")))
        return;
    const char *wanted = lists(controllers, "cpu") ? "cpu" : "memory";
    Listing mounts;
    GmError ignored;
    folder_list(top, &mounts, &ignored);
    for (size_t i = 0; i < mounts.count; i++)
        if (lists(listing_name(&mounts, i), wanted))
            apply_ancestry(limits, path_of("%s/%s", top, listing_name(&mounts, i)).text, line);
    listing_free(&mounts);
}

CgroupLimits cgroup_limits(const char *root)
{
    CgroupLimits limits = {UINT32_MAX, SIZE_MAX};
    GmBuffer groups = {0};
    GmError ignored;
    file_read(path_of("%s/proc/self/cgroup", root).text, &groups, &ignored);
    for (char *rest = groups.data; rest;)
        apply_hierarchy(&limits, path_of("%s/sys/fs/cgroup", root).text, strsep(&rest, "\n"));
    gm_buffer_free(&groups);
    return limits;
}
