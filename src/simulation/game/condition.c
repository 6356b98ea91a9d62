#include "simulation/game/condition.h"

#include "base/memory.h"
#include "simulation/game/level.h"
#include "simulation/rules.h"

#include <stdio.h>

#define WHOLE_WORLD "world"

static const char *const subject_names[] = {
    [SUBJECT_AMOUNT] = "in",   [SUBJECT_X] = "x",         [SUBJECT_Y] = "y",
    [SUBJECT_ANGLE] = "angle", [SUBJECT_LEVEL] = "level", [SUBJECT_STEP] = "step",
    [SUBJECT_INK] = "ink",
};

static const struct {
    const char *sign, *words;
} relations[] = {
    [RELATION_BELOW] = {"<", "under"},
    [RELATION_AT_MOST] = {"<=", "at most"},
    [RELATION_ABOVE] = {">", "over"},
    [RELATION_AT_LEAST] = {">=", "at least"},
};

static bool misread(struct error *error)
{
    return FAIL_INPUT(error, "a condition is MATERIAL in PLACE, BODY x|y|angle, PROBE level, step "
                             "or ink, then <, <=, > or >= and a number; or SWITCH on|off");
}

static bool read_name(const char *word, char name[NAME_SIZE], struct error *error)
{
    text_copy(name, NAME_SIZE, word);
    return text_check_name(word, error);
}

static bool match_subject(const char *word, enum subject first, enum subject last,
                          struct condition *condition, struct error *error)
{
    for (condition->subject = first; condition->subject <= last; condition->subject++)
        if (text_equal(subject_names[condition->subject], word))
            return true;
    return misread(error);
}

static bool read_subject(const char *const *words, int count, struct condition *condition,
                         struct error *error)
{
    if (count == 1)
        return match_subject(words[0], SUBJECT_STEP, SUBJECT_INK, condition, error);
    if (count == 2)
        return match_subject(words[1], SUBJECT_X, SUBJECT_LEVEL, condition, error) &&
               read_name(words[0], condition->name, error);
    return match_subject(words[1], SUBJECT_AMOUNT, SUBJECT_AMOUNT, condition, error) &&
           read_name(words[0], condition->material, error) &&
           read_name(words[2], condition->name, error);
}

static bool read_relation(const char *word, struct condition *condition, struct error *error)
{
    for (condition->relation = 0; condition->relation < COUNT_OF(relations); condition->relation++)
        if (text_equal(relations[condition->relation].sign, word))
            return true;
    return misread(error);
}

bool condition_read(const struct command *command, struct condition *condition, struct error *error)
{
    const char *const *words = command->words;
    int count = command->word_count;
    bool is_on;
    *condition = (struct condition){.subject = SUBJECT_SWITCH};
    if (count == 2 && switch_read_position(words[1], &is_on)) {
        condition->relation = is_on ? RELATION_AT_LEAST : RELATION_AT_MOST;
        condition->target = is_on;
        return read_name(words[0], condition->name, error);
    }
    if (count < 3 || count > 5)
        return misread(error);
    return read_subject(words, count - 2, condition, error) &&
           read_relation(words[count - 2], condition, error) &&
           text_to_number(words[count - 1], &condition->target, error);
}

/* A probe comes before a body of the same name, and both before the whole world. */
static bool measure_place(const struct stage *stage, const char *name, double mass[MATERIAL_LIMIT])
{
    const struct fixture *probe = fixtures_find_probe(&stage->fixtures, name);
    int body = stage_find_body(stage, name);
    struct region whole = extent_region(&stage->extent);
    if (probe)
        stage_measure(stage, &probe->region, mass);
    else if (body >= 0)
        stage->solver->particles->measure_body(stage->state, body, mass);
    else if (text_equal(name, WHOLE_WORLD))
        stage_measure(stage, &whole, mass);
    else
        return false;
    return true;
}

static bool measure_amount(const struct condition *condition, const struct stage *stage,
                           double *value)
{
    double mass[MATERIAL_LIMIT] = {0};
    int material = material_find(&stage->materials, condition->material);
    if (material < 0 || !measure_place(stage, condition->name, mass))
        return false;
    *value = mass[material];
    return true;
}

static bool measure_level(const struct condition *condition, const struct stage *stage,
                          double *value)
{
    const struct fixture *probe = fixtures_find_probe(&stage->fixtures, condition->name);
    if (probe)
        *value = stage_surface(stage, &probe->region).level;
    return probe != NULL;
}

static bool measure_pose(const struct condition *condition, const struct stage *stage,
                         double *value)
{
    double pose[HANDLE_FREEDOM_COUNT];
    if (!handle_find_pose(stage, condition->name, pose))
        return false;
    *value = pose[HANDLE_X + (condition->subject - SUBJECT_X)];
    return true;
}

bool condition_measure(const struct condition *condition, const struct simulation *simulation,
                       double *value)
{
    const struct stage *stage = simulation->stage;
    if (!stage->state)
        return false;
    switch (condition->subject) {
    case SUBJECT_AMOUNT:
        return measure_amount(condition, stage, value);
    case SUBJECT_LEVEL:
        return measure_level(condition, stage, value);
    case SUBJECT_STEP:
        *value = (double)simulation->step;
        return true;
    case SUBJECT_INK:
        *value = simulation->game->ink_used;
        return true;
    case SUBJECT_SWITCH: {
        const struct toggle *toggle = switch_find(simulation->game, condition->name);
        *value = toggle && toggle->is_on;
        return toggle != NULL;
    }
    default:
        return measure_pose(condition, stage, value);
    }
}

static bool check_amount(const struct condition *condition, const struct stage *stage,
                         struct error *error)
{
    int material = rules_find_material(stage, condition->material, error);
    if (material < 0)
        return false;
    if (material <= MATERIAL_WALL)
        return FAIL_INPUT(error, "air and wall are not counted");
    return fixtures_find_probe(&stage->fixtures, condition->name) ||
           stage_find_body(stage, condition->name) >= 0 ||
           text_equal(condition->name, WHOLE_WORLD) ||
           level_lacks(error, "probe or body", condition->name);
}

bool condition_check(const struct condition *condition, const struct simulation *simulation,
                     struct error *error)
{
    const struct stage *stage = simulation->stage;
    const char *name = condition->name;
    switch (condition->subject) {
    case SUBJECT_AMOUNT:
        return check_amount(condition, stage, error);
    case SUBJECT_LEVEL:
        return fixtures_find_probe(&stage->fixtures, name) || level_lacks(error, "probe", name);
    case SUBJECT_SWITCH:
        return switch_find(simulation->game, name) || level_lacks(error, "switch", name);
    case SUBJECT_STEP:
    case SUBJECT_INK:
        return true;
    default:
        return stage_find_body(stage, name) >= 0 || level_lacks(error, "body", name);
    }
}

bool condition_wants_more(const struct condition *condition)
{
    return condition->relation == RELATION_ABOVE || condition->relation == RELATION_AT_LEAST;
}

bool condition_holds(const struct condition *condition, double value)
{
    if (value == condition->target)
        return condition->relation == RELATION_AT_MOST || condition->relation == RELATION_AT_LEAST;
    return (value > condition->target) == condition_wants_more(condition);
}

void condition_describe(const struct condition *condition, bool in_full, char *text, size_t size)
{
    char words[2 * NAME_SIZE + 2 * NUMBER_SIZE];
    char number[NUMBER_SIZE];
    int length;
    if (condition->subject == SUBJECT_SWITCH)
        length = snprintf(words, sizeof words, "%s %s", condition->name,
                          condition_wants_more(condition) ? "on" : "off");
    else if (condition->subject == SUBJECT_AMOUNT)
        length = snprintf(words, sizeof words, "%s in %s", condition->material, condition->name);
    else
        length = snprintf(words, sizeof words, "%s%s%s", condition->name,
                          condition->name[0] ? " " : "", subject_names[condition->subject]);
    if (in_full && condition->subject != SUBJECT_SWITCH)
        snprintf(words + length, sizeof words - (size_t)length, " %s %s",
                 relations[condition->relation].words, text_from_number(condition->target, number));
    text_copy(text, size, words);
}
