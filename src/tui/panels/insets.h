/* What floats in the corners of the picture: the inspector, the sparklines, the legend of a colour
 * map, and the minimap. Each gives way on a screen that is too small for it. */
#ifndef SILT_TUI_PANELS_INSETS_H
#define SILT_TUI_PANELS_INSETS_H

struct app;

void insets_draw(struct app *app);

#endif
