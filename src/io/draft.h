/* A file that is being written. It grows under a temporary name and takes the place of the old
 * file only when it is whole. A symbolic link is followed; a device, a FIFO and "-" (standard
 * output) are written in place. */
#ifndef SILT_IO_DRAFT_H
#define SILT_IO_DRAFT_H

#include "io/file.h"

struct draft {
    struct buffer bytes; /* append here */
    int fd;
    int failure;               /* the errno of the first write that failed */
    bool interrupted;          /* a signal came while a reader was awaited */
    bool replaces;             /* an older file is at stake */
    char path[PATH_SIZE];      /* as the user gave it */
    char target[PATH_SIZE];    /* where its links lead */
    char temporary[PATH_SIZE]; /* empty when writing in place */
};

/* Every draft starts so while it is unfinished; one that a crash left behind can be removed. */
#define DRAFT_PREFIX ".silt-draft-"

bool draft_open(struct draft *draft, const char *path, struct error *error);

/* Writes out `bytes` if many have gathered, so that a large file needs little memory. */
void draft_spill(struct draft *draft);

/* Writes out `bytes` and then these. */
void draft_write(struct draft *draft, const void *bytes, size_t size);

/* Failure is sticky, and draft_commit() also reports it. */
bool draft_check(const struct draft *draft, struct error *error);

/* One of these ends every open draft. After a failure the old file is as it was. */
bool draft_commit(struct draft *draft, struct error *error);
void draft_abandon(struct draft *draft);

#endif
