/* Saves and loads how far a game has come. The layout is part of the snapshot format. */
#ifndef SILT_GAME_SAVE_H
#define SILT_GAME_SAVE_H

#include "game/game.h"

void game_save_progress(const struct game *game, struct buffer *out);

/* The game has the definitions that it had when it was saved. After a failure it is unusable. */
bool game_load_progress(struct game *game, struct reader in, struct error *error);

#endif
