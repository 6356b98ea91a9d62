/* Draws whole cells, each shaded by its texture, depth and glow. Nothing here depends on time, so
 * the picture of a world at rest does not change, and neither does the inside of a moving heap. */
#ifndef SILT_RENDER_GRAINS_H
#define SILT_RENDER_GRAINS_H

#include "render/tiles.h"

/* Each draws its tiles over what the canvas holds. */
void grains_draw_fixed(const struct tiles *tiles);
bool grains_draw(struct tiles *tiles);

/* Colours each tile that has a value of the mapped field, but for walls. */
void grains_draw_map(const struct tiles *tiles);

#endif
