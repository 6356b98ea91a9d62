/* What is drawn around and over the matter: the world's edge, grid lines and markers. */
#ifndef SILT_RENDER_OVERLAY_H
#define SILT_RENDER_OVERLAY_H

#include "render/drawing.h"

/* Fills the picture with what lies outside the world, and each pane with air. */
void overlay_draw_ground(const struct drawing *drawing, const struct pane *panes, int count);

void overlay_draw_grid(const struct drawing *drawing, const struct pane *pane);
void overlay_draw_markers(const struct drawing *drawing, const struct pane *pane);

/* Shows in each of the linked slices where the others cut it. */
void overlay_draw_crosshair(const struct drawing *drawing, const struct pane *pane,
                            const struct pane *others, int count);

bool overlay_shows(const struct drawing *drawing, const struct marker *marker);
uint32_t overlay_marker_color(const struct view *view, const struct marker *marker);

#endif
