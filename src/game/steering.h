/* Bodies that the player leads. A move only sets an aim; the body glides there, step by step, at
 * the level's pace. So a jump of the pointer flings nothing, and no script is quicker than a hand.
 */
#ifndef SILT_GAME_STEERING_H
#define SILT_GAME_STEERING_H

#include "game/game.h"

bool steering_add(struct game *game, const struct steered_body *added, struct error *error);

/* The one with this name, or NULL. */
struct steered_body *steering_find(struct game *game, const char *name);

/* In cells and degrees. False if the body is gone. */
bool steering_read_pose(const struct world *world, const char *name, double pose[FREEDOM_COUNT]);

/* Chooses the speed for the next step, and returns whether that has changed. */
bool steering_update(struct steered_body *body, const struct world *world);

/* Drives the body, which exists, at the chosen speed. */
void steering_drive(const struct steered_body *body, struct world *world);

/* For what was read from a file. */
bool steering_is_valid(const struct steered_body *body);

#endif
