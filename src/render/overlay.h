/* What is drawn around and over the matter: the world's edge, grid lines and markers. */
#ifndef SILT_RENDER_OVERLAY_H
#define SILT_RENDER_OVERLAY_H

#include "render/context.h"

/* Fills the picture with what lies outside the world, and each pane with air. */
void overlay_draw_background(const struct render_context *context, const struct ortho *orthos,
                             int count);

void overlay_draw_grid(const struct render_context *context, const struct ortho *ortho);
void overlay_draw_markers(const struct render_context *context, const struct ortho *ortho);

/* Shows in each of the linked slices where the others cut it. */
void overlay_draw_crosshair(const struct render_context *context, const struct ortho *ortho,
                            const struct ortho *others, int count);

bool overlay_shows(const struct render_context *context, const struct marker *marker);
uint32_t overlay_marker_color(const struct view *view, const struct marker *marker);

#endif
