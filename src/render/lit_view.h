/* Draws the lit view of a 3D world: a ray through each pixel, then particles and wireframe boxes.
 */
#ifndef SILT_RENDER_LIT_VIEW_H
#define SILT_RENDER_LIT_VIEW_H

#include "render/context.h"

bool lit_view_draw(const struct render_context *context);

#endif
