/* Lines written in place as they happen, so that another program can follow them: to a file, a
 * FIFO, or standard output for "-". SIGPIPE must be ignored. */
#ifndef SILT_IO_OUTLET_H
#define SILT_IO_OUTLET_H

#include "base/buffer.h"

struct outlet;

/* With `never_block` a thread does the writing to anything but a regular file, and a FIFO takes
 * one reader after another. */
struct outlet *outlet_open(const char *path, bool never_block, struct error *error);

/* Whether so much waits for a slow reader that more should be dropped. Only with `never_block`. */
bool outlet_is_full(struct outlet *outlet);

/* Takes whole lines. Without `never_block` it waits for the reader, until a signal is handled.
 * A reader that has left is no failure. */
bool outlet_write(struct outlet *outlet, const struct buffer *lines, struct error *error);
bool outlet_reader_left(const struct outlet *outlet);

/* Gives a slow reader a moment to take what is left, and frees the outlet, even on failure. */
bool outlet_close(struct outlet *outlet, struct error *error);

#endif
