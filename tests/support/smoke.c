#include "support/smoke.h"

#include "tui/terminal/glyph_reduce.h"

enum { EMPTY_ROW = 4, STROKE_LENGTH = 20, BEYOND_BRUSH = 12 };

struct pty *smoke_start_with(const struct pty_options *options)
{
    struct pty *pty = pty_start(options);
    pty_wait_text(pty, "paused");
    return pty;
}

struct pty *smoke_start(const char *command)
{
    return smoke_start_with(&(struct pty_options){.command = command});
}

/* What cannot be seen, such as the foreground of a space, does not count. */
static struct glyph look_at(struct pty *pty, int column, int row)
{
    uint32_t code = pty_glyph(pty, column, row).code;
    bool block = code >= UPPER_HALF_BLOCK && code <= FULL_BLOCK;
    struct glyph look = {block ? ' ' : code, pty_pixel(pty, column, 2 * row),
                         pty_pixel(pty, column, 2 * row + 1)};
    return look;
}

bool smoke_is_painted(struct pty *pty, int column, int row)
{
    return !glyph_equal(look_at(pty, column, row), look_at(pty, 0, EMPTY_ROW));
}

void smoke_wait_for_paint(struct pty *pty, int column, int row)
{
    PTY_UNTIL(pty, smoke_is_painted(pty, column, row));
}

static bool shows_stroke(struct pty *pty, int column, int row)
{
    for (int i = 0; i < STROKE_LENGTH; i++)
        if (!smoke_is_painted(pty, column + i, row))
            return false;
    return !smoke_is_painted(pty, column - BEYOND_BRUSH, row) &&
           !smoke_is_painted(pty, column, row + BEYOND_BRUSH / 2);
}

/* A multiplexer may show any part of a frame, so all is judged at one moment. */
void smoke_paint(struct pty *pty, int column, int row)
{
    smoke_catch_up(pty);
    PTY_UNTIL(pty, !smoke_is_painted(pty, column, row));
    pty_drag(pty, MOUSE_LEFT, column, row, column + STROKE_LENGTH, row);
    PTY_UNTIL(pty, shows_stroke(pty, column, row));
}

void smoke_catch_up(struct pty *pty)
{
    pty_type(pty, "\177");
    pty_wait_text(pty, "eraser");
    pty_type(pty, "\177");
    pty_wait_no_text(pty, "eraser");
}

void smoke_end(struct pty *pty)
{
    pty_type(pty, "q");
    assert_int_equal(pty_wait_exit(pty), 0);
    assert_true(pty_restored(pty));
    pty_close(pty);
}

void smoke_needs(const char *condition)
{
    struct pty *pty = pty_start(&(struct pty_options){.command = condition});
    int status = pty_wait_exit(pty);
    pty_close(pty);
    if (status != 0)
        skip();
}
