/* The lit view of a 3D world in its box. */
#ifndef SILT_RENDER_LIT_H
#define SILT_RENDER_LIT_H

#include "render/drawing.h"

bool lit_draw(const struct drawing *drawing);

#endif
