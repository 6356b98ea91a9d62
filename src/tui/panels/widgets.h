/* Small things that several panels draw. */
#ifndef SILT_TUI_PANELS_WIDGETS_H
#define SILT_TUI_PANELS_WIDGETS_H

#include "tui/panels/panel.h"

enum { SWATCH_COLUMNS = 2, BADGE_COLUMNS = 3 };

/* Whether block characters can be drawn in fine colours. */
bool widget_has_blocks(const struct ui *ui);

/* A terminal cell of one colour, and a patch of a material, as the picture would show them. */
void widget_pixel(const struct ui *ui, struct writer *writer, struct pixel pixel);
void widget_swatch(const struct ui *ui, struct writer *writer, int material);

/* A button that names its key, as in "? help", and does what that key does. */
void widget_key(const struct ui *ui, struct writer *writer, const char *action, const char *label);
int widget_key_width(const struct ui *ui, const char *action, const char *label);

/* A button of a bar: its digit if `slot` has one, a swatch unless `material` is negative, and a
 * name. */
void widget_chip(const struct ui *ui, struct writer *writer, int slot, int material,
                 const char *name, bool chosen);

/* A bar, filled to `fraction`. */
void widget_meter(const struct ui *ui, struct writer *writer, int columns, double fraction,
                  uint32_t color);

/* As many stars as a level can give, of which `stars` are filled. */
const char *widget_stars(const struct ui *ui, int stars);

#endif
