#include "world/game/game.h"

#include "base/memory.h"
#include "world/game/hooks.h"

#include <stdlib.h>

struct game {
    struct game_status status;
};

struct game *game_create(struct error *error)
{
    return memory_new(1, sizeof(struct game), error);
}

void game_destroy(struct game *game)
{
    free(game);
}

bool game_apply(struct world *world, const struct command *command, struct error *error)
{
    (void)world;
    return FAIL_INPUT(error, "this build has no %s", syntax_table[command->verb].name);
}

bool game_is_level(const struct game *game)
{
    return game->status.state != GAME_NONE;
}

bool game_is_waiting(const struct game *game)
{
    return game->status.state == GAME_PLAYING;
}

bool game_step(struct world *world, struct error *error)
{
    (void)world, (void)error;
    return true;
}

void game_report(struct world *world, struct record *record)
{
    (void)world, (void)record;
}

bool game_add_markers(struct world *world, struct view *view, struct error *error)
{
    (void)world, (void)view, (void)error;
    return true;
}

void game_save(struct world *world, struct buffer *out)
{
    (void)world, (void)out;
}

bool game_load(struct world *world, struct reader *in, struct error *error)
{
    (void)world;
    return reader_check(in, in->left == 0, "game", error);
}

void world_game_status(struct world *world, struct game_status *status)
{
    (void)world;
    *status = (struct game_status){0};
}
