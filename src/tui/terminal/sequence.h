/* Decodes a complete control sequence from the terminal into a key or a mouse event. */
#ifndef SILT_TUI_TERMINAL_SEQUENCE_H
#define SILT_TUI_TERMINAL_SEQUENCE_H

#include "tui/terminal/event.h"

#include <stdbool.h>

/* The text is what follows ESC [ or ESC O: "1;5A", "<0;12;7M". False if it is neither a known key
 * nor an SGR mouse report. */
bool sequence_to_event(const char *text, struct event *event);

/* The three bytes that follow ESC [ M. */
bool sequence_x10_to_event(const char bytes[3], struct event *event);

#endif
