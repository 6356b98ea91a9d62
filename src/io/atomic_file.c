#include "io/atomic_file.h"

#include "base/text.h"

#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FLUSH_SIZE = 1 << 18,
    LINK_LIMIT = 40,   /* as in Linux */
    NAME_TRIES = 1000, /* temporary files that may be open in one folder */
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

/* A writer locks its temporary file, so one that can be locked was left by a killed run. */
static void remove_if_abandoned(const char *path)
{
    int fd = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return;
    if (flock(fd, LOCK_EX | LOCK_NB) == 0 && file_is_open_as(path, fd))
        unlink(path);
    close(fd);
}

static void path_of_descriptor(int fd, char path[NAME_SIZE])
{
    snprintf(path, NAME_SIZE, "/proc/self/fd/%d", fd);
}

/* Links the file that is open, or else creates one. */
static int take_name(struct atomic_file *file, const char *path)
{
    char unnamed[NAME_SIZE];
    path_of_descriptor(file->fd, unnamed);
    if (file->fd >= 0)
        return linkat(AT_FDCWD, unnamed, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0 ? 0 : errno;
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return errno;
    flock(fd, LOCK_EX);
    if (file_is_open_as(path, fd)) /* unless another run was quicker to lock it */
        file->fd = fd;
    else
        close(fd);
    return file->fd >= 0 ? 0 : EEXIST;
}

/* Every run tries the same names, and so comes upon those that were left. */
static int name_temporary(struct atomic_file *file)
{
    int failure = EEXIST;
    for (int attempt = 0; failure == EEXIST && attempt < NAME_TRIES; attempt++) {
        char name[NAME_SIZE];
        char path[PATH_SIZE];
        snprintf(name, sizeof name, TEMPORARY_PREFIX "%d", attempt);
        memcpy(path, file->target, PATH_SIZE);
        if (rename_leaf(path, name) != 0)
            return ENAMETOOLONG;
        remove_if_abandoned(path);
        failure = take_name(file, path);
        if (!failure)
            memcpy(file->temporary, path, PATH_SIZE);
    }
    return failure;
}

/* Where the file system allows, it has no name until it is whole, so no kill can leave it. */
static int create_temporary(struct atomic_file *file)
{
#ifdef HAVE_UNNAMED_FILES
    char folder[PATH_SIZE];
    char unnamed[NAME_SIZE];
    memcpy(folder, file->target, PATH_SIZE);
    int fd = rename_leaf(folder, ".") ? -1 : open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
    path_of_descriptor(fd, unnamed);
    if (fd >= 0 && access(unnamed, F_OK) == 0) {
        flock(fd, LOCK_EX);
        file->fd = fd;
        return 0;
    }
    if (fd >= 0)
        close(fd);
#endif
    return name_temporary(file);
}

/* Where the owner cannot be kept, the old group's rights must not pass to another group. Some file
 * systems have no owners or modes at all, so failure is no error. */
static void inherit_rights(int fd, const struct stat *old)
{
    bool same_group =
        fchown(fd, old->st_uid, old->st_gid) == 0 || fchown(fd, (uid_t)-1, old->st_gid) == 0;
    fchmod(fd, old->st_mode & (same_group ? 0777U : 0707U));
}

static int open_in_place(struct atomic_file *file)
{
    file->fd = file_is_standard_output(file->path)
                   ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                   : open(file->path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    return file->fd < 0 ? errno : 0;
}

static int open_file(struct atomic_file *file)
{
    if (file_is_stream(file->path))
        return open_in_place(file);

    struct stat old;
    file->replaces = stat(file->path, &old) == 0;
    if (!file->replaces && (errno != ENOENT || !file->path[0]))
        return errno;
    if (file->replaces && S_ISDIR(old.st_mode))
        return EISDIR;
    /* Renaming would get round the protection of a read-only file. */
    if (file->replaces && access(file->path, W_OK) != 0)
        return errno;

    memcpy(file->target, file->path, PATH_SIZE);
    int failure = follow_links(file->target);
    if (!failure)
        failure = create_temporary(file);
    if (!failure && file->replaces)
        inherit_rights(file->fd, &old);
    return failure;
}

bool atomic_file_open(struct atomic_file *file, const char *path, struct error *error)
{
    *file = (struct atomic_file){.fd = -1};
    bool fits = snprintf(file->path, PATH_SIZE, "%s", path) < PATH_SIZE;
    file->failure = fits ? open_file(file) : ENAMETOOLONG;
    return atomic_file_check(file, error);
}

/* A reader may take its time, but not once a signal has asked the program to end. */
static int await_reader(struct atomic_file *file)
{
    for (;;) {
        int timeout = file->interrupted ? EXIT_WAIT_MILLISECONDS : -1;
        int ready = poll(&(struct pollfd){file->fd, POLLOUT}, 1, timeout);
        if (ready >= 0)
            return ready > 0 ? 0 : EINTR;
        if (errno != EINTR || file->interrupted)
            return errno;
        file->interrupted = true;
    }
}

/* A stream gets pieces that it can take without blocking, so that poll() does all the waiting. */
static int write_all(struct atomic_file *file, const uint8_t *bytes, size_t size)
{
    bool is_stream = !file->target[0];
    while (size > 0) {
        int failure = is_stream ? await_reader(file) : 0;
        if (failure)
            return failure;
        ssize_t written = write(file->fd, bytes, is_stream && size > PIPE_BUF ? PIPE_BUF : size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EINTR && errno != EAGAIN) {
            return errno == EPIPE ? 0 : errno; /* a reader is free to leave */
        }
    }
    return 0;
}

void atomic_file_write(struct atomic_file *file, const void *bytes, size_t size)
{
    if (!file->failure && file->bytes.failed)
        file->failure = ENOMEM;
    if (!file->failure)
        file->failure = write_all(file, file->bytes.data, file->bytes.size);
    if (!file->failure)
        file->failure = write_all(file, bytes, size);
    buffer_clear(&file->bytes);
}

void atomic_file_flush_if_large(struct atomic_file *file)
{
    if (file->bytes.size >= FLUSH_SIZE)
        atomic_file_write(file, NULL, 0);
}

bool atomic_file_check(const struct atomic_file *file, struct error *error)
{
    return !file->failure || file_fail_writing(file->path, file->failure, error);
}

static int publish(struct atomic_file *file)
{
    /* Otherwise a power cut could leave the new name on data that never reached the disk. */
    if (file->replaces && fsync(file->fd) != 0 && errno != EINVAL)
        return errno;
    int failure = file->target[0] && !file->temporary[0] ? name_temporary(file) : 0;
    if (failure)
        return failure;
    /* Closing a copy reports what a network file system has put off, and keeps the lock. */
    if (close(dup(file->fd)) != 0 ||
        (file->temporary[0] && rename(file->temporary, file->target) != 0))
        return errno;
    file->temporary[0] = '\0';
    return 0;
}

bool atomic_file_commit(struct atomic_file *file, struct error *error)
{
    atomic_file_write(file, NULL, 0);
    if (!file->failure)
        file->failure = publish(file);
    atomic_file_abandon(file);
    return atomic_file_check(file, error);
}

void atomic_file_abandon(struct atomic_file *file)
{
    if (file->temporary[0])
        unlink(file->temporary);
    if (file->fd >= 0)
        close(file->fd);
    buffer_free(&file->bytes);
}

bool atomic_file_check_path(const char *path, struct error *error)
{
    /* To open a FIFO and close it again would tell its reader that all was said. */
    if (file_is_stream(path))
        return file_is_standard_output(path) || access(path, W_OK) == 0 ||
               file_fail_writing(path, errno, error);
    struct atomic_file file;
    if (!atomic_file_open(&file, path, error))
        return false;
    atomic_file_write(&file, "", 1); /* finds a disk that is full already */
    atomic_file_abandon(&file);
    return atomic_file_check(&file, error);
}

bool atomic_file_save(const char *path, const struct buffer *bytes, struct error *error)
{
    struct atomic_file file;
    if (!buffer_check(bytes, error) || !atomic_file_open(&file, path, error))
        return false;
    atomic_file_write(&file, bytes->data, bytes->size);
    return atomic_file_commit(&file, error);
}
