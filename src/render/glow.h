/* Blurred effects over the air: the halo of what glows, the haze of gases, and flames. A gas is
 * sparse on the grid, and only its blurred density looks like a gas. */
#ifndef SILT_RENDER_GLOW_H
#define SILT_RENDER_GLOW_H

#include "render/tiles.h"

/* Paints the tiles that are air or gas. */
bool glow_draw(const struct tiles *tiles);

/* A weaker glow gives a halo, but leaves the material's own texture alone. */
static inline bool glow_is_bright(const struct appearance *appearance)
{
    return appearance->glow >= 0.3F;
}

#endif
