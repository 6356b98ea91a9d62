/* The verbs that lay down the rules of a game: `goal`, `lose`, `when`, `stars` and `hint`. */
#ifndef SILT_SIMULATION_VERBS_GOALS_H
#define SILT_SIMULATION_VERBS_GOALS_H

#include "game/game.h"
#include "simulation/verbs/list.h"

/* Adds the rule of a valid `goal`, `lose`, `when` or `stars`, whether or not what it names exists.
 */
bool verbs_define_rule(const struct command *command, struct game *game, struct error *error);

#endif
