/* The program in a real tmux, in GNU screen, and through a real sshd. */
#include "support/smoke.h"

#include <string.h>

/* The server has a socket of its own, and ends with its client. */
#define TMUX(command)                                                                              \
    "tmux -S tmux.socket -f /dev/null new-session '" command "' \\; set destroy-unattached on"

/* The time limit ends the session if a failed test leaves it behind. */
#define SCREEN                                                                                     \
    "mkdir -m 700 sockets; SCREENDIR=$PWD/sockets exec screen -c /dev/null timeout --foreground "  \
    "300 "

#define REMOTE "\"$SOURCE\"/tests/support/remote "

/* tmux and screen leave modes set that were not at first, so only the status is checked. */
static void quit(struct pty *pty)
{
    pty_type(pty, "q");
    assert_int_equal(pty_wait_exit(pty), 0);
    pty_close(pty);
}

TEST(the_mouse_paints_in_tmux_beyond_column_223)
{
    smoke_needs("command -v tmux");
    struct pty *pty =
        smoke_start_with(&(struct pty_options){"exec " TMUX("exec " SMOKE_COMMAND), 300, 30});
    smoke_paint(pty, 260, 10);
    pty_type(pty, "\033[200~q\033[201~");
    smoke_paint(pty, 20, 12);
    quit(pty);
}

TEST(the_mouse_paints_in_screen)
{
    /* screen keeps the name "nobody" for itself, and garbles that user's mouse reports. */
    smoke_needs("command -v screen && [ $(id -un) != nobody ]");
    struct pty *pty = smoke_start(SCREEN SMOKE_COMMAND);
    smoke_paint(pty, 20, 10);
    quit(pty);
}

TEST(the_mouse_paints_through_ssh_in_24_bit_colour)
{
    smoke_needs(REMOTE "true");
    struct pty *pty = smoke_start_with(
        &(struct pty_options){REMOTE "'exec " SMOKE_COMMAND "'", .true_color = true});
    PTY_UNTIL(pty, strstr(pty_output(pty), "38;2;"));
    smoke_paint(pty, 20, 10);
    pty_resize(pty, 100, 30);
    int row = 0;
    PTY_UNTIL(pty, pty_find(pty, "paused", NULL, &row) && row == 29);
    smoke_end(pty);
}

TEST(a_remote_tmux_is_capped)
{
    smoke_needs("command -v tmux && " REMOTE "true");
    struct pty *pty = smoke_start_with(
        &(struct pty_options){REMOTE "\"exec " TMUX("exec " SMOKE_COMMAND) "\"", 120, 30});
    smoke_paint(pty, 20, 10);
    pty_type(pty, "I");
    pty_wait_text(pty, "capped");
    quit(pty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mouse_paints_in_tmux_beyond_column_223),
        cmocka_unit_test(the_mouse_paints_in_screen),
        cmocka_unit_test(the_mouse_paints_through_ssh_in_24_bit_colour),
        cmocka_unit_test(a_remote_tmux_is_capped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
