/* Signals, hang-ups, job control, resizing and pipes: the terminal is restored and the world kept.
 */
#include "base/memory.h"
#include "support/smoke.h"

#include <signal.h>
#include <string.h>

/* Sanitizers would report the signal, and a core file would take long. */
#define CRASHING                                                                                   \
    "ulimit -c 0; unset ASAN_OPTIONS TSAN_OPTIONS UBSAN_OPTIONS; "                                 \
    "exec " SMOKE_COMMAND " 2>/dev/null"

/* Sand falls for ever, and the statistics go to what follows. */
#define BUSY "silt empty -e 'source sand 50% 90% 1 1' -e 'drain 0 0 100% 1' --stats - --every 1 "

static void check_autosaved(struct pty *pty)
{
    pty_run(pty, "silt list saves >saves 2>&1 </dev/null");
    assert_int_equal(pty_wait_exit(pty), 0);
    assert_contains(pty_file(pty, "saves"), "sand");
}

static void check_ended_by(struct pty *pty, int signal_number)
{
    assert_int_equal(pty_wait_exit(pty), 128 + signal_number);
    assert_true(pty_restored(pty));
    check_autosaved(pty);
    pty_close(pty);
}

static struct pty *start_painted(const char *command)
{
    struct pty *pty = smoke_start(command);
    smoke_paint(pty, 20, 10);
    return pty;
}

TEST(a_signal_restores_the_terminal_and_saves_the_world)
{
    const int numbers[] = {SIGINT, SIGTERM, SIGQUIT, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct pty *pty = start_painted("ulimit -c 0; exec " SMOKE_COMMAND);
        assert_false(pty_restored(pty));
        kill(pty_process(pty), numbers[i]);
        check_ended_by(pty, numbers[i]);
    }
}

TEST(control_c_interrupts)
{
    struct pty *pty = start_painted("exec " SMOKE_COMMAND);
    pty_type(pty, "\003");
    check_ended_by(pty, SIGINT);
}

TEST(control_c_interrupts_the_reading_of_a_scene)
{
    struct pty *pty = pty_start(&(struct pty_options){.command = "echo ready; exec silt -"});
    pty_wait_text(pty, "ready");
    pty_watch(pty, 0.1);
    pty_type(pty, "\003");
    assert_int_equal(pty_wait_exit(pty), 128 + SIGINT);
    assert_true(pty_restored(pty));
    pty_close(pty);
}

TEST(a_crash_restores_the_terminal)
{
    const int numbers[] = {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct pty *pty = smoke_start(CRASHING);
        smoke_catch_up(pty);
        kill(pty_process(pty), numbers[i]);
        assert_int_not_equal(pty_wait_exit(pty), 0);
        assert_true(pty_restored(pty));
        pty_close(pty);
    }
}

TEST(a_hang_up_saves_the_world_even_if_the_signal_is_ignored)
{
    static const char *const commands[] = {"exec " SMOKE_COMMAND,
                                           "trap '' HUP; exec " SMOKE_COMMAND};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        struct pty *pty = start_painted(commands[i]);
        pty_hang_up(pty);
        assert_int_equal(pty_wait_exit(pty), 128 + SIGHUP);
        check_autosaved(pty);
        pty_close(pty);
    }
}

static struct pty *start_in_shell(void)
{
    struct pty *pty =
        pty_start(&(struct pty_options){"PS1='ready> ' exec bash --norc --noediting"});
    pty_wait_text(pty, "ready>");
    pty_type(pty, SMOKE_COMMAND "\n");
    pty_wait_text(pty, "help");
    smoke_paint(pty, 20, 10);
    return pty;
}

static void wait_for_shell(struct pty *pty)
{
    pty_wait_no_text(pty, "help");
    PTY_UNTIL(pty, pty_find(pty, "Stopped", NULL, NULL) && pty_restored(pty));
}

TEST(suspending_restores_the_terminal_and_resuming_repaints_it)
{
    struct pty *pty = start_in_shell();
    pty_type(pty, "\032");
    wait_for_shell(pty);
    pty_resize(pty, 100, 30);
    pty_type(pty, "fg\n");
    int row = 0;
    PTY_UNTIL(pty, pty_find(pty, "help", NULL, &row) && row == 29);
    smoke_wait_for_paint(pty, 40, 13);

    kill(pty_foreground(pty), SIGTSTP);
    wait_for_shell(pty);
    pty_type(pty, "fg; exit\n");
    pty_wait_text(pty, "help");
    smoke_end(pty);
}

TEST(a_suspended_program_can_be_killed_and_saves_the_world)
{
    struct pty *pty = start_in_shell();
    pty_type(pty, "\032");
    wait_for_shell(pty);
    pty_type(pty, "bg; kill %%1; while kill -CONT %%1; do sleep 0.05; done 2>/dev/null; exit 0\n");
    assert_int_equal(pty_wait_exit(pty), 0);
    assert_true(pty_restored(pty));
    check_autosaved(pty);
    pty_close(pty);
}

TEST(control_s_does_not_stop_the_output)
{
    struct pty *pty = smoke_start("exec " SMOKE_COMMAND);
    pty_type(pty, "\023");
    size_t bytes = pty_bytes(pty);
    pty_type(pty, "\014");
    PTY_UNTIL(pty, pty_bytes(pty) > bytes + 80 * 24);
    kill(pty_process(pty), SIGTERM);
    assert_int_equal(pty_wait_exit(pty), 128 + SIGTERM);
    pty_close(pty);
}

TEST(any_size_is_survived_and_the_world_is_kept)
{
    static const int sizes[][2] = {{1, 1}, {200, 1}, {1, 60}, {2, 2}, {20, 5}, {300, 80}};
    struct pty *pty = start_painted("LINES=10 COLUMNS=40 exec " SMOKE_COMMAND);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        size_t frames = pty_frames(pty);
        pty_resize(pty, sizes[i][0], sizes[i][1]);
        PTY_UNTIL(pty, pty_frames(pty) > frames);
    }
    int column = 0, row = 0;
    PTY_UNTIL(pty, pty_find(pty, "help", &column, &row) && column > 280 && row == 79);
    pty_resize(pty, 80, 24);
    PTY_UNTIL(pty, pty_find(pty, "help", &column, &row) && row == 23);
    smoke_wait_for_paint(pty, 30, 10);
    smoke_end(pty);
}

TEST(play_goes_on_when_the_reader_of_its_statistics_leaves)
{
    struct pty *pty = pty_start(&(struct pty_options){
        "{ " BUSY "; echo $? >status; } | { head -1 >first; exec <&-; echo >gone; }"});
    PTY_UNTIL(pty, pty_file(pty, "gone") && pty_find(pty, "help", NULL, NULL));
    size_t frames = pty_frames(pty);
    PTY_UNTIL(pty, pty_frames(pty) > frames + 10);
    smoke_catch_up(pty);
    pty_type(pty, "q");
    assert_int_equal(pty_wait_exit(pty), 0);
    assert_contains(pty_file(pty, "first"), "\"step\":0");
    assert_string_equal(pty_file(pty, "status"), "0\n");
    assert_true(pty_restored(pty));
    pty_close(pty);
}

TEST(a_stalled_reader_costs_whole_records_and_never_the_screen)
{
    struct pty *pty = pty_start(&(struct pty_options){
        BUSY "--size 16x16 | { until [ -e go.txt ]; do sleep 0.05; done; cat >records; }"});
    pty_wait_text(pty, "help");
    pty_type(pty, "p:step 20000\r");
    pty_wait_text(pty, "step 20");
    smoke_catch_up(pty);
    pty_write_file(pty, "go.txt", "");
    pty_type(pty, "q");
    assert_int_equal(pty_wait_exit(pty), 0);

    const char *records = pty_file(pty, "records");
    assert_contains(records, "\"dropped\":");
    for (const char *line = records; *line; line = strchr(line, '\n') + 1) {
        assert_memory_equal(line, "{\"step\":", 8);
        assert_memory_equal(strchr(line, '\n') - 1, "}", 1);
    }
    pty_close(pty);
}

TEST(statistics_straight_to_the_terminal_are_refused)
{
    struct pty *pty = pty_start(&(struct pty_options){.command = "exec silt --stats -"});
    assert_int_equal(pty_wait_exit(pty), 2);
    assert_contains(pty_output(pty), "--stats");
    assert_string_equal(strpbrk(pty_output(pty), "\033\n"), "\n");
    pty_close(pty);
}

TEST(the_standard_streams_may_all_be_elsewhere)
{
    struct pty *pty = start_painted("echo 'title piped' | silt - --paused >out 2>&1");
    pty_type(pty, "q");
    assert_int_equal(pty_wait_exit(pty), 0);
    assert_string_equal(pty_file(pty, "out"), "");
    pty_close(pty);
    smoke_end(start_painted("exec " SMOKE_COMMAND " <&- >&- 2>&-"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_signal_restores_the_terminal_and_saves_the_world),
        cmocka_unit_test(control_c_interrupts),
        cmocka_unit_test(control_c_interrupts_the_reading_of_a_scene),
        cmocka_unit_test(a_crash_restores_the_terminal),
        cmocka_unit_test(a_hang_up_saves_the_world_even_if_the_signal_is_ignored),
        cmocka_unit_test(suspending_restores_the_terminal_and_resuming_repaints_it),
        cmocka_unit_test(a_suspended_program_can_be_killed_and_saves_the_world),
        cmocka_unit_test(control_s_does_not_stop_the_output),
        cmocka_unit_test(any_size_is_survived_and_the_world_is_kept),
        cmocka_unit_test(play_goes_on_when_the_reader_of_its_statistics_leaves),
        cmocka_unit_test(a_stalled_reader_costs_whole_records_and_never_the_screen),
        cmocka_unit_test(statistics_straight_to_the_terminal_are_refused),
        cmocka_unit_test(the_standard_streams_may_all_be_elsewhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
