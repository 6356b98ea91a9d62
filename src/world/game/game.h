/* What a level asks of its player, what it lets the player do, and how far the player has come. */
#ifndef SILT_WORLD_GAME_GAME_H
#define SILT_WORLD_GAME_GAME_H

#include "base/text.h"

enum game_state { GAME_NONE, GAME_PLAYING, GAME_WON, GAME_LOST };

struct game_status {
    enum game_state state; /* GAME_NONE if the scene has no goal */
};

struct world;

void world_game_status(struct world *world, struct game_status *status);

#endif
