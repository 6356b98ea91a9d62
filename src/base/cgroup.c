#include "base/cgroup.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROOT "/sys/fs/cgroup"

enum { LINE_SIZE = 1024 };

/* A limit is one number, or a quota and its period. "max" and -1 mean none. */
static double read_limit(const char *folder, const char *name)
{
    char path[2 * LINE_SIZE];
    char line[LINE_SIZE] = "";
    snprintf(path, sizeof path, ROOT "%s/%s", folder, name);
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

/* This process's folder in the unified hierarchy, or "". */
static void own_folder(char folder[LINE_SIZE])
{
    char line[LINE_SIZE];
    folder[0] = '\0';
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (!file)
        return;
    while (fgets(line, sizeof line, file))
        if (strncmp(line, "0::", 3) == 0)
            snprintf(folder, LINE_SIZE, "%.*s", (int)strcspn(line + 3, "\n"), line + 3);
    fclose(file);
}

/* The tightest limit from the process's own group up to the root. */
static double unified_limit(const char *name)
{
    char folder[LINE_SIZE];
    own_folder(folder);
    double limit = read_limit(folder, name);
    for (char *slash; (slash = strrchr(folder, '/')) != NULL;) {
        *slash = '\0';
        limit = fmin(limit, read_limit(folder, name));
    }
    return limit;
}

double cgroup_processors(void)
{
    double quota = read_limit("/cpu", "cpu.cfs_quota_us");
    double legacy = isfinite(quota) ? quota / read_limit("/cpu", "cpu.cfs_period_us") : quota;
    return fmin(unified_limit("cpu.max"), legacy);
}

double cgroup_memory(void)
{
    return fmin(unified_limit("memory.max"), read_limit("/memory", "memory.limit_in_bytes"));
}
