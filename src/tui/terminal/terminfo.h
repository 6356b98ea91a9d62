/* The built-in terminfo entry. It asks only for what every ANSI terminal has had since the VT100,
 * and for colour by the numbers of xterm.h, so it serves at every depth and needs no terminfo
 * database. It assumes that automatic wrapping is off. */
#ifndef SILT_TUI_TERMINAL_TERMINFO_H
#define SILT_TUI_TERMINAL_TERMINFO_H

#include "base/error.h"

#define TERMINFO_NAME "silt"

/* Puts it in $TERMINFO, where ncurses finds it. Call before any thread is started. */
bool terminfo_export(struct error *error);

#endif
