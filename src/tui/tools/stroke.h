/* Drives a tool through a stroke, for the application. Each step returns what the tool asks for. */
#ifndef SILT_TUI_TOOLS_STROKE_H
#define SILT_TUI_TOOLS_STROKE_H

#include "tui/preview.h"
#include "tui/tools/tool.h"

/* The tool that a press gets at the pointer's place, or NULL. */
const struct tool *stroke_tool(const struct ui *ui, bool right_button);

/* `stroke` has its `ui` and `sender` set, and no tool. */
struct action stroke_begin(struct stroke *stroke, const struct tool *tool, bool by_mouse,
                           bool right_button);

/* These do nothing between strokes. Cancelling drops the shape that ending would have made. */
struct action stroke_move(struct stroke *stroke);
struct action stroke_end(struct stroke *stroke);
void stroke_cancel(struct stroke *stroke);

/* Lets a held tool act if its time has come, which is at stroke_deadline(). */
struct action stroke_tick(struct stroke *stroke);
double stroke_deadline(const struct stroke *stroke);

/* The outline of the stroke under way, or of the one that a press would begin. */
struct preview stroke_preview(const struct stroke *stroke);

#endif
