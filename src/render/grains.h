/* The colour of a material at a place: its grain, its depth and its glow. Nothing here depends on
 * time, so a world at rest is a picture at rest, and so is the inside of a moving heap. */
#ifndef SILT_RENDER_GRAINS_H
#define SILT_RENDER_GRAINS_H

#include "render/tiles.h"

/* How much lighter (above 0) or darker a liquid is at a depth in cells, for color_shade(). */
float depth_light(const struct render_context *context, float depth);

/* A liquid's colour in a light, in few shades on a terminal and in many in a larger picture. */
uint32_t depth_shade(const struct render_context *context, uint32_t color, float light);

/* Each draws its tiles over what the canvas holds. */
void grains_draw_fixed(const struct tiles *tiles);
bool grains_draw(struct tiles *tiles);

#endif
