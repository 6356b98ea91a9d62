/* The user's defaults, from $XDG_CONFIG_HOME/silt/config. Only `play` reads them. */
#ifndef SILT_TUI_PREFERENCES_H
#define SILT_TUI_PREFERENCES_H

#include "tui/keys.h"
#include "tui/play.h"
#include "tui/terminal/terminal.h"

/* Starts zeroed. */
struct preferences {
    struct terminal_options terminal;
    struct keymap keymap;
    struct buffer materials; /* its `material` and `react` lines, among blank ones */
};

/* Reads the file, if there is one, and lets the command line override it. */
bool preferences_load(struct preferences *preferences, const struct play_options *options,
                      struct error *error);
void preferences_free(struct preferences *preferences);

#endif
