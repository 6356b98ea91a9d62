/* Loaded before the OpenCL library, this makes its device pass for a GPU and fail as the
 * specification allows. OPENCL_FAULT says where: "launch" as a driver that allocates lazily, or
 * "read" when a part of a grid is read back. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Declares `real`, the function of that name in the next library. */
#define FIND_REAL(name)                                                                            \
    __typeof__(name) *real;                                                                        \
    *(void **)&real = dlsym(RTLD_NEXT, #name)

static bool fails(const char *call)
{
    const char *fault = getenv("OPENCL_FAULT");
    return fault && strcmp(fault, call) == 0;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value,
                       size_t *size_ret)
{
    FIND_REAL(clGetDeviceInfo);
    cl_int status = real(device, name, size, value, size_ret);
    if (value && name == CL_DEVICE_TYPE)
        *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    if (value && name == CL_DEVICE_HOST_UNIFIED_MEMORY)
        *(cl_bool *)value = CL_FALSE;
    return status;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dim,
                              const size_t *offset, const size_t *size, const size_t *work_size,
                              cl_uint num_events, const cl_event *wait_list, cl_event *event)
{
    FIND_REAL(clEnqueueNDRangeKernel);
    return fails("launch")
               ? CL_MEM_OBJECT_ALLOCATION_FAILURE
               : real(queue, kernel, dim, offset, size, work_size, num_events, wait_list, event);
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                               const size_t *buffer_origin, const size_t *host_origin,
                               const size_t *region, size_t buffer_row_pitch,
                               size_t buffer_slice_pitch, size_t host_row_pitch,
                               size_t host_slice_pitch, void *ptr, cl_uint num_events,
                               const cl_event *wait_list, cl_event *event)
{
    FIND_REAL(clEnqueueReadBufferRect);
    return fails("read") ? CL_OUT_OF_RESOURCES
                         : real(queue, buffer, blocking, buffer_origin, host_origin, region,
                                buffer_row_pitch, buffer_slice_pitch, host_row_pitch,
                                host_slice_pitch, ptr, num_events, wait_list, event);
}
