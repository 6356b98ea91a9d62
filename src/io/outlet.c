#include "io/outlet.h"

#include "base/bell.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"
#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A longer queue would only show a slow reader an older world. */
enum { QUEUE_SIZE = 1 << 16 };

struct outlet {
    char path[PATH_SIZE];
    int fd;
    atomic_int failure; /* an errno; EPIPE when the reader has left */
    bool interrupted;   /* a signal ended a wait, so the program is on its way out */

    pthread_mutex_t lock; /* of the queue */
    struct buffer queue;

    bool threaded;
    pthread_t thread;
    struct bell bell; /* rings for new lines and for `closing` */
    atomic_bool closing;
};

static size_t queued(struct outlet *outlet)
{
    pthread_mutex_lock(&outlet->lock);
    size_t size = outlet->queue.size;
    pthread_mutex_unlock(&outlet->lock);
    return size;
}

/* Once poll() allows it, a pipe takes PIPE_BUF bytes at once and without blocking. So whole lines
 * arrive whole, and the descriptor, which the shell may share, need not be made non-blocking. */
static void send_piece(struct outlet *outlet)
{
    struct buffer *queue = &outlet->queue;
    char piece[PIPE_BUF];
    pthread_mutex_lock(&outlet->lock);
    size_t size = queue->size < sizeof piece ? queue->size : sizeof piece;
    memcpy(piece, queue->data, size);
    pthread_mutex_unlock(&outlet->lock);

    const char *last = memrchr(piece, '\n', size);
    ssize_t sent = write(outlet->fd, piece, last ? (size_t)(last + 1 - piece) : size);
    if (sent < 0) {
        if (errno != EINTR && errno != EAGAIN)
            outlet->failure = errno;
        return;
    }
    pthread_mutex_lock(&outlet->lock);
    memmove(queue->data, queue->data + sent, queue->size - (size_t)sent);
    buffer_truncate(queue, queue->size - (size_t)sent);
    pthread_mutex_unlock(&outlet->lock);
}

/* False if the deadline or a signal came first. */
static bool drain(struct outlet *outlet, double deadline)
{
    while (!outlet->failure && queued(outlet) > 0) {
        if (poll(&(struct pollfd){outlet->fd, POLLOUT}, 1, clock_timeout(deadline)) <= 0)
            return false;
        send_piece(outlet);
    }
    return true;
}

static void *serve(void *context)
{
    struct outlet *outlet = context;
    while (!outlet->closing && !outlet->failure) {
        struct pollfd waits[] = {
            {outlet->bell.listen_fd, POLLIN},
            {queued(outlet) > 0 ? outlet->fd : -1, POLLOUT},
        };
        poll(waits, COUNT_OF(waits), -1);
        if (waits[0].revents)
            bell_silence(&outlet->bell);
        if (waits[1].revents)
            send_piece(outlet);
    }
    return NULL;
}

static bool start_thread(struct outlet *outlet, struct error *error)
{
    if (!bell_open(&outlet->bell, error))
        return false;
    outlet->threaded = thread_start(&outlet->thread, serve, outlet, error);
    if (!outlet->threaded)
        bell_close(&outlet->bell);
    return outlet->threaded;
}

static int open_path(const char *path, bool never_block)
{
    if (file_is_standard_output(path))
        return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    /* A FIFO of which we hold both ends neither waits for a reader nor breaks when one leaves. */
    struct stat status;
    bool both_ends = never_block && stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
    int mode = both_ends ? O_RDWR : O_WRONLY | O_CREAT | O_TRUNC;
    return open(path, mode | O_NOCTTY | O_CLOEXEC, 0666);
}

struct outlet *outlet_open(const char *path, bool never_block, struct error *error)
{
    struct outlet *outlet = memory_new(1, sizeof *outlet, error);
    if (!outlet)
        return NULL;
    text_copy(outlet->path, sizeof outlet->path, path);
    outlet->fd = open_path(path, never_block);
    if (outlet->fd < 0) {
        file_fail_writing(path, errno, error);
        free(outlet);
        return NULL;
    }
    pthread_mutex_init(&outlet->lock, NULL);
    struct stat status;
    bool has_reader = fstat(outlet->fd, &status) != 0 || !S_ISREG(status.st_mode);
    if (never_block && has_reader && !start_thread(outlet, error)) {
        outlet_close(outlet, &(struct error){0});
        return NULL;
    }
    return outlet;
}

bool outlet_is_full(struct outlet *outlet)
{
    return outlet->threaded && !outlet->failure && queued(outlet) >= QUEUE_SIZE;
}

bool outlet_reader_left(const struct outlet *outlet)
{
    return outlet->failure == EPIPE;
}

static bool check(const struct outlet *outlet, struct error *error)
{
    int failure = outlet->failure;
    return failure == 0 || failure == EPIPE || file_fail_writing(outlet->path, failure, error);
}

bool outlet_write(struct outlet *outlet, const struct buffer *lines, struct error *error)
{
    if (!buffer_check(lines, error))
        return false;
    if (outlet->failure)
        return check(outlet, error);

    pthread_mutex_lock(&outlet->lock);
    buffer_put(&outlet->queue, lines->data, lines->size);
    if (outlet->queue.failed)
        outlet->failure = ENOMEM;
    pthread_mutex_unlock(&outlet->lock);

    if (outlet->threaded)
        bell_ring(&outlet->bell);
    else
        outlet->interrupted = !drain(outlet, outlet->interrupted ? clock_now() : (double)INFINITY);
    return check(outlet, error);
}

bool outlet_close(struct outlet *outlet, struct error *error)
{
    if (outlet->threaded) {
        outlet->closing = true;
        bell_ring(&outlet->bell);
        pthread_join(outlet->thread, NULL);
        bell_close(&outlet->bell);
    }
    drain(outlet, clock_now() + PARTING_MILLISECONDS / 1000.0);
    if (close(outlet->fd) != 0 && !outlet->failure)
        outlet->failure = errno;
    bool done = check(outlet, error);
    pthread_mutex_destroy(&outlet->lock);
    buffer_free(&outlet->queue);
    free(outlet);
    return done;
}
