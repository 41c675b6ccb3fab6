#include "os/machine.h"
#include "support/scratch.h"
#include "support/suite.h"

static void expect_limits(uint32_t cpus, size_t bytes)
{
    const CgroupLimits limits = cgroup_limits(scratch_path("").text);
    ck_assert_uint_eq(limits.cpus, cpus);
    ck_assert_uint_eq(limits.bytes, bytes);
}

START_TEST(no_cgroups_means_no_limits)
{
    expect_limits(UINT32_MAX, SIZE_MAX);
    scratch_write("proc/self/cgroup", "nonsense\n0::/\n");
    scratch_write("sys/fs/cgroup/cpu.max", "max 100000\n");
    scratch_write("sys/fs/cgroup/memory.max", "max\n");
    expect_limits(UINT32_MAX, SIZE_MAX);
}
END_TEST

START_TEST(v2_takes_the_tightest_ancestor_and_rounds_up)
{
    scratch_write("proc/self/cgroup", "0::/slurm/job:7/step\n");
    scratch_write("sys/fs/cgroup/slurm/cpu.max", "800000 100000\n");
    scratch_write("sys/fs/cgroup/slurm/job:7/cpu.max", "250000 100000\n");
    scratch_write("sys/fs/cgroup/slurm/job:7/step/cpu.max", "max 100000\n");
    scratch_write("sys/fs/cgroup/slurm/memory.max", "1000000\n");
    scratch_write("sys/fs/cgroup/slurm/job:7/step/memory.max", "2000000\n");
    scratch_write("sys/fs/cgroup/other/cpu.max", "100000 100000\n");
    expect_limits(3, 1000000);
}
END_TEST

START_TEST(v1_in_a_container_finds_its_group_at_the_top)
{
    scratch_write("proc/self/cgroup", "5:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n");
    scratch_write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "400000\n");
    scratch_write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    scratch_write("sys/fs/cgroup/memory/memory.limit_in_bytes", "536870912\n");
    expect_limits(4, 536870912);

    scratch_write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    expect_limits(UINT32_MAX, 536870912);
    scratch_write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "1000\n");
    expect_limits(1, 536870912);
}
END_TEST

START_TEST(v1_controllers_come_in_any_order)
{
    scratch_write("proc/self/cgroup", "4:cpuset:/small\n3:cpuacct,cpu:/job\n");
    scratch_write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "300000\n");
    scratch_write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
    scratch_write("sys/fs/cgroup/cpu,cpuacct/small/cpu.cfs_quota_us", "100000\n");
    scratch_write("sys/fs/cgroup/cpu,cpuacct/small/cpu.cfs_period_us", "100000\n");
    expect_limits(3, SIZE_MAX);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, scratch_make, scratch_remove);
    tcase_add_test(tests, no_cgroups_means_no_limits);
    tcase_add_test(tests, v2_takes_the_tightest_ancestor_and_rounds_up);
    tcase_add_test(tests, v1_in_a_container_finds_its_group_at_the_top);
    tcase_add_test(tests, v1_controllers_come_in_any_order);
}
