/* What each verb does to a world. */
#include "base/hash.h"
#include "scene/place.h"
#include "simulation/bodies.h"
#include "simulation/game/hooks.h"
#include "simulation/internals.h"
#include "simulation/rules.h"
#include "solvers/registry.h"

#include <math.h>

/* Commands within commands: `at` within `when` within `at`, and so on. */
enum { DEPTH_LIMIT = 8 };

#define SPEED_LEAST 0.1
#define SPEED_MOST 1e6

typedef bool handler(struct simulation *simulation, const struct command *command,
                     struct error *error);

static bool do_title(struct simulation *simulation, const struct command *command,
                     struct error *error)
{
    (void)error;
    text_copy(simulation->title, sizeof simulation->title, command->tail);
    return true;
}

static bool declare(struct simulation *simulation, int roster, const struct command *command,
                    struct error *error)
{
    return !simulation->is_rehearsal ||
           roster_add(&simulation->rosters[roster], command->words[0], error);
}

static bool do_rule(struct simulation *simulation, const struct command *command,
                    struct error *error)
{
    int materials = simulation->stage->materials.count;
    simulation->rule_revision++;
    return rules_apply(simulation->stage, command, error) &&
           (simulation->stage->materials.count == materials ||
            declare(simulation, ROSTER_MATERIALS, command, error));
}

static bool read_brush(struct simulation *simulation, const struct command *command,
                       struct brush *brush, struct error *error)
{
    if (!brush_read(simulation->stage, command, brush, error))
        return false;
    brush->dice = hash_mix(hash_mix(simulation->seed, simulation->step), ~simulation->shapes);
    return true;
}

static bool do_shape(struct simulation *simulation, const struct command *command,
                     struct error *error)
{
    enum shape_kind kind = command->verb == VERB_BOX    ? SHAPE_BOX
                           : command->verb == VERB_BALL ? SHAPE_BALL
                                                        : SHAPE_LINE;
    struct brush brush;
    struct shape shape;
    if (!read_brush(simulation, command, &brush, error) ||
        !place_shape(command, 1, kind, &simulation->stage->extent, &shape, error) ||
        !paint_shape(simulation->stage, &brush, &shape, &simulation->balance, error))
        return false;
    simulation->shapes++;
    return true;
}

static bool do_fill(struct simulation *simulation, const struct command *command,
                    struct error *error)
{
    struct brush brush;
    int start[3];
    if (!read_brush(simulation, command, &brush, error) ||
        !place_point(command, 1, &simulation->stage->extent, start, error) ||
        !paint_flood(simulation->stage, &brush, start, &simulation->balance, error))
        return false;
    simulation->shapes++;
    return true;
}

static bool do_fixture(struct simulation *simulation, const struct command *command,
                       struct error *error)
{
    return fixtures_add(simulation->stage, command, error) &&
           (command->verb != VERB_PROBE || declare(simulation, ROSTER_PROBES, command, error));
}

static bool do_body(struct simulation *simulation, const struct command *command,
                    struct error *error)
{
    return bodies_add_part(simulation->stage, command, &simulation->balance, error) &&
           declare(simulation, ROSTER_BODIES, command, error);
}

static bool do_drive(struct simulation *simulation, const struct command *command,
                     struct error *error)
{
    return bodies_drive(simulation->stage, command, error);
}

static bool do_stir(struct simulation *simulation, const struct command *command,
                    struct error *error)
{
    return bodies_stir(simulation->stage, command, error);
}

static bool remove_named(struct stage *stage, const char *name, struct error *error)
{
    const struct fixture *probe = fixtures_find_probe(&stage->fixtures, name);
    int body = stage_find_body(stage, name);
    if (body >= 0)
        bodies_remove(stage, body);
    else if (probe)
        fixtures_remove(&stage->fixtures, probe);
    else
        return FAIL_INPUT(error, "no body or probe \"%s\"", name);
    return true;
}

static bool do_remove(struct simulation *simulation, const struct command *command,
                      struct error *error)
{
    struct region box;
    if (command->word_count == 1) {
        simulation->is_rearranged = true;
        return remove_named(simulation->stage, command->words[0], error);
    }
    if (!place_box(command, 0, &simulation->stage->extent, &box, error))
        return false;
    fixtures_remove_touching(&simulation->stage->fixtures, &box);
    return true;
}

static bool check_scope(enum verb verb, struct error *error)
{
    const struct syntax *syntax = &syntax_table[verb];
    if (syntax->scope == SCOPE_HEAD)
        return FAIL_INPUT(error, "%s belongs in the head of a scene%s", syntax->name,
                          verb == VERB_SOLVER ? "; convert changes a running world" : "");
    if (syntax->scope == SCOPE_LIVE)
        return FAIL_INPUT(error, "%s works only at the prompt and in --control", syntax->name);
    return true;
}

bool world_read_at(const struct command *command, uint64_t *step, struct error *error)
{
    struct command later;
    return text_to_count(command->words[0], WORLD_STEP_LIMIT, step, error) &&
           command_parse(command->tail, &later, error) && check_scope(later.verb, error) &&
           (later.verb != VERB_AT || FAIL_INPUT(error, "at cannot follow at"));
}

static bool do_at(struct simulation *simulation, const struct command *command, struct error *error)
{
    uint64_t step;
    if (!world_read_at(command, &step, error))
        return false;
    if (step <= simulation->step)
        return world_execute(simulation, command->tail, error);
    return schedule_add(&simulation->schedule, step, command->tail, NO_SCENE_LINE, error);
}

static bool do_end(struct simulation *simulation, const struct command *command,
                   struct error *error)
{
    uint64_t end;
    if (!command_expect(command, 1, 1, error) ||
        !text_to_count(command->words[0], WORLD_STEP_LIMIT, &end, error))
        return false;
    simulation->end = end;
    return true;
}

static bool do_speed(struct simulation *simulation, const struct command *command,
                     struct error *error)
{
    double speed = INFINITY;
    if (!command_expect(command, 1, 1, error))
        return false;
    if (!text_equal(command->words[0], "max")) {
        if (!text_to_number(command->words[0], &speed, error))
            return false;
        if (speed < SPEED_LEAST || speed > SPEED_MOST)
            return FAIL_INPUT(error, "speed cannot be %s; it takes %g..%g steps a second, or max",
                              command->words[0], SPEED_LEAST, SPEED_MOST);
    }
    simulation->speed = speed;
    return true;
}

static bool do_view(struct simulation *simulation, const struct command *command,
                    struct error *error)
{
    struct look look = simulation->look;
    if (!command_expect(command, 0, 0, error))
        return false;
    for (int i = 0; i < command->option_count; i++)
        if (!parameter_assign(&look_keys, look.values, command->options[i].key,
                              command->options[i].value, "the view", error))
            return false;
    simulation->look = look;
    simulation->look_revision++;
    return true;
}

static bool do_history(struct simulation *simulation, const struct command *command,
                       struct error *error)
{
    if (!command_expect(command, 0, 0, error))
        return false;
    if (command->verb == VERB_MARK)
        return world_mark(simulation, error);
    if (command->verb == VERB_UNDO)
        return world_undo(simulation, &simulation->undo, &simulation->redo, error);
    if (command->verb == VERB_REDO)
        return world_undo(simulation, &simulation->redo, &simulation->undo, error);
    return world_clear(simulation, error);
}

static bool do_copy(struct simulation *simulation, const struct command *command,
                    struct error *error)
{
    struct region box;
    return place_box(command, 0, &simulation->stage->extent, &box, error) &&
           clipping_copy(&simulation->clipboard, simulation->stage, &box, error);
}

static bool do_paste(struct simulation *simulation, const struct command *command,
                     struct error *error)
{
    int corner[3];
    if (!place_point(command, 0, &simulation->stage->extent, corner, error))
        return false;
    if (simulation->clipboard.material_count == 0)
        return FAIL_INPUT(error, "there is nothing to paste; copy first");
    return clipping_paste(&simulation->clipboard, simulation->stage, corner, 1,
                          &simulation->balance, error);
}

static bool do_convert(struct simulation *simulation, const struct command *command,
                       struct error *error)
{
    if (!command_expect(command, 1, 1, error))
        return false;
    const struct solver *solver = solver_find(command->words[0], error);
    return solver && world_convert(simulation, solver, error);
}

static handler *const handlers[VERB_COUNT] = {
    [VERB_TITLE] = do_title,   [VERB_SET] = do_rule,        [VERB_MATERIAL] = do_rule,
    [VERB_REACT] = do_rule,    [VERB_BOX] = do_shape,       [VERB_BALL] = do_shape,
    [VERB_LINE] = do_shape,    [VERB_FILL] = do_fill,       [VERB_SOURCE] = do_fixture,
    [VERB_DRAIN] = do_fixture, [VERB_PROBE] = do_fixture,   [VERB_BODY] = do_body,
    [VERB_DRIVE] = do_drive,   [VERB_STIR] = do_stir,       [VERB_REMOVE] = do_remove,
    [VERB_AT] = do_at,         [VERB_END] = do_end,         [VERB_SPEED] = do_speed,
    [VERB_VIEW] = do_view,     [VERB_CLEAR] = do_history,   [VERB_MARK] = do_history,
    [VERB_UNDO] = do_history,  [VERB_REDO] = do_history,    [VERB_COPY] = do_copy,
    [VERB_PASTE] = do_paste,   [VERB_CONVERT] = do_convert, [VERB_GOAL] = game_apply,
    [VERB_LOSE] = game_apply,  [VERB_WHEN] = game_apply,    [VERB_ALLOW] = game_apply,
    [VERB_STARS] = game_apply, [VERB_HINT] = game_apply,    [VERB_MOVE] = game_apply,
};

bool world_perform(struct simulation *simulation, const struct command *command,
                   struct error *error)
{
    if (!check_scope(command->verb, error))
        return false;
    if (simulation->depth == DEPTH_LIMIT)
        return FAIL_INPUT(error, "commands are nested more than %d deep", DEPTH_LIMIT);
    simulation->depth++;
    bool done = handlers[command->verb](simulation, command, error);
    simulation->depth--;
    if (done && (syntax_table[command->verb].scope == SCOPE_EDIT || command->verb == VERB_MOVE))
        simulation->edits++;
    return done;
}

bool world_execute(struct simulation *simulation, const char *line, struct error *error)
{
    struct command command;
    return command_parse(line, &command, error) && world_perform(simulation, &command, error);
}
