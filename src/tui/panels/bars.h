/* The two rows under the picture: the materials, and the status line. */
#ifndef SILT_TUI_PANELS_BARS_H
#define SILT_TUI_PANELS_BARS_H

#include "tui/cell_buffer.h"

void bars_draw_palette(struct app *app);
void bars_draw_status(struct app *app);

/* A button of a bar: its digit if `slot` has one, a swatch unless `material` is negative, and a
 * name. */
void bars_draw_chip(struct app *app, struct writer *writer, int slot, int material,
                    const char *name, bool chosen);

#endif
