/* The limits that Linux control groups put on this process. */
#ifndef SILT_BASE_CGROUP_H
#define SILT_BASE_CGROUP_H

/* Both are infinite where there is no limit. */
double cgroup_processors(void);
double cgroup_memory(void); /* bytes */

#endif
