/* Reads whole files, and tells what a path leads to. Errors name the path. */
#ifndef SILT_IO_FILE_H
#define SILT_IO_FILE_H

#include "base/buffer.h"

enum {
    PATH_SIZE = 4096,
    EXIT_WAIT_MILLISECONDS = 1000, /* how long the program's end waits for a stalled reader */
};

/* Appends the file, or standard input for "-", to `bytes`; refuses more than `limit` of them. */
bool file_read(const char *path, size_t limit, struct buffer *bytes, struct error *error);

/* Whether the path itself, with no link followed, names the file that is open as `fd`. */
bool file_is_open_as(const char *path, int fd);

/* Whether the path is "-", or leads to the file that standard output was redirected to. */
bool file_is_standard_output(const char *path);

/* Whether it is that, a device, a FIFO or a socket: something that cannot be replaced. */
bool file_is_stream(const char *path);

/* Whether two paths lead to one regular file, or would once it is made. Either may be NULL. */
bool file_is_same(const char *path, const char *other);

/* The same for a file that is read, which may be "-" for standard input. */
bool file_is_input(const char *path, const char *input);

/* Explains the errno of a failed write, and returns false. A wrong path counts as bad input. */
bool file_fail_writing(const char *path, int failure, struct error *error);

/* The path of `name` under $XDG_STATE_HOME/silt. The second also makes the folders above it. */
bool file_locate_state(const char *name, char path[PATH_SIZE], struct error *error);
bool file_state_path(const char *name, char path[PATH_SIZE], struct error *error);

#endif
