/* Wall time, for pacing and measuring. Physics never reads it. */
#ifndef SILT_BASE_CLOCK_H
#define SILT_BASE_CLOCK_H

/* Seconds since an arbitrary start; never goes back. */
double clock_now(void);

/* A timeout for poll() that ends at `deadline`, rounded up; -1 if the deadline is infinite. */
int clock_timeout(double deadline);

#endif
