#include "io/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SPILL_SIZE = 1 << 18,
    LINK_LIMIT = 40,   /* as in Linux */
    NAME_TRIES = 1000, /* drafts that one process may have open in one folder */
};

/* The functions below return 0 or an errno. */

/* Replaces the last part of `path` by `name`. */
static int rename_leaf(char path[PATH_SIZE], const char *name)
{
    const char *slash = strrchr(path, '/');
    size_t folder = slash && name[0] != '/' ? (size_t)(slash + 1 - path) : 0;
    int length = snprintf(path + folder, PATH_SIZE - folder, "%s", name);
    return folder + (size_t)length < PATH_SIZE ? 0 : ENAMETOOLONG;
}

/* Unlike realpath(), this also follows a link to a file that is not there yet. */
static int follow_links(char path[PATH_SIZE])
{
    for (int links = 0; links < LINK_LIMIT; links++) {
        char next[PATH_SIZE];
        ssize_t length = readlink(path, next, sizeof next - 1);
        if (length < 0)
            return 0;
        next[length] = '\0';
        if (rename_leaf(path, next) != 0)
            return ENAMETOOLONG;
    }
    return ELOOP;
}

static int create_temporary(struct draft *draft)
{
    for (int attempt = 0; attempt < NAME_TRIES; attempt++) {
        char name[sizeof DRAFT_PREFIX + 32];
        char path[PATH_SIZE];
        snprintf(name, sizeof name, DRAFT_PREFIX "%ld-%d", (long)getpid(), attempt);
        memcpy(path, draft->target, PATH_SIZE);
        if (rename_leaf(path, name) != 0)
            return ENAMETOOLONG;
        draft->fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (draft->fd >= 0) {
            memcpy(draft->temporary, path, PATH_SIZE);
            return 0;
        }
        if (errno != EEXIST)
            return errno;
    }
    return EEXIST;
}

/* Where the owner cannot be kept, the old group's rights must not pass to another group. Some file
 * systems have no owners or modes at all, so failure is no error. */
static void inherit_rights(int fd, const struct stat *old)
{
    bool same_group =
        fchown(fd, old->st_uid, old->st_gid) == 0 || fchown(fd, (uid_t)-1, old->st_gid) == 0;
    fchmod(fd, old->st_mode & (same_group ? 0777U : 0707U));
}

static int open_in_place(struct draft *draft)
{
    draft->fd = file_is_standard_output(draft->path)
                    ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                    : open(draft->path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    return draft->fd < 0 ? errno : 0;
}

static int open_file(struct draft *draft)
{
    if (file_is_stream(draft->path))
        return open_in_place(draft);

    struct stat old;
    draft->replaces = stat(draft->path, &old) == 0;
    if (!draft->replaces && (errno != ENOENT || !draft->path[0]))
        return errno;
    if (draft->replaces && S_ISDIR(old.st_mode))
        return EISDIR;
    /* Renaming would get round the protection of a read-only file. */
    if (draft->replaces && access(draft->path, W_OK) != 0)
        return errno;

    memcpy(draft->target, draft->path, PATH_SIZE);
    int failure = follow_links(draft->target);
    if (!failure)
        failure = create_temporary(draft);
    if (!failure && draft->replaces)
        inherit_rights(draft->fd, &old);
    return failure;
}

bool draft_open(struct draft *draft, const char *path, struct error *error)
{
    *draft = (struct draft){.fd = -1};
    bool fits = snprintf(draft->path, PATH_SIZE, "%s", path) < PATH_SIZE;
    draft->failure = fits ? open_file(draft) : ENAMETOOLONG;
    return draft_check(draft, error);
}

/* A reader may take its time, but not once a signal has asked the program to end. */
static int await_reader(struct draft *draft)
{
    for (;;) {
        int timeout = draft->interrupted ? PARTING_MILLISECONDS : -1;
        int ready = poll(&(struct pollfd){draft->fd, POLLOUT}, 1, timeout);
        if (ready >= 0)
            return ready > 0 ? 0 : EINTR;
        if (errno != EINTR || draft->interrupted)
            return errno;
        draft->interrupted = true;
    }
}

/* A stream gets pieces that it can take without blocking, so that poll() does all the waiting. */
static int write_all(struct draft *draft, const uint8_t *bytes, size_t size)
{
    bool is_stream = !draft->temporary[0];
    while (size > 0) {
        int failure = is_stream ? await_reader(draft) : 0;
        if (failure)
            return failure;
        ssize_t written = write(draft->fd, bytes, is_stream && size > PIPE_BUF ? PIPE_BUF : size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EINTR && errno != EAGAIN) {
            return errno == EPIPE ? 0 : errno; /* a reader is free to leave */
        }
    }
    return 0;
}

void draft_write(struct draft *draft, const void *bytes, size_t size)
{
    if (!draft->failure && draft->bytes.failed)
        draft->failure = ENOMEM;
    if (!draft->failure)
        draft->failure = write_all(draft, draft->bytes.data, draft->bytes.size);
    if (!draft->failure)
        draft->failure = write_all(draft, bytes, size);
    buffer_clear(&draft->bytes);
}

void draft_spill(struct draft *draft)
{
    if (draft->bytes.size >= SPILL_SIZE)
        draft_write(draft, NULL, 0);
}

bool draft_check(const struct draft *draft, struct error *error)
{
    return !draft->failure || file_fail_writing(draft->path, draft->failure, error);
}

static int publish(struct draft *draft)
{
    /* Otherwise a power cut could leave the new name on data that never reached the disk. */
    if (draft->replaces && fsync(draft->fd) != 0 && errno != EINVAL)
        return errno;
    int fd = draft->fd;
    draft->fd = -1;
    if (close(fd) != 0 || (draft->temporary[0] && rename(draft->temporary, draft->target) != 0))
        return errno;
    draft->temporary[0] = '\0';
    return 0;
}

bool draft_commit(struct draft *draft, struct error *error)
{
    draft_write(draft, NULL, 0);
    if (!draft->failure)
        draft->failure = publish(draft);
    draft_abandon(draft);
    return draft_check(draft, error);
}

void draft_abandon(struct draft *draft)
{
    if (draft->fd >= 0)
        close(draft->fd);
    if (draft->temporary[0])
        unlink(draft->temporary);
    buffer_free(&draft->bytes);
}
