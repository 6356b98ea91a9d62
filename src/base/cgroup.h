/* The limits that Linux control groups put on this process. */
#ifndef SILT_BASE_CGROUP_H
#define SILT_BASE_CGROUP_H

/* Both are infinite where there is no limit. `root` is "", or a folder that stands for it. */
double cgroup_processors(const char *root);
double cgroup_memory(const char *root); /* bytes */

#endif
