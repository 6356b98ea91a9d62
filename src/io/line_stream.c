#include "io/line_stream.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"
#include "base/wakeup_fd.h"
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

struct line_stream {
    char path[PATH_SIZE];
    int fd;
    atomic_int failure;  /* an errno; EPIPE when the reader has left */
    bool has_complained; /* of that failure */
    bool is_regular;     /* a file, which has no reader to wait for */
    bool interrupted;    /* a signal ended a wait, so the program is on its way out */

    pthread_mutex_t lock; /* of the queue */
    struct buffer queue;

    bool threaded;
    pthread_t thread;
    struct wakeup_fd wakeup; /* signalled for new lines and for `closing` */
    atomic_bool closing;
};

static size_t queued(struct line_stream *stream)
{
    pthread_mutex_lock(&stream->lock);
    size_t size = stream->queue.size;
    pthread_mutex_unlock(&stream->lock);
    return size;
}

/* Once poll() allows it, a pipe takes PIPE_BUF bytes at once and without blocking. So whole lines
 * arrive whole, and the descriptor, which the shell may share, need not be made non-blocking. */
static void send_piece(struct line_stream *stream)
{
    struct buffer *queue = &stream->queue;
    char piece[PIPE_BUF];
    pthread_mutex_lock(&stream->lock);
    size_t size = queue->size < sizeof piece ? queue->size : sizeof piece;
    memcpy(piece, queue->data, size);
    pthread_mutex_unlock(&stream->lock);

    size_t whole = size; /* up to the end of its last line */
    while (whole > 0 && piece[whole - 1] != '\n')
        whole--;
    ssize_t sent = write(stream->fd, piece, whole ? whole : size);
    if (sent < 0) {
        if (errno != EINTR && errno != EAGAIN)
            stream->failure = errno;
        return;
    }
    pthread_mutex_lock(&stream->lock);
    memmove(queue->data, queue->data + sent, queue->size - (size_t)sent);
    buffer_truncate(queue, queue->size - (size_t)sent);
    pthread_mutex_unlock(&stream->lock);
}

/* False if the deadline or a signal came first. */
static bool drain(struct line_stream *stream, double deadline)
{
    while (!stream->failure && queued(stream) > 0) {
        if (poll(&(struct pollfd){stream->fd, POLLOUT}, 1, clock_timeout(deadline)) <= 0)
            return false;
        send_piece(stream);
    }
    return true;
}

static void *serve(void *context)
{
    struct line_stream *stream = context;
    while (!stream->closing && !stream->failure) {
        struct pollfd waits[] = {
            {stream->wakeup.read_fd, POLLIN},
            {queued(stream) > 0 ? stream->fd : -1, POLLOUT},
        };
        poll(waits, COUNT_OF(waits), -1);
        if (waits[0].revents)
            wakeup_fd_clear(&stream->wakeup);
        if (waits[1].revents)
            send_piece(stream);
    }
    return NULL;
}

static bool start_thread(struct line_stream *stream, struct error *error)
{
    if (!wakeup_fd_open(&stream->wakeup, error))
        return false;
    stream->threaded = thread_start(&stream->thread, serve, stream, error);
    if (!stream->threaded)
        wakeup_fd_close(&stream->wakeup);
    return stream->threaded;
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

struct line_stream *line_stream_open(const char *path, bool never_block, struct error *error)
{
    struct line_stream *stream = memory_new(1, sizeof *stream, error);
    if (!stream)
        return NULL;
    text_copy(stream->path, sizeof stream->path, path);
    stream->fd = open_path(path, never_block);
    if (stream->fd < 0) {
        file_fail_writing(path, errno, error);
        free(stream);
        return NULL;
    }
    pthread_mutex_init(&stream->lock, NULL);
    struct stat status;
    stream->is_regular = fstat(stream->fd, &status) == 0 && S_ISREG(status.st_mode);
    if (never_block && !stream->is_regular && !start_thread(stream, error)) {
        line_stream_close(stream, &(struct error){0});
        return NULL;
    }
    return stream;
}

bool line_stream_is_full(struct line_stream *stream)
{
    return stream->threaded && !stream->failure && queued(stream) >= QUEUE_SIZE;
}

bool line_stream_reader_left(const struct line_stream *stream)
{
    return stream->failure == EPIPE;
}

static bool check(const struct line_stream *stream, struct error *error)
{
    int failure = stream->failure;
    return failure == 0 || failure == EPIPE || file_fail_writing(stream->path, failure, error);
}

/* If the disk fills up, what went in is cut off again, unless another program has appended. */
static void append_to_file(struct line_stream *stream, const struct buffer *lines)
{
    size_t written = 0;
    while (written < lines->size && !stream->failure) {
        ssize_t size = write(stream->fd, lines->data + written, lines->size - written);
        if (size >= 0)
            written += (size_t)size;
        else if (errno != EINTR)
            stream->failure = errno;
    }
    struct stat status;
    if (stream->failure && fstat(stream->fd, &status) == 0 &&
        status.st_size == lseek(stream->fd, 0, SEEK_CUR) &&
        ftruncate(stream->fd, status.st_size - (off_t)written) == 0)
        lseek(stream->fd, 0, SEEK_END);
}

static void send_to_reader(struct line_stream *stream, const struct buffer *lines)
{
    pthread_mutex_lock(&stream->lock);
    buffer_put(&stream->queue, lines->data, lines->size);
    if (stream->queue.failed)
        stream->failure = ENOMEM;
    pthread_mutex_unlock(&stream->lock);

    if (stream->threaded)
        wakeup_fd_signal(&stream->wakeup);
    else
        stream->interrupted = !drain(stream, stream->interrupted ? clock_now() : (double)INFINITY);
}

bool line_stream_write(struct line_stream *stream, const struct buffer *lines, struct error *error)
{
    if (!buffer_check(lines, error))
        return false;
    if (!stream->failure)
        (stream->is_regular ? append_to_file : send_to_reader)(stream, lines);
    if (stream->has_complained || check(stream, error))
        return true;
    stream->has_complained = true;
    return false;
}

bool line_stream_close(struct line_stream *stream, struct error *error)
{
    if (stream->threaded) {
        stream->closing = true;
        wakeup_fd_signal(&stream->wakeup);
        pthread_join(stream->thread, NULL);
        wakeup_fd_close(&stream->wakeup);
    }
    drain(stream, clock_now() + EXIT_WAIT_MILLISECONDS / 1000.0);
    if (close(stream->fd) != 0 && !stream->failure)
        stream->failure = errno;
    bool done = check(stream, error);
    if (!done)
        error->is_repeat = stream->has_complained;
    pthread_mutex_destroy(&stream->lock);
    buffer_free(&stream->queue);
    free(stream);
    return done;
}
