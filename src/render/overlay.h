/* What is drawn around and over the world's contents: its border, grid lines and markers. */
#ifndef SILT_RENDER_OVERLAY_H
#define SILT_RENDER_OVERLAY_H

#include "render/context.h"

/* Fills the picture with what lies outside the world, and each ortho with air. */
void overlay_draw_background(const struct render_context *context, const struct ortho *orthos,
                             int count);

/* Draws the grid lines, the markers, and where the others of the orthos cut the current one. */
void overlay_draw(const struct render_context *context, const struct ortho *orthos, int count);

bool overlay_shows(const struct render_context *context, const struct marker *marker);
uint32_t overlay_marker_color(const struct view *view, const struct marker *marker);

#endif
