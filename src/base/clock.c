#include "base/clock.h"

#include <limits.h>
#include <math.h>
#include <time.h>

double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

int clock_timeout(double deadline)
{
    if (deadline == INFINITY)
        return -1;
    return (int)fmin(fmax(ceil(1000 * (deadline - clock_now())), 0), INT_MAX);
}
