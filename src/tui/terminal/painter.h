/* Brings the screen towards the newest frame, a budget of bytes at a time: text and panels first,
 * then what is near the pointer, then the rest in turn, so that no part is left behind. */
#ifndef SILT_TUI_TERMINAL_PAINTER_H
#define SILT_TUI_TERMINAL_PAINTER_H

#include "base/buffer.h"
#include "tui/terminal/terminal.h"

struct painter;

/* The bytes are appended to `output`. */
struct painter *painter_create(struct buffer *output, struct error *error);
void painter_destroy(struct painter *painter);

/* Clears the screen, and lowers the style's depth if that cannot be drawn. On failure the painter
 * may only be reset again, or destroyed. */
bool painter_reset(struct painter *painter, int columns, int rows, struct glyph_style *style,
                   struct error *error);

/* Returns whether it looks different from the frame before. */
bool painter_take(struct painter *painter, const struct frame *frame);

/* Whether there may be something left to paint. */
bool painter_is_behind(const struct painter *painter);

/* Appends about `budget` bytes at most. */
void painter_paint(struct painter *painter, size_t budget, bool thrifty);

#endif
