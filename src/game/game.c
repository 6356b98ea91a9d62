#include "game/game.h"

#include <assert.h>

void game_free(struct game *game)
{
    while (game->definition_count > 0)
        command_release(game->definitions[--game->definition_count]);
}

void game_copy(struct game *to, const struct game *from)
{
    *to = *from;
    for (int i = 0; i < to->definition_count; i++)
        command_retain(to->definitions[i]);
}

void game_keep_definition(struct game *game, const struct command *command)
{
    assert(game->definition_count < GAME_DEFINITION_LIMIT);
    game->definitions[game->definition_count++] = command_retain(command);
}

bool game_check_room(int count, int limit, const char *things, struct error *error)
{
    return count < limit || FAIL_INPUT(error, "a level is limited to %d %s", limit, things);
}

int game_find_switch(const struct game *game, const char *name)
{
    for (int i = 0; i < game->switch_count; i++)
        if (text_equal(game->switches[i].name, name))
            return i;
    return -1;
}

bool game_is_over(const struct game *game)
{
    return game->state == GAME_WON || game->state == GAME_LOST;
}

bool game_is_waiting(const struct game *game)
{
    for (int i = 0; i < game->rule_count; i++)
        if (game->rules[i].kind == RULE_TRIGGER && game->rules[i].times > 0)
            return true;
    return game->state == GAME_PLAYING || game->body_count > 0;
}
