/* Lines written in place as they happen, so that another program can follow them: to a file, a
 * FIFO, or standard output for "-". SIGPIPE must be ignored. */
#ifndef SILT_IO_LINE_STREAM_H
#define SILT_IO_LINE_STREAM_H

#include "base/buffer.h"

struct line_stream;

/* With `never_block` a thread does the writing to anything but a regular file, and a FIFO takes
 * one reader after another. */
struct line_stream *line_stream_open(const char *path, bool never_block, struct error *error);

/* Whether so much waits for a slow reader that more should be dropped. Only with `never_block`. */
bool line_stream_is_full(struct line_stream *stream);

/* Takes whole lines. Without `never_block` it waits for the reader, until a signal is handled.
 * A reader that has left is no failure. A regular file gets all of the lines or none. Only the
 * first failure is returned; after it, lines are dropped. */
bool line_stream_write(struct line_stream *stream, const struct buffer *lines, struct error *error);
bool line_stream_reader_left(const struct line_stream *stream);

/* Gives a slow reader a moment to take what is left, and frees the stream. Fails if any
 * write has. */
bool line_stream_close(struct line_stream *stream, struct error *error);

#endif
