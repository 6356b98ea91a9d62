/* The fluid of a 2D world of particles, in each of its four looks. */
#ifndef SILT_RENDER_PARTICLES_H
#define SILT_RENDER_PARTICLES_H

#include "render/context.h"

bool particles_draw(const struct render_context *context, const struct ortho *ortho);

#endif
