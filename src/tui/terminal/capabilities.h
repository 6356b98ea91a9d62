/* What the options, the environment and the terminfo database say about the terminal. */
#ifndef SILT_TUI_TERMINAL_CAPABILITIES_H
#define SILT_TUI_TERMINAL_CAPABILITIES_H

#include "tui/terminal/terminal.h"

struct capabilities {
    struct glyph_style style;
    bool depth_chosen;   /* by the user, who then needs no hint */
    bool glyphs_settled; /* likewise, or there is no choice */
    bool worth_probing;  /* it may have 24-bit colour, and is safe to ask */
    bool remote;         /* reached through SSH */
    bool multiplexed;    /* tmux or screen answers in the terminal's stead */
};

/* Also sets LC_CTYPE, and no other part of the locale. */
bool capabilities_detect(struct capabilities *capabilities, const struct terminal_options *options,
                         int tty_fd, struct error *error);

#endif
