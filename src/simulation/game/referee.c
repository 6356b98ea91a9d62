/* The rules of a level: watches their conditions, acts on triggers, and declares a win or a loss.
 */
#include "simulation/game/level.h"

#include <string.h>

/* Steps for which a goal must hold unless it says otherwise, so that a splash does not win. */
enum { GOAL_STEPS = 30 };

bool rule_is_clock(const struct rule *rule)
{
    return rule->verb == VERB_LOSE && rule->condition.subject == SUBJECT_STEP &&
           condition_wants_more(&rule->condition);
}

static bool has_meter(const struct rule *rule)
{
    return (rule->verb == VERB_GOAL || rule->verb == VERB_LOSE) && !rule_is_clock(rule);
}

static bool is_switch_trigger(const struct rule *rule)
{
    return rule->verb == VERB_WHEN && rule->condition.subject == SUBJECT_SWITCH;
}

static bool check_room(const struct game *game, const struct rule *rule, struct error *error)
{
    int meters = 0, bonuses = 0;
    for (int i = 0; i < game->rule_count; i++) {
        meters += has_meter(&game->rules[i]);
        bonuses += game->rules[i].verb == VERB_STARS;
    }
    return level_has_room(game->rule_count, GAME_RULE_LIMIT, "conditions", error) &&
           (!has_meter(rule) ||
            level_has_room(meters, GAME_METER_LIMIT, "goals and ways to lose", error)) &&
           (rule->verb != VERB_STARS ||
            level_has_room(bonuses, GAME_STAR_LIMIT - 1, "stars lines", error));
}

static bool read_rule(const struct command *command, struct rule *rule, struct error *error)
{
    const char *label = command_option(command, "label");
    *rule = (struct rule){
        .verb = command->verb,
        .needed = command->verb == VERB_GOAL ? GOAL_STEPS : 1,
        .times = GAME_COUNT_LIMIT,
    };
    text_copy(rule->label, sizeof rule->label, label ? label : "");
    return condition_read(command, &rule->condition, error) &&
           level_read_count(command, "for", &rule->needed, error) &&
           level_read_count(command, "times", &rule->times, error);
}

static bool check_names(struct simulation *simulation, const struct rule *rule, const char *command,
                        struct error *error)
{
    return condition_check(&rule->condition, simulation, error) &&
           (rule->verb != VERB_WHEN || world_check(simulation, command, error));
}

/* A switch that has not been worked yet triggers nothing, and a star needs no time. */
static void start_rule(const struct simulation *simulation, struct rule *rule)
{
    const struct condition *condition = &rule->condition;
    bool has_head_start = is_switch_trigger(rule) || rule->verb == VERB_STARS;
    if (condition_measure(condition, simulation, &rule->value) && has_head_start &&
        condition_holds(condition, rule->value))
        rule->held = rule->needed;
    bool fills = condition->subject == SUBJECT_AMOUNT && condition_wants_more(condition);
    rule->start = fills ? 0 : rule->value;
}

bool referee_add(struct simulation *simulation, const struct command *command, struct error *error)
{
    struct game *game = simulation->game;
    struct rule rule;
    if (!read_rule(command, &rule, error) || !check_room(game, &rule, error) ||
        (!game->is_loading && !check_names(simulation, &rule, command->tail, error)))
        return false;
    if (rule.verb == VERB_WHEN) {
        rule.command = game->commands.size;
        buffer_put(&game->commands, command->tail, strlen(command->tail) + 1);
        if (!buffer_check(&game->commands, error))
            return false;
    }
    start_rule(simulation, &rule);
    game->rules[game->rule_count++] = rule;
    if (rule.verb == VERB_GOAL && game->state == GAME_NONE)
        game->state = GAME_PLAYING;
    return true;
}

/* Returns whether this is the step in which the condition has held for long enough. */
static bool watch(const struct simulation *simulation, struct rule *rule)
{
    if (!condition_measure(&rule->condition, simulation, &rule->value) ||
        !condition_holds(&rule->condition, rule->value)) {
        rule->held = 0;
        return false;
    }
    return rule->held < rule->needed && ++rule->held == rule->needed;
}

/* The command was checked when it was written, but what it names may have gone since. */
static bool trigger(struct simulation *simulation, struct rule *rule, struct error *error)
{
    char line[COMMAND_SIZE];
    text_copy(line, sizeof line, buffer_text(&simulation->game->commands) + rule->command);
    rule->times--;
    if (world_execute(simulation, line, error))
        return true;
    if (error->kind != ERROR_INPUT)
        return false;
    notifier_say(&simulation->exec.notifier, "skipped \"%s\": %s", line, error->text);
    return true;
}

/* A win on the last step of the clock counts. */
static void judge(struct simulation *simulation)
{
    struct game *game = simulation->game;
    bool is_won = true, is_lost = false;
    for (int i = 0; i < game->rule_count; i++) {
        struct rule *rule = &game->rules[i];
        if (rule->verb != VERB_WHEN)
            watch(simulation, rule);
        is_won = is_won && (rule->verb != VERB_GOAL || rule->held == rule->needed);
        is_lost = is_lost || (rule->verb == VERB_LOSE && rule->held == rule->needed);
    }
    game->state = is_won ? GAME_WON : is_lost ? GAME_LOST : GAME_PLAYING;
    game->last_step = simulation->step;
}

/* A button may be pressed again before any step has seen it up, and that press must act too. */
static void rearm_buttons(struct game *game)
{
    for (struct rule *rule = game->rules; rule < game->rules + game->rule_count; rule++) {
        if (!is_switch_trigger(rule) || !condition_wants_more(&rule->condition))
            continue;
        const struct toggle *toggle = switch_find(game, rule->condition.name);
        if (toggle && toggle->is_button && rule->held == rule->needed)
            rule->held = 0;
    }
}

bool referee_step(struct simulation *simulation, struct error *error)
{
    struct game *game = simulation->game;
    for (int i = 0, count = game->rule_count; i < count; i++) {
        struct rule *rule = &game->rules[i];
        if (rule->verb == VERB_WHEN && rule->times > 0 && watch(simulation, rule) &&
            !trigger(simulation, rule, error))
            return false;
    }
    rearm_buttons(game);
    if (game->state == GAME_PLAYING)
        judge(simulation);
    return true;
}
