#include "base/bell.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

bool bell_open(struct bell *bell, struct error *error)
{
    int ends[2] = {-1, -1};
    bool opened = pipe2(ends, O_CLOEXEC | O_NONBLOCK) == 0;
    *bell = (struct bell){.listen_fd = ends[0], .ring_fd = ends[1]};
    return opened || FAIL_RUNTIME(error, "cannot make a pipe: %s", strerror(errno));
}

void bell_close(struct bell *bell)
{
    /* The two are equal in a bell that is zeroed, closed or failed to open. */
    if (bell->listen_fd != bell->ring_fd) {
        close(bell->listen_fd);
        close(bell->ring_fd);
    }
    *bell = (struct bell){-1, -1};
}

void bell_ring(const struct bell *bell)
{
    int interrupted_errno = errno;
    if (write(bell->ring_fd, "", 1) < 0) /* a full pipe is ringing already */
        errno = interrupted_errno;
}

void bell_silence(const struct bell *bell)
{
    char rings[256];
    while (read(bell->listen_fd, rings, sizeof rings) == sizeof rings) {
    }
}
