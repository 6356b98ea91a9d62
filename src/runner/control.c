#include "runner/control.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LINE_LIMIT = 65536 }; /* bytes, with the comment */

struct control {
    const char *path;
    int descriptor;
    bool is_fifo;
    bool after_return; /* the last line ended in CR, so an LF that follows is part of that end */
    bool overlong;     /* the start of the present line was thrown away */
    unsigned long number;
    size_t start, end; /* of the bytes not yet given out */
    char bytes[LINE_LIMIT + 1];
};

static int open_stream(const char *path)
{
    if (strcmp(path, "-") == 0)
        return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

/* A shell's <(command) is a FIFO too, but no name leads to it, so no other writer will come. */
static bool is_named_fifo(const char *path, const struct stat *status)
{
    char *name = S_ISFIFO(status->st_mode) && strcmp(path, "-") != 0 ? realpath(path, NULL) : NULL;
    bool is_named = name != NULL;
    free(name);
    return is_named;
}

struct control *control_open(const char *path, struct error *error)
{
    struct control *control = memory_new(1, sizeof *control, error);
    if (!control)
        return NULL;
    struct stat status;
    control->path = path;
    control->descriptor = open_stream(path);
    bool opened = control->descriptor >= 0 && fstat(control->descriptor, &status) == 0;
    if (opened && !S_ISDIR(status.st_mode)) {
        control->is_fifo = is_named_fifo(path, &status);
        return control;
    }
    error_set(error, ERROR_INPUT, "cannot read %s: %s", path, strerror(opened ? EISDIR : errno));
    control_close(control);
    return NULL;
}

void control_close(struct control *control)
{
    if (control && control->descriptor >= 0)
        close(control->descriptor);
    free(control);
}

int control_descriptor(const struct control *control)
{
    return control->descriptor;
}

void control_locate(const struct control *control, struct error *error)
{
    const char *name = strcmp(control->path, "-") == 0 ? "standard input" : control->path;
    error_locate(error, "%s:%lu", name, control->number);
}

/* The writer has left: its last line needs no newline. A FIFO is opened anew before it is closed,
 * so that the next writer never finds it without a reader. */
static void finish_writer(struct control *control)
{
    int next = control->is_fifo ? open_stream(control->path) : -1;
    close(control->descriptor);
    control->descriptor = next;
    if (control->end > 0 || control->overlong)
        control->bytes[control->end++] = '\n';
}

/* False if there is nothing to read now. */
static bool read_more(struct control *control)
{
    struct pollfd waiting = {.fd = control->descriptor, .events = POLLIN};
    if (control->descriptor < 0 || poll(&waiting, 1, 0) <= 0)
        return false;
    control->end -= control->start;
    memmove(control->bytes, control->bytes + control->start, control->end);
    control->start = 0;
    if (control->end >= LINE_LIMIT) {
        control->overlong = true;
        control->end = 0;
    }
    ssize_t got =
        read(control->descriptor, control->bytes + control->end, LINE_LIMIT - control->end);
    if (got < 0 && (errno == EAGAIN || errno == EINTR))
        return false;
    if (got > 0)
        control->end += (size_t)got;
    else
        finish_writer(control);
    return true;
}

/* The end of the first whole line, or NULL. */
static char *find_line_end(struct control *control)
{
    if (control->after_return && control->start < control->end) {
        control->start += control->bytes[control->start] == '\n';
        control->after_return = false;
    }
    for (size_t i = control->start; i < control->end; i++)
        if (control->bytes[i] == '\n' || control->bytes[i] == '\r')
            return &control->bytes[i];
    return NULL;
}

enum control_event control_next(struct control *control, const char **line, struct error *error)
{
    char *end = find_line_end(control);
    if (!end && read_more(control))
        end = find_line_end(control);
    if (!end)
        return control->descriptor < 0 ? CONTROL_END : CONTROL_WAIT;

    *line = control->bytes + control->start;
    control->after_return = *end == '\r';
    control->start = (size_t)(end + 1 - control->bytes);
    control->number++;
    *end = '\0';
    if (control->overlong)
        error_set(error, ERROR_INPUT, "the line is longer than %d bytes", LINE_LIMIT);
    else if (*line + strlen(*line) != end)
        error_set(error, ERROR_INPUT, "the line has a NUL byte, so this is not text");
    else
        return CONTROL_LINE;
    control->overlong = false;
    return CONTROL_ERROR;
}
