/* Saving and loading a game: the lines that made its rules and tools, and then how far each has
 * come. A world without any of this saves nothing. The layout is part of the snapshot format. */
#include "simulation/game/hooks.h"
#include "simulation/game/level.h"

#include <math.h>

static void save_progress(const struct game *game, struct buffer *out)
{
    for (const struct rule *rule = game->rules; rule < game->rules + game->rule_count; rule++) {
        buffer_put_u32(out, rule->times);
        buffer_put_u32(out, rule->held);
        buffer_put_double(out, rule->value);
        buffer_put_double(out, rule->start);
    }
    for (int i = 0; i < game->handle_count; i++) {
        for (int freedom = 0; freedom < HANDLE_FREEDOM_COUNT; freedom++) {
            buffer_put_double(out, game->handles[i].shown.aim[freedom]);
            buffer_put_double(out, game->handles[i].speed[freedom]);
        }
    }
    for (int i = 0; i < game->switch_count; i++) {
        buffer_put_u8(out, game->switches[i].is_on);
        buffer_put_u32(out, game->switches[i].times);
    }
}

void game_save(struct simulation *simulation, struct buffer *out)
{
    const struct game *game = simulation->game;
    if (game->script.size == 0 && !game->hint[0] && game->ink_allowed == 0)
        return;
    buffer_put_text(out, buffer_text(&game->script));
    buffer_put_text(out, game->hint);
    buffer_put_u8(out, (uint8_t)game->state);
    buffer_put_u64(out, game->last_step);
    buffer_put_u32(out, game->ink_allowed);
    buffer_put_u32(out, game->ink_used);
    save_progress(game, out);
}

static bool load_line(void *simulation, const char *line, struct error *error)
{
    struct command command;
    if (!command_parse(line, &command, error))
        return false;
    enum verb verb = command.verb;
    if (verb == VERB_GOAL || verb == VERB_LOSE || verb == VERB_WHEN || verb == VERB_STARS ||
        verb == VERB_ALLOW)
        return level_define(simulation, &command, error);
    return FAIL_INPUT(error, "%s is no rule of a level", syntax_table[verb].name);
}

static bool load_script(struct simulation *simulation, struct reader text, struct error *error)
{
    simulation->game->is_loading = true;
    bool done = scene_each_line("saved level", text, load_line, simulation, error);
    simulation->game->is_loading = false;
    return done;
}

/* Returns whether all that it read makes sense. */
static bool load_progress(struct game *game, struct reader *in)
{
    bool valid = true;
    for (struct rule *rule = game->rules; rule < game->rules + game->rule_count; rule++) {
        rule->times = reader_u32(in);
        rule->held = reader_u32(in);
        rule->value = reader_double(in);
        rule->start = reader_double(in);
        valid = valid && rule->held <= rule->needed && isfinite(rule->value + rule->start);
    }
    for (int i = 0; i < game->handle_count; i++) {
        for (int freedom = 0; freedom < HANDLE_FREEDOM_COUNT; freedom++) {
            game->handles[i].shown.aim[freedom] = reader_double(in);
            game->handles[i].speed[freedom] = reader_double(in);
        }
        valid = valid && handle_is_sound(&game->handles[i]);
    }
    for (int i = 0; i < game->switch_count; i++) {
        game->switches[i].is_on = reader_u8(in) != 0;
        game->switches[i].times = reader_u32(in);
    }
    return valid;
}

bool game_load(struct simulation *simulation, struct reader *in, struct error *error)
{
    struct game *game = simulation->game;
    if (in->left == 0)
        return reader_check(in, true, "level", error);
    if (!load_script(simulation, reader_block(in), error))
        return false;
    reader_text(in, game->hint, sizeof game->hint);
    uint8_t state = reader_u8(in);
    game->last_step = reader_u64(in);
    game->ink_allowed = reader_u32(in);
    game->ink_used = reader_u32(in);
    bool valid = state <= GAME_LOST && (state == GAME_NONE) == (game->state == GAME_NONE) &&
                 game->ink_allowed <= GAME_COUNT_LIMIT && game->ink_used <= GAME_COUNT_LIMIT &&
                 load_progress(game, in) && in->left == 0;
    if (valid)
        game->state = (enum game_state)state;
    return reader_check(in, valid, "level", error);
}
