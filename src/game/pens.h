/* The player's strokes, within the pens and the ink that a level allows. */
#ifndef SILT_GAME_PENS_H
#define SILT_GAME_PENS_H

#include "game/game.h"

bool pens_allow(struct game *game, const struct allowed_pen *added, struct error *error);

/* The pen for this material, or NULL. */
const struct allowed_pen *pens_find(const struct game *game, const char *material);

/* With its names resolved. A material that is gone is -1, and a zone whose probe is gone is empty.
 */
struct game_pen pens_resolve(const struct allowed_pen *pen, const struct declarations *declared);

/* Paints as much of the shape as the ink pays for. */
bool pens_paint(struct game *game, const struct allowed_pen *pen, struct shape shape,
                struct world *world, struct error *error);

#endif
