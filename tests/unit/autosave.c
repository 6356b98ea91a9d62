/* Autosave slots, and the limits of their folder. */
#include "runner/autosave.h"
#include "io/atomic_file.h"
#include "support/scratch.h"
#include "support/trial.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define FOLDER ".local/state/silt/saves"

static struct autosave *start(void)
{
    struct error error;
    struct autosave *autosave = autosave_create(&error);
    assert_done(autosave, &error);
    return autosave;
}

static void begin(struct autosave *autosave, const char *title)
{
    struct error error;
    struct trial *trial = trial_open("size 8 6\ntitle %s", title);
    assert_done(autosave_begin(autosave, trial->simulation, &error), &error);
    trial_close(trial);
}

static void save(struct autosave *autosave, const char *title)
{
    struct error error;
    begin(autosave, title);
    assert_done(autosave_check(autosave, true, &error), &error);
}

static void expect_saves(size_t expected, const char *newest, const char *oldest)
{
    struct saved_world *saves;
    size_t count;
    struct error error;
    assert_done(autosave_folder_list(&saves, &count, &error), &error);
    assert_int_equal(count, expected);
    if (count > 0) {
        assert_contains(saves[0].summary, newest);
        assert_contains(saves[count - 1].summary, oldest);
    }
    free(saves);
}

/* A file without contents that was written `age` seconds ago. */
static void plant(const char *name, off_t size, int age)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, FOLDER "/%s", name);
    scratch_write(path, "");
    struct timespec times[2] = {{time(NULL) - age}, {time(NULL) - age}};
    assert_int_equal(truncate(path, size), 0);
    assert_int_equal(utimensat(AT_FDCWD, path, times, 0), 0);
}

TEST(nothing_is_made_until_something_is_saved)
{
    autosave_destroy(start());
    expect_saves(0, "", "");
    assert_int_equal(scratch_count("."), 0);
}

TEST(slot_keeps_its_newest_world_and_no_slot_is_skipped)
{
    struct autosave *autosave = start();
    begin(autosave, "draft");
    begin(autosave, "first");
    autosave_next_slot(autosave);
    begin(autosave, "draft");
    begin(autosave, "second");
    autosave_destroy(autosave);
    expect_saves(2, "sand 8x6, step 0: second", "first");
}

TEST(oldest_saves_give_way_but_not_that_of_a_running_copy)
{
    struct autosave *idle = start();
    struct autosave *busy = start();
    save(idle, "idle");
    for (int i = 0; i < SAVES_COUNT_LIMIT + 2; i++) {
        autosave_next_slot(busy);
        save(busy, "busy");
    }
    expect_saves(SAVES_COUNT_LIMIT, "busy", "idle");

    autosave_destroy(idle);
    autosave_next_slot(busy);
    save(busy, "last");
    expect_saves(SAVES_COUNT_LIMIT, "last", "busy");
    autosave_destroy(busy);
}

TEST(folder_is_held_to_its_size_and_cleared_of_stale_drafts)
{
    struct autosave *autosave = start();
    save(autosave, "mine");
    plant("older.world", SAVES_BYTE_LIMIT / 2, 200);
    plant("newer.world", SAVES_BYTE_LIMIT / 2, 100);
    plant(TEMPORARY_PREFIX "stale", 1, 100000);
    plant(TEMPORARY_PREFIX "fresh", 1, 0);
    plant("notes.txt", 1, 100000);
    save(autosave, "mine");
    autosave_destroy(autosave);

    expect_saves(2, "mine", "not a snapshot");
    assert_int_equal(access(FOLDER "/newer.world", F_OK), 0);
    assert_int_not_equal(access(FOLDER "/" TEMPORARY_PREFIX "stale", F_OK), 0);
    assert_int_equal(scratch_count(FOLDER), 4);
}

TEST(failure_is_reported_once_and_the_next_save_can_succeed)
{
    struct error error;
    struct autosave *autosave = start();
    scratch_write(".local", "in the way");
    begin(autosave, "lost");
    assert_false(autosave_check(autosave, true, &error));
    assert_contains(error.text, "autosave failed");
    assert_contains(error.text, "Not a directory");
    assert_true(autosave_check(autosave, true, &error));

    unlink(".local");
    save(autosave, "kept");
    expect_saves(1, "kept", "kept");
    autosave_destroy(autosave);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(nothing_is_made_until_something_is_saved),
        SCRATCH_TEST(slot_keeps_its_newest_world_and_no_slot_is_skipped),
        SCRATCH_TEST(oldest_saves_give_way_but_not_that_of_a_running_copy),
        SCRATCH_TEST(folder_is_held_to_its_size_and_cleared_of_stale_drafts),
        SCRATCH_TEST(failure_is_reported_once_and_the_next_save_can_succeed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
