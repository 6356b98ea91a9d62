/* The game's verbs, sent on to the referee and to the player's tools. */
#include "base/memory.h"
#include "simulation/game/hooks.h"
#include "simulation/game/level.h"

#include <stdlib.h>
#include <string.h>

struct game *game_create(struct error *error)
{
    return memory_new(1, sizeof(struct game), error);
}

void game_destroy(struct game *game)
{
    if (!game)
        return;
    buffer_free(&game->commands);
    buffer_free(&game->script);
    free(game);
}

bool level_read_count(const struct command *command, const char *key, uint32_t *value,
                      struct error *error)
{
    const char *text = command_option(command, key);
    uint64_t count;
    if (!text)
        return true;
    if (!text_to_count(text, GAME_COUNT_LIMIT, &count, error) || count == 0)
        return FAIL_INPUT(error, "%s cannot be \"%s\"; it takes a whole number, 1..%d", key, text,
                          GAME_COUNT_LIMIT);
    *value = (uint32_t)count;
    return true;
}

static const struct permission {
    const char *name;
    const char *options[5]; /* ends with NULL */
    bool (*grant)(struct simulation *simulation, const struct command *command,
                  struct error *error);
} permissions[] = {
    {"draw", {"radius", "in"}, pen_allow},
    {"ink", {NULL}, pen_allow_ink},
    {"drive", {"x", "y", "angle", "pace"}, handle_allow},
    {"switch", {"times"}, switch_allow},
    {"button", {"times"}, switch_allow},
};

static bool check_options(const struct command *command, const struct permission *permission,
                          struct error *error)
{
    for (int i = 0; i < command->option_count; i++) {
        const char *const *key = permission->options;
        while (*key && !text_equal(*key, command->options[i].key))
            key++;
        if (!*key)
            return FAIL_INPUT(error, "allow %s has no option \"%s\"", permission->name,
                              command->options[i].key);
    }
    return true;
}

static bool allow(struct simulation *simulation, const struct command *command, struct error *error)
{
    for (size_t i = 0; command->word_count == 2 && i < COUNT_OF(permissions); i++)
        if (text_equal(permissions[i].name, command->words[0]))
            return check_options(command, &permissions[i], error) &&
                   permissions[i].grant(simulation, command, error);
    return command_misused(command, error);
}

/* Writes a command so that it reads back the same, and is no longer than it was. */
static void describe(const struct command *command, struct buffer *out)
{
    buffer_print(out, "%s", syntax_table[command->verb].name);
    for (int i = 0; i < command->word_count; i++)
        buffer_print(out, " %s", command->words[i]);
    for (int i = 0; i < command->option_count; i++) {
        const char *value = command->options[i].value;
        const char *quote = strchr(value, ' ') ? "\"" : "";
        buffer_print(out, " %s=%s%s%s", command->options[i].key, quote, value, quote);
    }
    if (command->verb == VERB_WHEN)
        buffer_print(out, " then %s", command->tail);
    buffer_print(out, "\n");
}

bool level_define(struct simulation *simulation, const struct command *command, struct error *error)
{
    bool is_tool = command->verb == VERB_ALLOW;
    if (!(is_tool ? allow(simulation, command, error) : referee_add(simulation, command, error)))
        return false;
    /* Ink can be granted again and again, so it is saved as a sum. */
    if (!is_tool || !text_equal(command->words[0], "ink"))
        describe(command, &simulation->game->script);
    return buffer_check(&simulation->game->script, error);
}

/* A hand that is still on the mouse when the level ends has done nothing wrong. */
static bool move(struct simulation *simulation, const char *line, struct error *error)
{
    struct game *game = simulation->game;
    struct command command;
    bool is_over = game->state == GAME_WON || game->state == GAME_LOST;
    char verb[NAME_SIZE];
    const char *rest = text_first_word(line, verb);
    if (text_equal(verb, "switch"))
        return is_over || switch_move(game, rest, error);
    if (!command_parse(line, &command, error))
        return false;
    if (command.verb == VERB_LINE || command.verb == VERB_BALL)
        return is_over || pen_move(simulation, &command, error);
    if (command.verb == VERB_DRIVE)
        return is_over || handle_move(simulation, &command, error);
    return FAIL_INPUT(error, "this level does not allow %s", syntax_table[command.verb].name);
}

bool game_apply(struct simulation *simulation, const struct command *command, struct error *error)
{
    if (command->verb == VERB_MOVE)
        return move(simulation, command->tail, error);
    if (command->verb != VERB_HINT)
        return level_define(simulation, command, error);
    text_copy(simulation->game->hint, sizeof simulation->game->hint, command->tail);
    return true;
}

bool game_is_level(const struct game *game)
{
    return game->state != GAME_NONE;
}

bool game_is_waiting(const struct game *game)
{
    for (int i = 0; i < game->rule_count; i++)
        if (game->rules[i].verb == VERB_WHEN && game->rules[i].times > 0)
            return true;
    return game->state == GAME_PLAYING || game->handle_count > 0;
}

bool game_step(struct simulation *simulation, struct error *error)
{
    struct game *game = simulation->game;
    for (int i = 0; i < game->handle_count; i++)
        handle_steer(simulation->stage, &game->handles[i]);
    bool done = referee_step(simulation, error);
    switch_release_buttons(game);
    return done;
}
