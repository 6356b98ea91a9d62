/* Draws liquid in cells with a fill level: pools, their surfaces, and the streams between them. */
#ifndef SILT_RENDER_FILL_LEVELS_H
#define SILT_RENDER_FILL_LEVELS_H

#include "render/tiles.h"

bool fill_levels_draw(struct tiles *tiles);

#endif
