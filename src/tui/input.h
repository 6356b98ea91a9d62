/* Routes each event to whatever has the focus: a prompt, a menu, a button, a tool or the keymap. */
#ifndef SILT_TUI_INPUT_H
#define SILT_TUI_INPUT_H

#include "tui/app.h"

void input_handle(struct app *app, const struct event *event);

#endif
