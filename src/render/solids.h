/* Rigid bodies. */
#ifndef SILT_RENDER_SOLIDS_H
#define SILT_RENDER_SOLIDS_H

#include "render/drawing.h"

/* Draws the bodies as a pane's slice cuts them. No part is too thin to show. */
void solids_draw(const struct drawing *drawing, const struct pane *pane);

/* The radius of a ball about its centre that holds it. */
float solid_reach(const struct posed_part *part);

/* Its colour at a point, with a pattern that shows how it has turned. */
uint32_t solid_color_at(const struct posed_part *part, const float point[3], int dimensions);

#endif
