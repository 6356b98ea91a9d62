/* A file that is being written. It grows under a temporary name and takes the place of the old
 * file only when it is whole. A symbolic link is followed; a device, a FIFO and "-" (standard
 * output) are written in place. */
#ifndef SILT_IO_ATOMIC_FILE_H
#define SILT_IO_ATOMIC_FILE_H

#include "io/file.h"

struct atomic_file {
    struct buffer bytes; /* append here */
    int fd;
    int failure;               /* the errno of the first write that failed */
    bool interrupted;          /* a signal came while a reader was awaited */
    bool replaces;             /* an older file is at stake */
    char path[PATH_SIZE];      /* as the user gave it */
    char target[PATH_SIZE];    /* where its links lead; empty when writing in place */
    char temporary[PATH_SIZE]; /* empty while it has no name */
};

/* The name of every temporary file starts so; one that a crash left behind can be removed. */
#define TEMPORARY_PREFIX ".silt-file-"

bool atomic_file_open(struct atomic_file *file, const char *path, struct error *error);

/* Writes out `bytes` if many have gathered, so that a large file needs little memory. */
void atomic_file_flush_if_large(struct atomic_file *file);

/* Writes out `bytes` and then these. */
void atomic_file_write(struct atomic_file *file, const void *bytes, size_t size);

/* Failure is sticky, and atomic_file_commit() also reports it. */
bool atomic_file_check(const struct atomic_file *file, struct error *error);

/* One of these ends every open file. After a failure the old file is as it was. */
bool atomic_file_commit(struct atomic_file *file, struct error *error);
void atomic_file_abandon(struct atomic_file *file);

/* Writes a whole file at once. The second says whether that can be expected to succeed, and leaves
 * nothing behind. */
bool atomic_file_save(const char *path, const struct buffer *bytes, struct error *error);
bool atomic_file_check_path(const char *path, struct error *error);

#endif
