#include "engine/opencl/driver.h"

#include "base/arithmetic.h"
#include "base/memory.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { PLATFORM_LIMIT = 16, PROPERTY_TEXT_SIZE = 1024 };

static int silence_standard_error(void)
{
    int copy = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (copy < 0)
        return -1;
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    return copy;
}

void driver_guard_begin(struct driver_guard *guard)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &guard->mask);

    memset(guard->actions, 0, sizeof guard->actions);
    for (int number = 1; number < NSIG; number++)
        sigaction(number, NULL, &guard->actions[number]);
    guard->standard_error = silence_standard_error();
}

void driver_guard_end(const struct driver_guard *guard)
{
    if (guard->standard_error >= 0) {
        dup2(guard->standard_error, STDERR_FILENO);
        close(guard->standard_error);
    }
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0 &&
            action.sa_handler != guard->actions[number].sa_handler)
            sigaction(number, &guard->actions[number], NULL);
    }
    pthread_sigmask(SIG_SETMASK, &guard->mask, NULL);
}

int driver_find_devices(cl_device_id devices[DEVICE_LIMIT])
{
    struct driver_guard guard;
    driver_guard_begin(&guard);
    cl_platform_id platforms[PLATFORM_LIMIT];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(PLATFORM_LIMIT, platforms, &platform_count) != CL_SUCCESS)
        platform_count = 0;

    int count = 0;
    for (cl_uint i = 0; i < platform_count && i < PLATFORM_LIMIT && count < DEVICE_LIMIT; i++) {
        cl_uint room = (cl_uint)(DEVICE_LIMIT - count), found = 0;
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, room, devices + count, &found) ==
            CL_SUCCESS)
            count += min_int((int)found, (int)room);
    }
    driver_guard_end(&guard);
    return count;
}

cl_uint driver_small_number(cl_device_id device, cl_device_info property)
{
    cl_uint value = 0;
    clGetDeviceInfo(device, property, sizeof value, &value, NULL);
    return value;
}

cl_ulong driver_large_number(cl_device_id device, cl_device_info property)
{
    cl_ulong value = 0;
    clGetDeviceInfo(device, property, sizeof value, &value, NULL);
    return value;
}

/* Some drivers pad their names with spaces. */
static void copy_name(char *name, size_t size, const char *text)
{
    size_t length = 0;
    for (text += strspn(text, " "); *text && length + 1 < size; text++)
        name[length++] = *text >= ' ' && *text <= '~' ? *text : '?';
    while (length > 0 && name[length - 1] == ' ')
        length--;
    name[length] = '\0';
}

void driver_describe(cl_device_id device, struct device_summary *summary)
{
    char name[PROPERTY_TEXT_SIZE] = "", platform_name[PROPERTY_TEXT_SIZE] = "";
    cl_platform_id platform = NULL;
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name - 1, name, NULL);
    clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name - 1, platform_name, NULL);
    copy_name(summary->name, sizeof summary->name, name);
    copy_name(summary->platform, sizeof summary->platform, platform_name);

    cl_device_type type = driver_large_number(device, CL_DEVICE_TYPE);
    summary->kind = type & CL_DEVICE_TYPE_GPU   ? "gpu"
                    : type & CL_DEVICE_TYPE_CPU ? "cpu"
                                                : "accelerator";
    summary->memory = (size_t)driver_large_number(device, CL_DEVICE_GLOBAL_MEM_SIZE);
}

bool devices_check_support(struct error *error)
{
    (void)error;
    return true;
}

bool devices_list(struct device_summary **devices, size_t *count, struct error *error)
{
    cl_device_id found[DEVICE_LIMIT];
    *count = (size_t)driver_find_devices(found);
    *devices = memory_new(*count, sizeof **devices, error);
    if (!*devices)
        return false;
    for (size_t i = 0; i < *count; i++)
        driver_describe(found[i], &(*devices)[i]);
    return true;
}
