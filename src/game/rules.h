/* The rules of a game: watches their conditions, fires triggers, and declares a win or a loss. */
#ifndef SILT_GAME_RULES_H
#define SILT_GAME_RULES_H

#include "game/game.h"

bool rules_add(struct game *game, const struct rule *rule, struct error *error);

/* Takes the first reading of the newest rule. */
void rules_start_newest(struct game *game, const struct world *world);

/* Reads the condition of one rule, if that is a trigger. Returns the command to do now, or NULL. */
const struct command *rules_fire(struct game *game, int index, const struct world *world);

/* After the triggers: reads the other conditions, and lets the buttons spring back. */
void rules_judge(struct game *game, const struct world *world);

/* Whether it is a `lose` on the count of steps, which is shown as a clock and not a meter. */
bool rule_is_clock(const struct rule *rule);

#endif
