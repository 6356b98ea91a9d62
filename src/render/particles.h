/* Draws the particles of a 2D world, as discs or as a liquid with a surface. */
#ifndef SILT_RENDER_PARTICLES_H
#define SILT_RENDER_PARTICLES_H

#include "render/context.h"

bool particles_draw(const struct render_context *context);

#endif
