/* The user's terminal: events in, frames out, at the pace that the link bears. It is opened on
 * /dev/tty, so the standard streams stay free, and is restored on every way out. One thread uses
 * it, in a loop of terminal_wait(), terminal_next_event() until false, and terminal_draw(). */
#ifndef SILT_TUI_TERMINAL_TERMINAL_H
#define SILT_TUI_TERMINAL_TERMINAL_H

#include "render/glyph.h"
#include "tui/terminal/event.h"

#include <poll.h>

/* The words for --color, starting with "auto" and ending with NULL. */
extern const char *const terminal_color_choices[];

/* NULL and 0 leave the choice to detection. */
struct terminal_options {
    const char *color; /* one of those */
    bool unicode, ascii;
    double frame_rate; /* frames a second, at most; 60 by default */
    double bandwidth;  /* bytes a second, at most */
};

/* A whole screen, top row first. A character that is two columns wide is followed by a glyph whose
 * code is 0. Without colours, a glyph with a light background is shown in reverse video. */
struct screen_frame {
    const struct glyph *glyphs;
    int columns, rows; /* clipped or padded, if the terminal has been resized meanwhile */
    /* When the link cannot take all changes at once, those outside the picture's rows go first,
     * then those near the pointer. */
    int picture_top, picture_rows;
    int pointer_column, pointer_row;
};

/* For the status line. The figures are of the last second or so. */
struct link_figures {
    double frame_rate;
    double byte_rate;
    double lag;  /* seconds from sending a frame to hearing that it was shown; 0 if unknown */
    bool capped; /* paced by a byte cap, and not by the terminal's replies alone */
};

enum { TERMINAL_WATCH_LIMIT = 6 };

struct terminal;

/* Checks the terminal and the options, and learns the size. Until the first terminal_wait() takes
 * over the screen and the signals, all is as usual: Ctrl-C works while a scene loads, and an error
 * in it never flashes the screen. One at a time, and before any thread is started. */
struct terminal *terminal_open(const struct terminal_options *options, struct error *error);

/* Call before anything slow, such as the last autosave, and before printing. NULL is allowed. */
void terminal_close(struct terminal *terminal);

/* Both are at least 1. These and the style change only with an EVENT_RESET. */
int terminal_columns(const struct terminal *terminal);
int terminal_rows(const struct terminal *terminal);
struct glyph_style terminal_style(const struct terminal *terminal);

/* If the picture is poorer than it might be, a short line naming the option that mends it. */
const char *terminal_hint(const struct terminal *terminal);

/* As poll() on up to TERMINAL_WATCH_LIMIT other descriptors, until `deadline` (of clock_now(), or
 * INFINITY). It also ends when there may be an event, and when a terminal that was found not ready
 * has become so. Meanwhile it sends what is left of the last frame. */
void terminal_wait(struct terminal *terminal, struct pollfd *others, int count, double deadline);

/* Never blocks, except while the program is suspended. Ctrl-Z and Ctrl-L are dealt with here. */
bool terminal_next_event(struct terminal *terminal, struct event *event);

/* Whether a frame would go out at once. Asking first saves composing frames that nobody sees. */
bool terminal_ready(struct terminal *terminal);

/* Copies the frame, in place of any that has not gone out yet. Only changes are sent. */
void terminal_draw(struct terminal *terminal, const struct screen_frame *frame);

/* Whether the link is short of room, so that the picture should do without texture. */
bool terminal_congested(const struct terminal *terminal);

struct link_figures terminal_figures(const struct terminal *terminal);

#endif
