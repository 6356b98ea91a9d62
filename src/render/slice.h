/* Draws the flat views of a 3D world: a slice with what lies behind it, and the liquid's thickness.
 */
#ifndef SILT_RENDER_SLICE_H
#define SILT_RENDER_SLICE_H

#include "render/context.h"

/* What lies behind the slice, dimmer the farther it is. */
bool slice_draw_behind(const struct render_context *context);
bool slice_draw_liquid(const struct render_context *context);

/* How much liquid lies along each line of sight. */
bool slice_draw_thickness(const struct render_context *context);

#endif
