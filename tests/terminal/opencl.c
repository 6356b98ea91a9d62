/* Playing on an OpenCL device, whose driver prints and replaces signal handlers if it is let. */
#include "support/device.h"
#include "support/editor.h"

#include <signal.h>

static bool is_blue(struct pty *pty, int x, int y)
{
    uint32_t color = pty_pixel(pty, x, y);
    return (color & 0xff) > (color >> 16) + 0x40;
}

TEST(particles_can_be_seen_and_painted_and_control_c_restores_the_terminal)
{
    need_opencl_device();
    struct pty *pty = pty_silt("play dam-break-3d --backend opencl --paused");
    pty_wait_text(pty, "paused");
    editor_reach(pty, 2);
    pty_wait_text(pty, "sph on opencl");
    /* The box of the lit view leaves the corner empty, and a slice fills it. */
    PTY_UNTIL(pty, is_blue(pty, 24, 22) && !is_blue(pty, 6, 38));
    int before = editor_count(pty, "water");

    pty_type(pty, ":view mode=slice\r");
    PTY_UNTIL(pty, is_blue(pty, 6, 38));
    pty_click(pty, MOUSE_LEFT, 52, 5);
    PTY_UNTIL(pty, is_blue(pty, 52, 10));
    editor_reach(pty, 3);
    assert_true(editor_count(pty, "water") > before);

    pty_type(pty, "\003");
    assert_int_equal(pty_wait_exit(pty), 128 + SIGINT);
    assert_true(pty_restored(pty));
    pty_close(pty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(particles_can_be_seen_and_painted_and_control_c_restores_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
