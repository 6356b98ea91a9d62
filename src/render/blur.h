/* A separable blur with a triangular kernel, whose cost does not depend on its radius. */
#ifndef SILT_RENDER_BLUR_H
#define SILT_RENDER_BLUR_H

#include "render/float4.h"
#include "render/scratch.h"

/* In place, over `radius` values to each side. Beyond the edges every value is `outside`. */
bool blur(struct scratch *scratch, float4 *values, int width, int height, int radius,
          float outside);

#endif
