/* How far below the open surface each tile of liquid lies, and how that darkens it. */
#ifndef SILT_RENDER_DEPTH_H
#define SILT_RENDER_DEPTH_H

#include "render/tiles.h"

void depth_measure(struct tiles *tiles);

/* Softens the seams that are left where depths from different surfaces meet. */
bool depth_smooth(struct tiles *tiles);

/* How much lighter (above 0) or darker a liquid is at a depth in cells, for color_shade(). */
float depth_light(const struct render_context *context, float depth);

/* color_shade() in few steps on a terminal, and in many in a picture file. */
uint32_t depth_shade(const struct render_context *context, uint32_t color, float light);

#endif
