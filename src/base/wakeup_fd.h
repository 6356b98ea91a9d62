/* A self-pipe that wakes a thread from poll(). Signalling is async-signal-safe, and several signals
 * count as one. */
#ifndef SILT_BASE_WAKEUP_FD_H
#define SILT_BASE_WAKEUP_FD_H

#include "base/error.h"

struct wakeup_fd {
    int read_fd; /* readable once it is signalled */
    int write_fd;
};

bool wakeup_fd_open(struct wakeup_fd *wakeup, struct error *error);
void wakeup_fd_close(struct wakeup_fd *wakeup);
void wakeup_fd_signal(const struct wakeup_fd *wakeup);

/* Call before looking at what was signalled, so that no signal is missed. */
void wakeup_fd_clear(const struct wakeup_fd *wakeup);

#endif
