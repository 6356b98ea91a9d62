/* The colours of the panels. Each is in the 256-colour palette, so they look alike at both depths,
 * and what is chosen has a light background, which becomes reverse video without colours. */
#ifndef SILT_TUI_THEME_H
#define SILT_TUI_THEME_H

enum {
    THEME_VOID = 0x000000,
    THEME_STATUS = 0x121212,
    THEME_PANEL = 0x262626,
    THEME_TRACK = 0x444444, /* the empty part of a meter */
    THEME_BORDER = 0x808080,
    THEME_DIM = 0x9e9e9e,
    THEME_TEXT = 0xdadada,
    THEME_BRIGHT = 0xffffff,
    THEME_ACCENT = 0xffd75f,
    THEME_GOOD = 0x87d787,
    THEME_BAD = 0xff5f5f,
    THEME_COOL = 0x5fd7ff,
};

#endif
