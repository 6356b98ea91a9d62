/* Recordings, control streams, statistics and films while the world is on screen. */
#include "solvers/registry.h"
#include "support/check.h"
#include "support/pty.h"

#include "config.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#define HASH_OF_LAST "tail -n 1 | grep -o '\"step\":[0-9]*\\|\"hash\":\"[0-9a-f]*\"'"

static struct pty *start(const char *command)
{
    return pty_start(&(struct pty_options){command});
}

static void quit(struct pty *pty)
{
    pty_type(pty, "q");
    assert_int_equal(pty_wait_exit(pty), 0);
}

static void expect_success(struct pty *pty, const char *command)
{
    pty_run(pty, command);
    assert_int_equal(pty_wait_exit(pty), 0);
}

static bool file_has(struct pty *pty, const char *name, const char *part)
{
    const char *text = pty_file(pty, name);
    return text && strstr(text, part);
}

static void expect_same_end(struct pty *pty, const char *replay)
{
    char command[PATH_MAX];
    snprintf(command, sizeof command,
             "%s --stats again && <live " HASH_OF_LAST " >a && <again " HASH_OF_LAST " | cmp - a",
             replay);
    expect_success(pty, command);
}

TEST(painting_under_each_solver_replays_to_the_same_step_and_hash)
{
    for (const struct solver *const *solver = solver_registry; *solver; solver++) {
        char arguments[PATH_MAX];
        snprintf(arguments, sizeof arguments,
                 "empty --solver %s --size 40x22%s --record replay.silt --stats live --every 5",
                 (*solver)->name, (*solver)->least_dimensions == 3 ? "x6" : "");
        struct pty *pty = pty_silt(arguments);
        pty_drag(pty, MOUSE_LEFT, 36, 8, 44, 10);
        PTY_UNTIL(pty, file_has(pty, "replay.silt", "line "));
        PTY_UNTIL(pty, file_has(pty, "live", "\"step\":10,"));
        pty_drag(pty, MOUSE_RIGHT, 40, 6, 40, 16);
        pty_type(pty, "u");
        quit(pty);
        assert_true(file_has(pty, "replay.silt", "undo"));
        expect_same_end(pty, "silt run replay.silt");
        pty_close(pty);
    }
}

TEST(recording_goes_on_through_a_restart)
{
    struct pty *pty = pty_silt("welcome --record replay.silt --stats live");
    pty_type(pty, ":box wall 0 0 9 9\r:step 7\rr:box water 50%% 90%% 3 3\r:step 4\r");
    quit(pty);
    expect_same_end(pty, "silt run replay.silt");
    pty_close(pty);
}

TEST(play_shows_a_recording_again)
{
    struct pty *pty = start("printf 'step 4\\nbox sand 5 9 3 3\\nstep 8\\n' | "
                            "silt run empty --control - --record replay.silt --stats live");
    assert_int_equal(pty_wait_exit(pty), 0);
    expect_same_end(pty, "silt replay.silt --steps 12");
    pty_close(pty);
}

TEST(play_shows_a_bad_line_and_outlives_the_end_of_its_input)
{
    struct pty *pty = start("printf 'box watter 0 0 1 1\\nbox wall 1 1 1 1\\n' | "
                            "silt empty --control - -o end.csv");
    pty_wait_text(pty, "\"watter\"");
    pty_watch(pty, 0.2);
    pty_type(pty, ":box wall 2 2 1 1\r");
    quit(pty);
    assert_string_equal(pty_file(pty, "end.csv"), "x,y,material,amount\n1,1,wall,1\n2,2,wall,1\n");
    pty_close(pty);
}

TEST(fifo_takes_one_writer_after_another)
{
    struct pty *pty = start("mkfifo orders; { for x in 1 2; do echo box wall $x 0 1 1 >orders; "
                            "sleep 0.1; done; echo quit >orders; } & "
                            "exec silt empty --control orders -o end.csv");
    assert_int_equal(pty_wait_exit(pty), 0);
    assert_string_equal(pty_file(pty, "end.csv"), "x,y,material,amount\n1,0,wall,1\n2,0,wall,1\n");
    pty_close(pty);
}

TEST(keys_are_heard_during_an_endless_flood)
{
    struct pty *pty = start("yes 'ball sand 50% 80% 9' | silt empty --control - --stats live");
    PTY_UNTIL(pty, file_has(pty, "live", "\"step\":20,"));
    pty_type(pty, ":nonsense\r");
    pty_wait_text(pty, "\"nonsense\"");
    quit(pty);
    pty_close(pty);
}

/* The pipe and the queue hold a few hundred records between them. */
TEST(stalled_reader_holds_up_neither_the_world_nor_its_end)
{
    struct pty *pty = start("mkfifo pipe; exec 3<>pipe; exec silt welcome -e 'speed max' "
                            "--every 1 --steps 2000 --stats - -o end.csv >pipe");
    assert_int_equal(pty_wait_exit(pty), 0);
    assert_true(file_has(pty, "end.csv", "sand"));
    assert_true(pty_restored(pty));
    pty_close(pty);
}

TEST(play_goes_on_when_its_reader_leaves)
{
    struct pty *pty = start("silt welcome -e 'speed max' --steps 900 --stats - -o end-%d.csv "
                            "--every 300 | true");
    assert_int_equal(pty_wait_exit(pty), 0);
    assert_true(file_has(pty, "end-900.csv", "sand"));
    pty_close(pty);
}

TEST(statistics_are_not_written_over_the_picture)
{
    struct pty *pty = start("exec silt --stats -");
    assert_int_equal(pty_wait_exit(pty), 2);
    pty_wait_text(pty, "--stats");
    pty_close(pty);
}

TEST(view_is_printed_in_colour_and_fits_the_window)
{
    struct pty *pty = start("COLORTERM=truecolor silt run empty --size 800x400 --steps 0 -o - -e "
                            "'material a like=wall color=#123456 grain=0' -e 'box a 0 0 50% 100%'");
    assert_int_equal(pty_wait_exit(pty), 0);
    assert_int_equal(pty_pixel(pty, 20, 20), 0x123456);
    assert_int_equal(pty_pixel(pty, 20, 38), 0x123456);
    assert_int_not_equal(pty_pixel(pty, 60, 20), 0x123456);
    assert_int_not_equal(pty_pixel(pty, 20, 42), 0x123456);
    pty_close(pty);
}

TEST(key_records_a_gif)
{
    struct pty *pty = pty_silt("welcome");
    pty_type(pty, "F:step 30\rF");
#ifdef HAVE_GIF
    PTY_UNTIL(pty, file_has(pty, "film-1.gif", "GIF89a"));
#else
    pty_wait_text(pty, "without cgif");
#endif
    quit(pty);
    pty_close(pty);
}

TEST(picture_gets_a_world_that_fills_the_terminal)
{
    struct pty *pty = pty_start(&(struct pty_options){
        .command = "echo xx >small.txt; yes \"$(printf %0200d 0)\" | head -n 100 >large.txt; "
                   "for name in small large; do "
                   "echo quit | silt $name.txt --paused --control - -o $name.silt; done"});
    assert_int_equal(pty_wait_exit(pty), 0);
    assert_contains(pty_file(pty, "small.silt"), "size 80 44\n");
    assert_contains(pty_file(pty, "small.silt"), "box sand 39 31 2 2\n");
    assert_contains(pty_file(pty, "large.silt"), "box sand 18 0 44 44\n");
    pty_close(pty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(painting_under_each_solver_replays_to_the_same_step_and_hash),
        cmocka_unit_test(recording_goes_on_through_a_restart),
        cmocka_unit_test(play_shows_a_recording_again),
        cmocka_unit_test(play_shows_a_bad_line_and_outlives_the_end_of_its_input),
        cmocka_unit_test(fifo_takes_one_writer_after_another),
        cmocka_unit_test(keys_are_heard_during_an_endless_flood),
        cmocka_unit_test(stalled_reader_holds_up_neither_the_world_nor_its_end),
        cmocka_unit_test(play_goes_on_when_its_reader_leaves),
        cmocka_unit_test(statistics_are_not_written_over_the_picture),
        cmocka_unit_test(view_is_printed_in_colour_and_fits_the_window),
        cmocka_unit_test(key_records_a_gif),
        cmocka_unit_test(picture_gets_a_world_that_fills_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
