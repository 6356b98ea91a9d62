/* The verb `allow`, which gives the player of a level something to do. */
#ifndef SILT_SIMULATION_VERBS_ALLOW_H
#define SILT_SIMULATION_VERBS_ALLOW_H

#include "game/game.h"
#include "simulation/verbs/list.h"

/* Does a valid `allow` to a game, whether or not what it names exists. */
bool verbs_define_allowed(const struct command *command, const struct extent *extent,
                          struct game *game, struct error *error);

#endif
