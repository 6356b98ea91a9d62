/* Wakes a thread that sleeps in poll(). Rings do not add up, and a signal handler may ring. */
#ifndef SILT_BASE_BELL_H
#define SILT_BASE_BELL_H

#include "base/error.h"

struct bell {
    int listen_fd; /* readable once the bell has rung */
    int ring_fd;
};

bool bell_open(struct bell *bell, struct error *error);
void bell_close(struct bell *bell);
void bell_ring(const struct bell *bell);

/* Call before looking at what the ring announced, so that no ring is missed. */
void bell_silence(const struct bell *bell);

#endif
