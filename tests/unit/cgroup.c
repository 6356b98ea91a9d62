/* The limits of control groups, read from a mock of their files. */
#include "base/cgroup.h"
#include "io/atomic_file.h"
#include "support/check.h"
#include "support/scratch.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void put(const char *name, const char *text)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s", name);
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    scratch_write(path, text);
}

TEST(version_1_limits_a_job_by_its_own_group_and_those_above)
{
    put("proc/self/cgroup", "5:cpuset:/\n4:memory:/jobs/7\n3:cpuacct,cpu:/jobs/7\n0::/\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    put("sys/fs/cgroup/memory/jobs/7/memory.limit_in_bytes", "104857600\n");
    put("sys/fs/cgroup/cpu/jobs/7/cpu.cfs_quota_us", "-1\n");
    put("sys/fs/cgroup/cpu/jobs/7/cpu.cfs_period_us", "100000\n");
    assert_exactly(cgroup_memory("."), 104857600);
    assert_true(isinf(cgroup_processors(".")));
    put("sys/fs/cgroup/cpu/jobs/cpu.cfs_quota_us", "75000\n");
    put("sys/fs/cgroup/cpu/jobs/cpu.cfs_period_us", "50000\n");
    assert_exactly(cgroup_processors("."), 1.5);
}

TEST(container_has_its_group_mounted_as_the_root)
{
    put("proc/self/cgroup", "4:memory:/docker/abc\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000000\n");
    assert_exactly(cgroup_memory("."), 5000000);
}

TEST(version_2_has_one_hierarchy)
{
    put("proc/self/cgroup", "0::/user/job\n");
    put("sys/fs/cgroup/user/job/memory.max", "max\n");
    put("sys/fs/cgroup/user/memory.max", "7000000\n");
    put("sys/fs/cgroup/user/job/cpu.max", "300000 100000\n");
    assert_exactly(cgroup_memory("."), 7000000);
    assert_exactly(cgroup_processors("."), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(version_1_limits_a_job_by_its_own_group_and_those_above),
        SCRATCH_TEST(container_has_its_group_mounted_as_the_root),
        SCRATCH_TEST(version_2_has_one_hierarchy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
