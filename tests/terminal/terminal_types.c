/* The program starts, paints and leaves cleanly in every kind of terminal and locale, and uses the
 * colours and characters that each has. */
#include "base/memory.h"
#include "support/smoke.h"

#include <stdio.h>
#include <string.h>

struct kind {
    const char *environment, *options;
    enum color_depth depth;
    bool unicode;
    const char *hint; /* the option that it names */
};

static enum color_depth depth_in_use(const char *output)
{
    /* Queries come before the screen is first cleared. */
    output = strstr(output, "\033[2J");
    assert_non_null(output);
    if (strstr(output, "38;2;"))
        return COLOR_DEPTH_TRUE;
    if (strstr(output, "38;5;"))
        return COLOR_DEPTH_256;
    return strstr(output, "\033[33") ? COLOR_DEPTH_8 : COLOR_DEPTH_NONE;
}

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text <= 0x7f)
        text++;
    return !*text;
}

static void check_kind(const struct kind *kind)
{
    char command[256];
    snprintf(command, sizeof command, "%s exec " SMOKE_COMMAND " %s", kind->environment,
             kind->options);
    struct pty *pty = smoke_start(command);
    pty_wait_text(pty, kind->hint ? kind->hint : "paused");
    bool hinted = pty_find(pty, " --", NULL, NULL);
    smoke_paint(pty, 20, 10);
    const char *output = pty_output(pty);
    if (depth_in_use(output) != kind->depth || is_ascii(output) == kind->unicode ||
        hinted != (kind->hint != NULL))
        check_failed(command, __FILE__, __LINE__);
    smoke_end(pty);
}

static void check_kinds(const struct kind *kinds, size_t count)
{
    for (size_t i = 0; i < count; i++)
        check_kind(&kinds[i]);
}

TEST(each_terminal_gets_the_colours_that_it_has)
{
    static const struct kind kinds[] = {
        {"TERM=xterm-256color", "", COLOR_DEPTH_256, true},
        {"TERM=screen-256color", "", COLOR_DEPTH_256, true},
        {"TERM=tmux-256color", "", COLOR_DEPTH_256, true},
        {"TERM=screen TMUX=socket,1,0", "", COLOR_DEPTH_256, true},
        {"TERM=xterm-direct", "", COLOR_DEPTH_TRUE, true},
        {"COLORTERM=truecolor", "", COLOR_DEPTH_TRUE, true},
        {"COLORTERM=truecolor STY=1.pts-0 TERM=screen-256color", "", COLOR_DEPTH_256, true},
        {"TERM=xterm", "", COLOR_DEPTH_8, true, "--color"},
        {"TERM=screen", "", COLOR_DEPTH_8, true, "--color"},
        {"TERM=linux", "", COLOR_DEPTH_8, true, "--color"},
        {"TERM=vt100", "", COLOR_DEPTH_NONE, true, "--color"},
    };
    check_kinds(kinds, COUNT_OF(kinds));
}

TEST(a_terminal_unknown_to_the_server_gets_256_colours)
{
    static const struct kind kinds[] = {
        {"TERM=xterm-kitty", "", COLOR_DEPTH_256, true},
        {"TERM=xterm-ghostty", "", COLOR_DEPTH_256, true},
        {"TERM=not-yet-invented", "", COLOR_DEPTH_256, true},
    };
    check_kinds(kinds, COUNT_OF(kinds));
}

TEST(the_user_overrides_what_was_detected)
{
    static const struct kind kinds[] = {
        {"NO_COLOR=1 COLORTERM=truecolor", "", COLOR_DEPTH_NONE, true},
        {"NO_COLOR=1", "--color 256", COLOR_DEPTH_256, true},
        {"", "--color truecolor", COLOR_DEPTH_TRUE, true},
        {"", "--color 8", COLOR_DEPTH_8, true},
        {"", "--color none --ascii", COLOR_DEPTH_NONE, false},
    };
    check_kinds(kinds, COUNT_OF(kinds));
}

TEST(putty_can_do_better_than_it_says)
{
    static const struct kind kinds[] = {
        {"TERM=xterm LANG=", "", COLOR_DEPTH_8, false, "--color 256 --unicode"},
        {"TERM=xterm LANG=", "--color 256 --unicode", COLOR_DEPTH_256, true},
    };
    check_kinds(kinds, COUNT_OF(kinds));
}

TEST(blocks_are_used_where_the_users_locale_is_utf8)
{
    static const struct kind kinds[] = {
        {"LANG=xx_YY.UTF-8", "", COLOR_DEPTH_256, true},
        {"LC_TIME=xx_YY.UTF-8", "", COLOR_DEPTH_256, true},
        {"LANG= LC_CTYPE=UTF-8", "", COLOR_DEPTH_256, true},
        {"LC_ALL=C", "", COLOR_DEPTH_256, false, "--unicode"},
        {"LANG=xx_YY.ISO-8859-1", "", COLOR_DEPTH_256, false, "--unicode"},
    };
    check_kinds(kinds, COUNT_OF(kinds));
}

TEST(a_terminal_that_reports_24_bit_colour_gets_it)
{
    struct pty *pty = smoke_start_with(
        &(struct pty_options){"SSH_TTY=1 exec " SMOKE_COMMAND, .true_color = true});
    PTY_UNTIL(pty, depth_in_use(pty_output(pty)) == COLOR_DEPTH_TRUE);
    smoke_paint(pty, 20, 10);
    assert_null(strstr(pty_output(pty), "\033]4;")); /* the user's palette is left alone */
    smoke_end(pty);
}

TEST(a_terminal_that_never_answers_is_not_waited_for)
{
    struct pty *pty = smoke_start_with(&(struct pty_options){"exec " SMOKE_COMMAND, .mute = true});
    smoke_paint(pty, 20, 10);
    smoke_end(pty);
}

/* The user's own background, which may be light, then shows nowhere. */
TEST(every_cell_has_a_background_of_its_own)
{
    struct pty *pty = smoke_start("exec " SMOKE_COMMAND);
    smoke_paint(pty, 20, 10);
    for (int row = 0; row < 24; row++)
        for (int column = 0; column < 80; column++)
            assert_false(pty_has_default_background(pty, column, row));
    smoke_end(pty);
}

TEST(a_dumb_terminal_is_pointed_to_silt_run)
{
    static const char *const commands[] = {
        "TERM=dumb exec silt",
        "unset TERM; exec silt",
        "exec setsid -w silt",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        struct pty *pty = pty_start(&(struct pty_options){.command = commands[i]});
        assert_int_equal(pty_wait_exit(pty), 2);
        assert_contains(pty_output(pty), "silt run");
        assert_string_equal(strpbrk(pty_output(pty), "\033\n"), "\n");
        pty_close(pty);
    }
}

/* In a mount namespace of its own, with empty folders over the database. */
#define WITHOUT_TERMINFO(command)                                                                  \
    "exec unshare -rm sh -c 'for d in /etc /lib /usr/lib /usr/share; do "                          \
    "[ ! -d $d/terminfo ] || mount -t tmpfs none $d/terminfo || exit; done; " command "'"

TEST(no_terminfo_database_is_needed)
{
    smoke_needs(WITHOUT_TERMINFO("! infocmp xterm"));
    struct pty *pty = smoke_start(WITHOUT_TERMINFO("exec " SMOKE_COMMAND));
    smoke_paint(pty, 20, 10);
    assert_int_equal(depth_in_use(pty_output(pty)), COLOR_DEPTH_256);
    smoke_end(pty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_terminal_gets_the_colours_that_it_has),
        cmocka_unit_test(a_terminal_unknown_to_the_server_gets_256_colours),
        cmocka_unit_test(the_user_overrides_what_was_detected),
        cmocka_unit_test(putty_can_do_better_than_it_says),
        cmocka_unit_test(blocks_are_used_where_the_users_locale_is_utf8),
        cmocka_unit_test(a_terminal_that_reports_24_bit_colour_gets_it),
        cmocka_unit_test(a_terminal_that_never_answers_is_not_waited_for),
        cmocka_unit_test(every_cell_has_a_background_of_its_own),
        cmocka_unit_test(a_dumb_terminal_is_pointed_to_silt_run),
        cmocka_unit_test(no_terminfo_database_is_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
