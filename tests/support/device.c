#include "support/device.h"

#include "engine/opencl/devices.h"
#include "support/check.h"

#include <stdlib.h>

void need_opencl_device(void)
{
    struct device_summary *devices;
    size_t count;
    bool listed = devices_list(&devices, &count, &(struct error){0});
    free(devices);
    if (!listed || count == 0)
        skip();
}
