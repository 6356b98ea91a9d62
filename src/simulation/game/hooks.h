/* What the world asks of the game. Each works on a rehearsal too, whose stage has no state. */
#ifndef SILT_WORLD_GAME_HOOKS_H
#define SILT_WORLD_GAME_HOOKS_H

#include "model/record.h"
#include "model/view.h"
#include "scene/command.h"

struct game;
struct simulation;

struct game *game_create(struct error *error);
void game_destroy(struct game *game);

/* Applies `goal`, `lose`, `when`, `allow`, `stars`, `hint` or `move`. */
bool game_apply(struct simulation *simulation, const struct command *command, struct error *error);

/* In a level, each live command that would change the world is applied as `move COMMAND`. */
bool game_is_level(const struct game *game);

/* Whether steps matter to the game although the world is at rest. */
bool game_is_waiting(const struct game *game);

/* After each step and its `at` commands. */
bool game_step(struct simulation *simulation, struct error *error);

void game_report(struct simulation *simulation, struct record *record);
bool game_add_markers(struct simulation *simulation, struct view *view, struct error *error);

/* game_load() is called once the stage is there, and trusts nothing that it reads. */
void game_save(struct simulation *simulation, struct buffer *out);
bool game_load(struct simulation *simulation, struct reader *in, struct error *error);

#endif
