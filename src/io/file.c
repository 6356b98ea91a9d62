#include "io/file.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16 };

static bool fail_reading(const char *name, struct error *error)
{
    return FAIL_INPUT(error, "cannot read %s: %s", name, strerror(errno));
}

static bool fail_too_large(const char *name, size_t limit, struct error *error)
{
    return FAIL_INPUT(error, "%s is larger than the limit of %zu bytes", name, limit);
}

static bool read_all(int fd, const char *name, size_t limit, struct buffer *bytes,
                     struct error *error)
{
    struct stat status;
    if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode)) {
        if ((uint64_t)status.st_size > limit)
            return fail_too_large(name, limit, error);
        if (!memory_check((double)status.st_size, name, error))
            return false;
    }
    for (size_t total = 0; total <= limit;) {
        uint8_t block[READ_SIZE];
        ssize_t size = read(fd, block, sizeof block);
        if (size < 0 && errno == EAGAIN && poll(&(struct pollfd){fd, POLLIN}, 1, -1) > 0)
            continue;
        if (size < 0)
            return fail_reading(name, error);
        buffer_put(bytes, block, (size_t)size);
        if (size == 0 || bytes->failed)
            return buffer_check(bytes, error);
        total += (size_t)size;
    }
    return fail_too_large(name, limit, error);
}

bool file_read(const char *path, size_t limit, struct buffer *bytes, struct error *error)
{
    if (strcmp(path, "-") == 0)
        return read_all(STDIN_FILENO, "standard input", limit, bytes, error);
    int fd = open(path, O_RDONLY | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return fail_reading(path, error);
    bool done = read_all(fd, path, limit, bytes, error);
    close(fd);
    return done;
}

static bool are_one(const struct stat *first, const struct stat *second)
{
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

bool file_is_open_as(const char *path, int fd)
{
    struct stat named;
    struct stat opened;
    return lstat(path, &named) == 0 && fstat(fd, &opened) == 0 && are_one(&named, &opened);
}

bool file_is_standard_output(const char *path)
{
    struct stat named;
    struct stat output;
    return strcmp(path, "-") == 0 ||
           (stat(path, &named) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
            S_ISREG(named.st_mode) && are_one(&named, &output));
}

bool file_is_stream(const char *path)
{
    struct stat status;
    return file_is_standard_output(path) ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

/* The folder that holds a file, and the file's name there. NULL if there is no such folder. */
static const char *stat_folder(const char *path, struct stat *status)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    return stat(folder, status) == 0 ? name : NULL;
}

bool file_is_same(const char *path, const char *other)
{
    struct stat first;
    struct stat second;
    if (!path || !other || file_is_stream(path))
        return false;
    if (stat(path, &first) == 0)
        return stat(other, &second) == 0 && are_one(&first, &second);
    const char *name = stat_folder(path, &first);
    const char *other_name = stat_folder(other, &second);
    return name && other_name && strcmp(name, other_name) == 0 && are_one(&first, &second);
}

bool file_is_input(const char *path, const char *input)
{
    struct stat named;
    struct stat standard;
    if (!path || !input || strcmp(input, "-") != 0)
        return file_is_same(path, input);
    return !file_is_stream(path) && stat(path, &named) == 0 &&
           fstat(STDIN_FILENO, &standard) == 0 && are_one(&named, &standard);
}

bool file_fail_writing(const char *path, int failure, struct error *error)
{
    const char *name = strcmp(path, "-") == 0 ? "standard output" : path;
    bool wrong_path = failure == ENOENT || failure == ENOTDIR || failure == EISDIR ||
                      failure == EACCES || failure == EROFS || failure == ELOOP ||
                      failure == ENAMETOOLONG;
    error_set(error, wrong_path ? ERROR_INPUT : ERROR_RUNTIME, "cannot write %s: %s", name,
              strerror(failure));
    return false;
}

bool file_locate_state(const char *name, char path[PATH_SIZE], struct error *error)
{
    const char *base = getenv("XDG_STATE_HOME");
    const char *below = "";
    if (!base || base[0] != '/') { /* the XDG specification says to ignore a relative path */
        base = getenv("HOME");
        below = "/.local/state";
    }
    if (!base || !base[0])
        return FAIL_RUNTIME(error, "neither XDG_STATE_HOME nor HOME is set");
    if (snprintf(path, PATH_SIZE, "%s%s/silt/%s", base, below, name) >= PATH_SIZE)
        return file_fail_writing(base, ENAMETOOLONG, error);
    return true;
}

bool file_state_path(const char *name, char path[PATH_SIZE], struct error *error)
{
    if (!file_locate_state(name, path, error))
        return false;
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (access(path, F_OK) != 0 && mkdir(path, 0700) != 0 && errno != EEXIST)
            return FAIL_RUNTIME(error, "cannot make the folder %s: %s", path, strerror(errno));
        *slash = '/';
    }
    return true;
}
