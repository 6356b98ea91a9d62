#include "base/cgroup.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 1024 };

/* A limit is one number, or a quota and its period. "max" and -1 mean none. */
static double read_limit(const char *folder, const char *name)
{
    char path[3 * LINE_SIZE];
    char line[LINE_SIZE] = "";
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return INFINITY;
    bool is_read = fgets(line, sizeof line, file) != NULL;
    fclose(file);
    char *rest;
    double limit = strtod(line, &rest);
    if (!is_read || limit <= 0)
        return INFINITY;
    double period = strtod(rest, NULL);
    return period > 0 ? limit / period : limit;
}

/* This process's group in the hierarchy of a controller of version 1, or with "" in the unified
 * one. A line reads "4:cpu,cpuacct:/jobs/7". */
static void find_group(const char *root, const char *controller, char group[LINE_SIZE])
{
    char line[LINE_SIZE];
    group[0] = '\0';
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *file = fopen(line, "re");
    if (!file)
        return;
    while (fgets(line, sizeof line, file)) {
        char *rest = line;
        strsep(&rest, ":");
        char *names = strsep(&rest, ":");
        while (rest && names)
            if (strcmp(strsep(&names, ","), controller) == 0)
                snprintf(group, LINE_SIZE, "%.*s", (int)strcspn(rest, "\n"), rest);
    }
    fclose(file);
}

/* The tightest limit from the process's own group up to the root. A container has only its own
 * group mounted, as the root. `period` may be NULL. */
static double tightest_limit(const char *root, const char *controller, const char *name,
                             const char *period)
{
    char group[LINE_SIZE];
    char folder[2 * LINE_SIZE];
    double tightest = INFINITY;
    find_group(root, controller, group);
    for (;;) {
        snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controller, group);
        double limit = read_limit(folder, name);
        tightest =
            fmin(tightest, period && isfinite(limit) ? limit / read_limit(folder, period) : limit);
        char *slash = strrchr(group, '/');
        if (!slash)
            return tightest;
        *slash = '\0';
    }
}

double cgroup_processors(const char *root)
{
    return fmin(tightest_limit(root, "", "cpu.max", NULL),
                tightest_limit(root, "cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"));
}

double cgroup_memory(const char *root)
{
    return fmin(tightest_limit(root, "", "memory.max", NULL),
                tightest_limit(root, "memory", "memory.limit_in_bytes", NULL));
}
