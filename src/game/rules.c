#include "game/rules.h"

#include <assert.h>

bool rule_is_clock(const struct rule *rule)
{
    return rule->kind == RULE_LOSE && rule->condition.subject == SUBJECT_STEP &&
           condition_wants_more(&rule->condition);
}

static bool has_meter(const struct rule *rule)
{
    return (rule->kind == RULE_GOAL || rule->kind == RULE_LOSE) && !rule_is_clock(rule);
}

static bool is_switch_trigger(const struct rule *rule)
{
    return rule->kind == RULE_TRIGGER && rule->condition.subject == SUBJECT_SWITCH;
}

bool rules_add(struct game *game, const struct rule *rule, struct error *error)
{
    int meters = 0, stars = 0;
    for (int i = 0; i < game->rule_count; i++) {
        meters += has_meter(&game->rules[i]);
        stars += game->rules[i].kind == RULE_STAR;
    }
    if (!game_check_room(game->rule_count, GAME_RULE_LIMIT, "conditions", error) ||
        (has_meter(rule) &&
         !game_check_room(meters, GAME_METER_LIMIT, "goals and ways to lose", error)) ||
        (rule->kind == RULE_STAR &&
         !game_check_room(stars, GAME_STAR_LIMIT - 1, "stars lines", error)))
        return false;
    game->rules[game->rule_count++] = *rule;
    if (rule->kind == RULE_GOAL && game->state == GAME_NONE)
        game->state = GAME_PLAYING;
    return true;
}

/* Renews the rule's value, and returns whether its condition holds. */
static bool measure(const struct game *game, const struct world *world, struct rule *rule)
{
    const struct condition *condition = &rule->condition;
    if (condition->subject == SUBJECT_INK) {
        rule->value = game->ink_used;
    } else if (condition->subject == SUBJECT_SWITCH) {
        int number = game_find_switch(game, condition->name);
        rule->value = number >= 0 && game->switches[number].is_on;
    } else if (!condition_measure(condition, world, &rule->value)) {
        return false;
    }
    return condition_holds(condition, rule->value);
}

/* A switch that has not been worked yet triggers nothing, and a star needs no time. */
void rules_start_newest(struct game *game, const struct world *world)
{
    assert(game->rule_count > 0);
    struct rule *rule = &game->rules[game->rule_count - 1];
    if (measure(game, world, rule) && (is_switch_trigger(rule) || rule->kind == RULE_STAR))
        rule->held = rule->needed;
    bool fills =
        rule->condition.subject == SUBJECT_AMOUNT && condition_wants_more(&rule->condition);
    rule->start = fills ? 0 : rule->value;
}

/* Returns whether this is the step in which the condition has held for long enough. */
static bool watch(const struct game *game, const struct world *world, struct rule *rule)
{
    if (!measure(game, world, rule)) {
        rule->held = 0;
        return false;
    }
    return rule->held < rule->needed && ++rule->held == rule->needed;
}

const struct command *rules_fire(struct game *game, int index, const struct world *world)
{
    struct rule *rule = &game->rules[index];
    if (rule->kind != RULE_TRIGGER || rule->times == 0 || !watch(game, world, rule))
        return NULL;
    rule->times--;
    return rule->command;
}

/* A win on the last step of the clock counts. */
static void judge(struct game *game, const struct world *world)
{
    bool is_won = true, is_lost = false;
    for (struct rule *rule = game->rules; rule < game->rules + game->rule_count; rule++) {
        if (rule->kind != RULE_TRIGGER)
            watch(game, world, rule);
        is_won = is_won && (rule->kind != RULE_GOAL || rule->held == rule->needed);
        is_lost = is_lost || (rule->kind == RULE_LOSE && rule->held == rule->needed);
    }
    game->state = is_won ? GAME_WON : is_lost ? GAME_LOST : GAME_PLAYING;
    game->last_step = world->step;
}

/* A button may be pressed again before any step has seen it up, and that press must act too. */
static void rearm_buttons(struct game *game)
{
    for (struct rule *rule = game->rules; rule < game->rules + game->rule_count; rule++) {
        if (!is_switch_trigger(rule) || !condition_wants_more(&rule->condition))
            continue;
        int number = game_find_switch(game, rule->condition.name);
        if (number >= 0 && game->switches[number].is_button && rule->held == rule->needed)
            rule->held = 0;
    }
}

void rules_judge(struct game *game, const struct world *world)
{
    rearm_buttons(game);
    if (game->state == GAME_PLAYING)
        judge(game, world);
    for (int i = 0; i < game->switch_count; i++)
        if (game->switches[i].is_button)
            game->switches[i].is_on = false;
}
