/* Removes redundant colour changes (SGR sequences) from the output of ncurses, which sets both
 * colours whenever either changes and resets them after each update. In a picture that is half of
 * all bytes. */
#ifndef SILT_TUI_TERMINAL_SGR_FILTER_H
#define SILT_TUI_TERMINAL_SGR_FILTER_H

#include "base/buffer.h"

enum { LAYER_FOREGROUND, LAYER_BACKGROUND, LAYER_COUNT };

/* The parameters that set a colour, such as "38;5;214", padded with zeros; empty if unknown. */
struct sgr_color {
    char text[sizeof "38;2;255;255;255"];
};

/* Starts zeroed. */
struct sgr_filter {
    struct sgr_color wanted[LAYER_COUNT];
    struct sgr_color held[LAYER_COUNT];
};

/* Appends bytes that draw the same as `text`, which must not end within a control sequence. */
void sgr_filter_write(struct sgr_filter *filter, const char *text, struct buffer *output);

#endif
