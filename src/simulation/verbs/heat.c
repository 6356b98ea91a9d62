/* The verb `heat`, which warms or cools what is in a ball. */
#include "scene/place.h"
#include "simulation/checker.h"
#include "simulation/verbs/shapes.h"
#include "world/paint.h"

/* In kelvins: from the coldest to the hottest, and through any usual latent heat. */
#define CHANGE_LIMIT 10000.0

static const double usual_change = 100;

static const struct argument table[] = {
    {ARGUMENT_LENGTHS, offsetof(struct shape_arguments, place)},
    {ARGUMENT_NUMBER, offsetof(struct shape_arguments, temperature), "by", -CHANGE_LIMIT,
     CHANGE_LIMIT},
    {0},
};

static bool resolve(const struct command *command, const struct declarations *declared,
                    struct shape *ball, struct error *error)
{
    if (!declared->solver->temperature)
        return FAIL_INPUT(error, "solver %s has no heat; solver matter has",
                          declared->solver->name);
    return verbs_resolve_shape(command, &declared->extent, ball, error);
}

static bool check(const struct command *command, struct checker *checker, struct error *error)
{
    return resolve(command, checker->declared, &(struct shape){0}, error);
}

static bool apply(const struct command *command, struct simulation *simulation, struct error *error)
{
    const struct shape_arguments *arguments = command->arguments;
    struct world *world = &simulation->world;
    struct brush brush = brush_of(MATERIAL_AIR);
    brush.edit.mode = EDIT_HEAT;
    brush.edit.temperature = number_or(arguments->temperature, usual_change);
    struct shape ball;
    return resolve(command, world->instance.declared, &ball, error) &&
           paint_shape(&world->instance, &brush, &ball, &world->balance, error);
}

VERB(heat, SCOPE_EDIT, "X Y R", "warm or cool what is in a ball", ARGUMENTS(shape_arguments, table),
     check, apply, .needs_mark = true, .is_recent = true);
