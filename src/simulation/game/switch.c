/* Switches and buttons. They do nothing of themselves: a level gives each its meaning with `when`.
 */
#include "simulation/game/level.h"

struct toggle *switch_find(struct game *game, const char *name)
{
    for (int i = 0; i < game->switch_count; i++)
        if (text_equal(game->switches[i].name, name))
            return &game->switches[i];
    return NULL;
}

bool switch_read_position(const char *word, bool *is_on)
{
    *is_on = text_equal(word, "on");
    return *is_on || text_equal(word, "off");
}

bool switch_allow(struct simulation *simulation, const struct command *command, struct error *error)
{
    struct game *game = simulation->game;
    struct toggle toggle = {.is_button = text_equal(command->words[0], "button"),
                            .times = GAME_COUNT_LIMIT};
    text_copy(toggle.name, sizeof toggle.name, command->words[1]);
    if (!text_check_name(command->words[1], error) ||
        !level_read_count(command, "times", &toggle.times, error) ||
        !level_has_room(game->switch_count, GAME_SWITCH_LIMIT, "switches", error))
        return false;
    if (switch_find(game, toggle.name))
        return FAIL_INPUT(error, "there is a switch \"%s\" already", toggle.name);
    game->switches[game->switch_count++] = toggle;
    return true;
}

void switch_release_buttons(struct game *game)
{
    for (int i = 0; i < game->switch_count; i++)
        if (game->switches[i].is_button)
            game->switches[i].is_on = false;
}

bool switch_move(struct game *game, const char *words, struct error *error)
{
    char name[NAME_SIZE];
    const char *position = text_first_word(words, name);
    struct toggle *toggle = switch_find(game, name);
    if (!toggle)
        return FAIL_INPUT(error, "this level has no switch \"%s\"", name);

    bool is_on = toggle->is_button || !toggle->is_on;
    if (*position && !switch_read_position(position, &is_on))
        return FAIL_INPUT(error, "a switch is on or off, not \"%s\"", position);
    /* A button comes up by itself, so letting go of it neither costs a use nor undoes the press. */
    if (is_on == toggle->is_on || (toggle->is_button && !is_on))
        return true;
    if (toggle->times == 0)
        return FAIL_INPUT(error, "the switch %s can be worked no more", toggle->name);
    toggle->times--;
    toggle->is_on = is_on;
    return true;
}
