/* Small things that several panels draw. */
#ifndef SILT_TUI_PANELS_WIDGETS_H
#define SILT_TUI_PANELS_WIDGETS_H

#include "tui/cell_buffer.h"

enum { SWATCH_COLUMNS = 2 };

/* A cell of one pixel, and a patch of a material, as the picture would show them. */
void widget_pixel(const struct app *app, struct writer *writer, struct pixel pixel);
void widget_swatch(const struct app *app, struct writer *writer, int material);

/* A button that names its key, as in "? help", and does what that key does. */
void widget_key(struct app *app, struct writer *writer, const char *action, const char *label);
int widget_key_width(const struct app *app, const char *action, const char *label);

/* A bar, filled to `share`. */
void widget_meter(const struct app *app, struct writer *writer, int columns, double share,
                  uint32_t color);

/* As many stars as a level can give, of which `stars` are filled. */
const char *widget_stars(const struct app *app, int stars);

#endif
