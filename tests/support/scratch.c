#include "support/scratch.h"

#include "io/atomic_file.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 8 };

int scratch_enter(void **state)
{
    const char *base = getenv("TMPDIR");
    char *folder;
    if (asprintf(&folder, "%s/silt-test-XXXXXX", base ? base : "/tmp") < 0)
        return -1;
    *state = folder;
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return -1;
    return setenv("HOME", folder, 1) | unsetenv("XDG_STATE_HOME");
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

int scratch_leave(void **state)
{
    int failed = chdir("/") | nftw(*state, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed;
}

void scratch_write(const char *path, const char *text)
{
    struct buffer bytes = {0};
    struct error error;
    buffer_print(&bytes, "%s", text);
    assert_done(atomic_file_save(path, &bytes, &error), &error);
    buffer_free(&bytes);
}

void scratch_expect(const char *path, const char *text)
{
    struct buffer bytes = {0};
    struct error error;
    assert_done(file_read(path, SIZE_MAX, &bytes, &error), &error);
    assert_string_equal(buffer_text(&bytes), text);
    buffer_free(&bytes);
}

int scratch_count(const char *folder)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return 0;
    int count = -2; /* "." and ".." */
    while (readdir(entries))
        count++;
    closedir(entries);
    return count;
}
