#include "base/wakeup_fd.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

bool wakeup_fd_open(struct wakeup_fd *wakeup, struct error *error)
{
    int ends[2] = {-1, -1};
    bool opened = pipe(ends) == 0;
    for (int i = 0; opened && i < 2; i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        fcntl(ends[i], F_SETFL, O_NONBLOCK);
    }
    *wakeup = (struct wakeup_fd){.read_fd = ends[0], .write_fd = ends[1]};
    return opened || FAIL_RUNTIME(error, "cannot make a pipe: %s", strerror(errno));
}

void wakeup_fd_close(struct wakeup_fd *wakeup)
{
    /* The two are equal in a wakeup that is zeroed, closed or failed to open. */
    if (wakeup->read_fd != wakeup->write_fd) {
        close(wakeup->read_fd);
        close(wakeup->write_fd);
    }
    *wakeup = (struct wakeup_fd){-1, -1};
}

void wakeup_fd_signal(const struct wakeup_fd *wakeup)
{
    int interrupted_errno = errno;
    if (write(wakeup->write_fd, "", 1) < 0) /* a full pipe is readable already */
        errno = interrupted_errno;
}

void wakeup_fd_clear(const struct wakeup_fd *wakeup)
{
    char rings[256];
    while (read(wakeup->read_fd, rings, sizeof rings) == sizeof rings) {
    }
}
