/* The OpenCL devices of this machine, numbered from 0 as --device counts them. driver.c defines
 * these functions, or absent.c in a build without OpenCL. */
#ifndef SILT_ENGINE_OPENCL_DEVICES_H
#define SILT_ENGINE_OPENCL_DEVICES_H

#include "base/error.h"

#include <stddef.h>

struct device_summary {
    char name[128];
    char platform[128];
    const char *kind; /* "gpu", "cpu" or "accelerator" */
    size_t memory;    /* bytes */
};

/* The caller frees the list, which is empty where no driver is installed. Fails in a build without
 * OpenCL. */
bool devices_list(struct device_summary **devices, size_t *count, struct error *error);

/* For a back end that needs a device: fails, and says why, in a build without OpenCL. */
bool devices_check_support(struct error *error);

#endif
