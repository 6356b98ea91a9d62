/* Whole and atomic files: the old file survives, and special files behave as Unix users expect. */
#include "io/atomic_file.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static mode_t mode_of(const char *path)
{
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status.st_mode;
}

static void expect_refusal(const char *path, const char *cause)
{
    struct error error;
    assert_false(atomic_file_check_path(path, &error));
    assert_contains(error.text, path);
    assert_contains(error.text, cause);
    assert_int_equal(error.kind, ERROR_INPUT);
}

TEST(old_file_stays_until_the_draft_is_committed)
{
    struct atomic_file file;
    struct error error;
    scratch_write("a", "old");
    assert_done(atomic_file_open(&file, "a", &error), &error);
    buffer_print(&file.bytes, "ne");
    atomic_file_write(&file, "w", 1);
    scratch_expect("a", "old");
    assert_done(atomic_file_commit(&file, &error), &error);
    scratch_expect("a", "new");
    assert_int_equal(scratch_count("."), 1);
}

TEST(write_that_fails_halfway_leaves_only_the_old_file)
{
    struct rlimit before;
    struct buffer bytes = {0};
    struct error error;
    scratch_write("a", "old");
    buffer_print(&bytes, "%1000s", "new");
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, before.rlim_max});
    bool done = atomic_file_save("a", &bytes, &error);
    setrlimit(RLIMIT_FSIZE, &before);

    assert_false(done);
    assert_string_equal(error.text, "cannot write a: File too large");
    assert_int_equal(error.kind, ERROR_RUNTIME);
    scratch_expect("a", "old");
    assert_int_equal(scratch_count("."), 1);
    buffer_free(&bytes);
}

TEST(new_file_follows_the_umask_and_an_old_one_keeps_its_mode)
{
    mode_t before = umask(027);
    scratch_write("a", "one");
    umask(before);
    assert_int_equal(mode_of("a") & 0777, 0640);
    chmod("a", 0604);
    scratch_write("a", "two");
    assert_int_equal(mode_of("a") & 0777, 0604);
}

TEST(links_are_followed_even_to_a_file_that_is_not_there_yet)
{
    assert_int_equal(mkdir("below", 0700) | symlink("below/second", "first"), 0);
    assert_int_equal(symlink("file", "below/second"), 0);
    scratch_write("first", "one");
    scratch_write("first", "two");
    assert_true(S_ISLNK(mode_of("first")) && S_ISLNK(mode_of("below/second")));
    scratch_expect("below/file", "two");
}

TEST(fifo_is_written_in_place)
{
    struct error error;
    char text[8] = "";
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_done(atomic_file_check_path("pipe", &error), &error); /* needs no reader */
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    scratch_write("pipe", "hello");
    assert_int_equal(read(reader, text, sizeof text - 1), 5);
    assert_string_equal(text, "hello");
    assert_true(S_ISFIFO(mode_of("pipe")));
    close(reader);
}

TEST(wrong_paths_are_found_beforehand_and_a_right_one_is_left_alone)
{
    struct error error;
    assert_done(atomic_file_check_path("new", &error), &error);
    assert_int_equal(scratch_count("."), 0);

    scratch_write("file", "");
    assert_int_equal(mkdir("folder", 0700) | symlink("loop", "loop"), 0);
    expect_refusal("", "No such file");
    expect_refusal("missing/a", "No such file");
    expect_refusal("file/a", "Not a directory");
    expect_refusal("folder", "Is a directory");
    expect_refusal("loop", "symbolic links");
    if (geteuid() != 0) {
        chmod("file", 0400);
        expect_refusal("file", "Permission denied");
    }
}

TEST(reading_stops_at_the_limit)
{
    struct buffer bytes = {0};
    struct error error;
    scratch_write("a", "12345");
    assert_done(file_read("a", 5, &bytes, &error), &error);
    assert_false(file_read("a", 4, &bytes, &error));
    assert_string_equal(error.text, "a is larger than the limit of 4 bytes");
    assert_false(file_read("/dev/zero", 100000, &bytes, &error));
    assert_contains(error.text, "larger than the limit");
    assert_false(file_read(".", 5, &bytes, &error));
    assert_string_equal(error.text, "cannot read .: Is a directory");
    buffer_free(&bytes);
}

TEST(state_lies_under_home_unless_an_absolute_path_says_otherwise)
{
    char path[PATH_SIZE];
    struct error error;
    setenv("XDG_STATE_HOME", "/elsewhere", 1);
    assert_done(file_locate_state("a/b", path, &error), &error);
    assert_string_equal(path, "/elsewhere/silt/a/b");

    setenv("XDG_STATE_HOME", "relative", 1);
    assert_done(file_state_path("a/b", path, &error), &error);
    scratch_write(path, "here");
    scratch_expect(".local/state/silt/a/b", "here");
    assert_int_equal(mode_of(".local/state/silt") & 077, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(old_file_stays_until_the_draft_is_committed),
        SCRATCH_TEST(write_that_fails_halfway_leaves_only_the_old_file),
        SCRATCH_TEST(new_file_follows_the_umask_and_an_old_one_keeps_its_mode),
        SCRATCH_TEST(links_are_followed_even_to_a_file_that_is_not_there_yet),
        SCRATCH_TEST(fifo_is_written_in_place),
        SCRATCH_TEST(wrong_paths_are_found_beforehand_and_a_right_one_is_left_alone),
        SCRATCH_TEST(reading_stops_at_the_limit),
        SCRATCH_TEST(state_lies_under_home_unless_an_absolute_path_says_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
