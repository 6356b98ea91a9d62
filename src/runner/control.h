/* --control: lines from a pipe, a file or a FIFO, read without ever waiting. A named FIFO takes one
 * writer after another and never ends. */
#ifndef SILT_RUNNER_CONTROL_H
#define SILT_RUNNER_CONTROL_H

#include "base/error.h"

struct control;

enum control_event {
    CONTROL_LINE,
    CONTROL_WAIT,  /* no whole line yet: poll control_descriptor() */
    CONTROL_ERROR, /* one line was lost, and the stream goes on */
    CONTROL_END,
};

/* "-" is standard input. */
struct control *control_open(const char *path, struct error *error);
void control_close(struct control *control);

/* -1 once the stream has ended. */
int control_descriptor(const struct control *control);

/* A line is valid until the next call. */
enum control_event control_next(struct control *control, const char **line, struct error *error);

/* Puts the stream's name and the number of its last line in front of an error. */
void control_locate(const struct control *control, struct error *error);

#endif
