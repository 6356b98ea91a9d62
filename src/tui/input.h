/* Hands each event to whatever has the user's attention: the prompt, a menu, a button or a tool. */
#ifndef SILT_TUI_INPUT_H
#define SILT_TUI_INPUT_H

#include "tui/keymap.h"
#include "tui/terminal/event.h"

void input_handle(struct app *app, const struct event *event);

/* Does what a key does, unless a level forbids it. */
void input_perform(struct app *app, const struct action *action, int way);

#endif
