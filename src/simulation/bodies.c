#include "simulation/bodies.h"

#include "base/memory.h"
#include "scene/place.h"
#include "simulation/rules.h"

/* A body is wood unless it says otherwise. */
#define DEFAULT_DENSITY 500.0
enum { WOOD_COLOR = 0xc08848, STONE_COLOR = 0xa0a8b8 };

#define WATER_DENSITY 1000.0

static bool check_solver(const struct stage *stage, const struct command *command,
                         struct error *error)
{
    return stage->solver->particles ||
           FAIL_INPUT(error, "solver %s has no particles or bodies, so no %s", stage->solver->name,
                      syntax_table[command->verb].name);
}

static bool read_part(const struct stage *stage, const struct command *command,
                      struct body_part *part, struct error *error)
{
    static const char *const kinds[] = {
        [SHAPE_BOX] = "box", [SHAPE_BALL] = "ball", [SHAPE_LINE] = "line"};
    enum shape_kind kind = 0;
    while (kind < COUNT_OF(kinds) && !text_equal(kinds[kind], command->words[1]))
        kind++;
    if (kind == COUNT_OF(kinds))
        return command_misused(command, error);

    const char *color = command_option(command, "color");
    part->density = DEFAULT_DENSITY;
    if (!place_shape(command, 2, kind, &stage->extent, &part->shape, error) ||
        !command_number(command, "density", 1, 1e5, &part->density, error))
        return false;
    part->color = part->density < WATER_DENSITY ? WOOD_COLOR : STONE_COLOR;
    if (color && !rules_read_color(color, &part->color, error))
        return false;
    struct region inside =
        region_intersect(shape_bounds(&part->shape), extent_region(&stage->extent));
    return !region_is_empty(&inside) || FAIL_INPUT(error, "the body has no cell inside the world");
}

/* The body with this name, or else a free number; -1 if there is neither. */
static int number_for(const struct stage *stage, const char *name)
{
    int body = stage_find_body(stage, name);
    for (int i = 0; body < 0 && i < BODY_LIMIT; i++)
        if (!stage->bodies[i][0])
            body = i;
    return body;
}

bool bodies_add_part(struct stage *stage, const struct command *command,
                     struct mass_balance *balance, struct error *error)
{
    struct body_part part;
    if (!check_solver(stage, command, error) ||
        !command_expect(command, 2, COMMAND_WORD_LIMIT, error) ||
        !text_check_name(command->words[0], error) || !read_part(stage, command, &part, error))
        return false;
    int body = number_for(stage, command->words[0]);
    if (body < 0)
        return FAIL_INPUT(error, "a world is limited to %d bodies", BODY_LIMIT);
    if (stage->state &&
        !stage->solver->particles->add_part(stage->state, body, &part, balance, error))
        return false;
    if (!stage->bodies[body][0])
        text_copy(stage->bodies[body], NAME_SIZE, command->words[0]);
    return true;
}

void bodies_remove(struct stage *stage, int body)
{
    if (stage->state && stage->bodies[body][0])
        stage->solver->particles->remove_body(stage->state, body);
    stage->bodies[body][0] = '\0';
}

static bool read_axis(const struct stage *stage, const struct command *command, int axis,
                      struct drive *drive, struct error *error)
{
    static const char *const target_keys[] = {"x", "y", "z"};
    static const char *const sway_keys[] = {"sway-x", "sway-y", "sway-z"};
    const char *target = command_option(command, target_keys[axis]);
    const char *sway = command_option(command, sway_keys[axis]);
    int length = stage->extent.size[axis];
    if ((target || sway) && axis >= stage->extent.dimensions)
        return FAIL_INPUT(error, "%s needs a 3D world", target ? "z" : "sway-z");
    drive->has_target[axis] = target != NULL;
    return (!target || place_length(target, length, &drive->target[axis], error)) &&
           (!sway || place_length(sway, length, &drive->sway[axis], error));
}

static bool read_path(const struct stage *stage, const struct command *command, struct drive *drive,
                      struct error *error)
{
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (!read_axis(stage, command, axis, drive, error))
            return false;
    drive->has_angle = command_option(command, "angle") != NULL;
    return brush_read_velocity(command, stage->extent.dimensions, drive->velocity, error) &&
           command_number(command, "angle", -3600, 3600, &drive->angle, error) &&
           command_number(command, "over", 0, 1e6, &drive->over, error) &&
           command_number(command, "spin", -3600, 3600, &drive->spin, error) &&
           command_number(command, "rock", -360, 360, &drive->rock, error) &&
           command_number(command, "period", 0.01, 1e4, &drive->period, error);
}

static int find_body(const struct stage *stage, const char *name, struct error *error)
{
    int body = stage_find_body(stage, name);
    if (body >= 0)
        return body;
    struct suggestion suggestion = {.word = name};
    for (int i = 0; i < BODY_LIMIT; i++)
        suggestion_offer(&suggestion, stage->bodies[i]);
    error_set(error, ERROR_INPUT, "no body \"%s\"%s", name, suggestion_text(&suggestion));
    return -1;
}

bool bodies_read_drive(const struct stage *stage, const struct command *command, int *body,
                       struct drive *drive, struct error *error)
{
    if (!check_solver(stage, command, error) || !command_expect(command, 1, 2, error))
        return false;
    *body = find_body(stage, command->words[0], error);
    if (*body < 0)
        return false;
    *drive = (struct drive){.mode = DRIVE_PATH, .over = 30, .period = 1};
    if (command->word_count == 2 && text_equal(command->words[1], "free"))
        drive->mode = DRIVE_FREE;
    else if (command->word_count == 2 && text_equal(command->words[1], "pull"))
        drive->mode = DRIVE_PULL;
    else if (command->word_count == 2)
        return command_misused(command, error);
    return read_path(stage, command, drive, error);
}

bool bodies_drive(struct stage *stage, const struct command *command, struct error *error)
{
    struct drive drive;
    int body;
    if (!bodies_read_drive(stage, command, &body, &drive, error))
        return false;
    if (stage->state)
        stage->solver->particles->drive(stage->state, body, &drive);
    return true;
}

bool bodies_stir(struct stage *stage, const struct command *command, struct error *error)
{
    struct shape ball;
    struct stir stir = {0};
    if (!check_solver(stage, command, error) ||
        !place_shape(command, 0, SHAPE_BALL, &stage->extent, &ball, error) ||
        !brush_read_velocity(command, stage->extent.dimensions, stir.velocity, error))
        return false;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        stir.centre[axis] = ball.from[axis] + 0.5;
    stir.radius = ball.radius;
    return !stage->state || stage->solver->particles->stir(stage->state, &stir, error);
}
