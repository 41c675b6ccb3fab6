// The limits that containers and batch systems set through control groups.
#ifndef OS_CGROUP_H
#define OS_CGROUP_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t cpus; // the quota, rounded up; UINT32_MAX if there is none
    size_t bytes;  // SIZE_MAX if there is no limit
} CgroupLimits;

// The tightest limits on this process's control groups, v1 or v2, and on their ancestors.
// `root` is put before every path that is read: "", or a made-up tree in tests.
CgroupLimits cgroup_limits(const char *root);

#endif
