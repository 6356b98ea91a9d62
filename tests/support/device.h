/* For tests that need OpenCL. */
#ifndef SILT_TESTS_SUPPORT_DEVICE_H
#define SILT_TESTS_SUPPORT_DEVICE_H

/* Skips the test unless this build has OpenCL and this machine a device. */
void need_opencl_device(void);

#endif
