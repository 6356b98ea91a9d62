/* What the options, the environment and the terminfo database say about the terminal. */
#ifndef SILT_TUI_TERMINAL_CAPABILITIES_H
#define SILT_TUI_TERMINAL_CAPABILITIES_H

#include "render/glyph.h"

/* The words for --color, starting with "auto" and ending with NULL. */
extern const char *const terminal_color_choices[];

/* NULL and 0 leave the choice to detection. */
struct terminal_options {
    const char *color; /* one of those */
    bool unicode, ascii;
    double frame_rate; /* frames a second, at most; 60 by default */
    double bandwidth;  /* bytes a second, at most */
};

/* The pixels of the picture that one terminal cell shows. */
struct glyph_shape {
    int width, height;
};

/* The most pixels in any glyph_shape. */
enum { GLYPH_PIXEL_LIMIT = 2 };

struct capabilities {
    struct glyph_style style;
    struct glyph_shape shape;
    bool depth_chosen;   /* by the user, who then needs no hint */
    bool glyphs_settled; /* likewise, or there is no choice */
    bool worth_probing;  /* it may have 24-bit colour, and is safe to ask */
    bool remote;         /* reached through SSH */
    bool multiplexed;    /* tmux or screen answers queries in place of the terminal */
};

/* Also sets LC_CTYPE, and no other part of the locale. */
bool capabilities_detect(struct capabilities *capabilities, const struct terminal_options *options,
                         int tty_fd, struct error *error);

#endif
