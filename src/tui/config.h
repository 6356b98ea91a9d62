/* The user's defaults, from $XDG_CONFIG_HOME/silt/config. Only `play` reads them. */
#ifndef SILT_TUI_CONFIG_H
#define SILT_TUI_CONFIG_H

#include "tui/keymap.h"
#include "tui/play.h"
#include "tui/terminal/terminal.h"

/* Starts zeroed. */
struct config {
    struct terminal_options terminal;
    struct keymap keymap;
    struct buffer materials; /* its `material` and `react` lines, among blank ones */
};

/* Reads the file, if there is one, and lets the command line override it. */
bool config_load(struct config *config, const struct play_options *options, struct error *error);
void config_free(struct config *config);

#endif
