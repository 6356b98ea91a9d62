/* Mouse reports, pastes and replies, from their bytes to the screen, and the pace of frames. */
#include "base/clock.h"
#include "support/smoke.h"

#include <string.h>

/* Sand falls for ever on the right half of the world. */
#define RAIN "empty -e 'source sand 50% 99% 50% 1 rate=0.2' -e 'drain 50% 0 50% 1' "

TEST(an_x10_mouse_paints)
{
    struct pty *pty =
        smoke_start_with(&(struct pty_options){"TERM=screen exec " SMOKE_COMMAND, 200, 24});
    /* Beyond column 95 the bytes are not ASCII, nor are they UTF-8. */
    pty_type(pty, "\033[M %c%c\033[M@%c%c\033[M#%c%c", 33 + 150, 33 + 10, 33 + 170, 33 + 10,
             33 + 170, 33 + 10);
    smoke_wait_for_paint(pty, 150, 10);
    smoke_wait_for_paint(pty, 160, 10);
    assert_false(smoke_is_painted(pty, 130, 10));
    smoke_end(pty);
}

TEST(the_mouse_works_beyond_column_223)
{
    struct pty *pty = smoke_start_with(&(struct pty_options){"exec " SMOKE_COMMAND, 300, 24});
    smoke_paint(pty, 260, 10);
    smoke_end(pty);
}

TEST(no_click_of_a_burst_is_lost)
{
    enum { CLICKS = 12, SPACING = 24 };
    struct pty *pty = smoke_start_with(&(struct pty_options){"exec " SMOKE_COMMAND, 320, 24});
    for (int i = 1; i <= CLICKS; i++)
        pty_click(pty, MOUSE_LEFT, SPACING * i, 10);
    pty_mouse(pty, (struct mouse){MOUSE_HOVER, .column = 160, .row = 20}, 0);
    for (int i = 1; i <= CLICKS; i++)
        smoke_wait_for_paint(pty, SPACING * i, 10);
    for (int i = 1; i <= CLICKS; i++)
        assert_false(smoke_is_painted(pty, SPACING * i + SPACING / 2, 10));
    smoke_end(pty);
}

/* As keys, the q would quit and the p would start the world. */
TEST(reports_may_dribble_in_a_byte_at_a_time)
{
    const char *bytes = "\033[M q+\033[M@p+\033[<32;41;11M\033[<0;41;11m";
    struct pty *pty =
        smoke_start_with(&(struct pty_options){"exec " SMOKE_COMMAND, 100, 24, .mute = true});
    for (; *bytes; bytes++) {
        pty_send(pty, bytes, 1);
        pty_watch(pty, *bytes == '\033' ? 0.15 : 0.005);
    }
    smoke_wait_for_paint(pty, 'q' - 33, 10);
    smoke_catch_up(pty);
    pty_wait_text(pty, "paused");
    pty_wait_text(pty, "step 0");
    smoke_end(pty);
}

TEST(pasted_text_never_acts_as_keys)
{
    struct pty *pty = smoke_start("exec " SMOKE_COMMAND);
    pty_type(pty, "\033[200~p.q\r\003\032:quit\r\033[<0;21;11M\033[<0;21;11m\033[201~");
    smoke_catch_up(pty);
    assert_true(pty_find(pty, "paused", NULL, NULL) && pty_find(pty, "step 0", NULL, NULL));
    assert_false(smoke_is_painted(pty, 20, 10));

    pty_type(pty, ":\033[200~title Dünen\nweg\033[201~");
    pty_wait_text(pty, "title Dünen weg");
    pty_type(pty, "\r");
    smoke_end(pty);
}

TEST(replies_and_reports_in_flight_do_not_reach_the_shell)
{
    struct pty *pty = smoke_start("exec " SMOKE_COMMAND);
    smoke_catch_up(pty);
    size_t frames = pty_frames(pty);
    pty_mute(pty, true);
    pty_type(pty, "\177");
    pty_wait_text(pty, "eraser");
    pty_type(pty, "q");
    pty_wait_no_text(pty, "eraser");
    for (size_t i = frames; i < pty_frames(pty); i++)
        pty_type(pty, "\033[<35;%zu;5M\033[0n", i);
    assert_int_equal(pty_wait_exit(pty), 0);
    assert_true(pty_restored(pty));
    assert_null(strstr(pty_text(pty), "[0n"));
    pty_close(pty);
}

static void wait_for_silence(struct pty *pty)
{
    const double silence = 0.5;
    size_t bytes;
    double deadline = pty_deadline();
    do {
        pty_advance(pty, deadline, "silence");
        bytes = pty_bytes(pty);
        pty_watch(pty, silence);
    } while (pty_bytes(pty) != bytes);
}

TEST(a_paused_or_resting_world_sends_nothing)
{
    struct pty *pty = smoke_start("exec " SMOKE_COMMAND " -e 'box sand 30 0 10 10'");
    wait_for_silence(pty);
    pty_type(pty, "p");
    pty_wait_no_text(pty, "paused");
    wait_for_silence(pty);
    smoke_end(pty);
}

TEST(frames_wait_for_a_terminal_that_falls_behind)
{
    struct pty *pty = pty_silt(RAIN);
    PTY_UNTIL(pty, pty_frames(pty) > 10);
    pty_mute(pty, true);
    wait_for_silence(pty);

    /* When the replies have stopped for good, it goes on under the cap. */
    size_t bytes = pty_bytes(pty);
    PTY_UNTIL(pty, pty_bytes(pty) > bytes);
    smoke_catch_up(pty);
    smoke_end(pty);
}

TEST(fps_caps_the_frames)
{
    double start = clock_now();
    struct pty *pty = pty_silt(RAIN "--fps 10");
    PTY_UNTIL(pty, pty_frames(pty) > 10);
    assert_between(pty_frames(pty), 0, 10 * (clock_now() - start) + 3);
    smoke_end(pty);
}

static bool has_texture(struct pty *pty)
{
    for (int x = 2; x < 20; x++)
        if (pty_pixel(pty, x, 40) != pty_pixel(pty, 1, 40))
            return true;
    return false;
}

TEST(bandwidth_caps_the_bytes_and_costs_texture_until_the_world_rests)
{
    const double bandwidth = 8000;
    double start = clock_now();
    struct pty *pty = pty_silt(RAIN "--bandwidth 8000 -e 'box wood 0 0 30 10' --paused");
    PTY_UNTIL(pty, has_texture(pty));
    pty_type(pty, "p");
    PTY_UNTIL(pty, !has_texture(pty));
    assert_between(pty_bytes(pty), 0, bandwidth * (clock_now() - start) * 1.05 + 1000);
    pty_type(pty, "p");
    PTY_UNTIL(pty, has_texture(pty));
    smoke_end(pty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_x10_mouse_paints),
        cmocka_unit_test(the_mouse_works_beyond_column_223),
        cmocka_unit_test(no_click_of_a_burst_is_lost),
        cmocka_unit_test(reports_may_dribble_in_a_byte_at_a_time),
        cmocka_unit_test(pasted_text_never_acts_as_keys),
        cmocka_unit_test(replies_and_reports_in_flight_do_not_reach_the_shell),
        cmocka_unit_test(a_paused_or_resting_world_sends_nothing),
        cmocka_unit_test(frames_wait_for_a_terminal_that_falls_behind),
        cmocka_unit_test(fps_caps_the_frames),
        cmocka_unit_test(bandwidth_caps_the_bytes_and_costs_texture_until_the_world_rests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
