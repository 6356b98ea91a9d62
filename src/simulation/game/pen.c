/* Drawing as a player: with the level's materials, inside its zones, and paid for in ink. */
#include "scene/place.h"
#include "simulation/game/level.h"
#include "simulation/rules.h"

#include <math.h>

#define PEN_RADIUS_LIMIT 16.0

/* Halvings that find the last affordable cell of the longest line. */
enum { SHORTENINGS = 22 };

static const struct pen *find_pen(const struct game *game, const char *material)
{
    for (int i = 0; i < game->pen_count; i++)
        if (text_equal(game->pens[i].material, material))
            return &game->pens[i];
    return NULL;
}

static bool check_names(const struct stage *stage, const struct pen *pen, struct error *error)
{
    return rules_find_material(stage, pen->material, error) >= 0 &&
           (!pen->zone[0] || fixtures_find_probe(&stage->fixtures, pen->zone) ||
            level_lacks(error, "probe", pen->zone));
}

bool pen_allow(struct simulation *simulation, const struct command *command, struct error *error)
{
    struct game *game = simulation->game;
    const char *zone = command_option(command, "in");
    struct pen pen = {0};
    text_copy(pen.material, sizeof pen.material, command->words[1]);
    text_copy(pen.zone, sizeof pen.zone, zone ? zone : "");
    if (!text_check_name(command->words[1], error) || (zone && !text_check_name(zone, error)) ||
        !command_number(command, "radius", 0, PEN_RADIUS_LIMIT, &pen.radius, error) ||
        !level_has_room(game->pen_count, GAME_PEN_LIMIT, "materials to draw", error) ||
        (!game->is_loading && !check_names(simulation->stage, &pen, error)))
        return false;
    if (find_pen(game, pen.material))
        return FAIL_INPUT(error, "%s may be drawn already", pen.material);
    game->pens[game->pen_count++] = pen;
    return true;
}

bool pen_allow_ink(struct simulation *simulation, const struct command *command,
                   struct error *error)
{
    struct game *game = simulation->game;
    uint64_t ink;
    if (!text_to_count(command->words[1], GAME_COUNT_LIMIT - game->ink_allowed, &ink, error))
        return false;
    game->ink_allowed += (uint32_t)ink;
    return ink > 0 || FAIL_INPUT(error, "there must be some ink; without allow ink, it is free");
}

/* A zone whose probe is gone is empty. */
struct game_pen pen_show(const struct stage *stage, const struct pen *pen)
{
    struct game_pen shown = {material_find(&stage->materials, pen->material), pen->radius};
    const struct fixture *probe = fixtures_find_probe(&stage->fixtures, pen->zone);
    if (probe)
        shown.zone = probe->region;
    else if (!pen->zone[0])
        shown.zone = extent_region(&stage->extent);
    return shown;
}

struct stroke {
    const struct stage *stage;
    struct game_pen pen;
    struct painter *painter; /* NULL while it is only priced */
    uint64_t cost;
};

/* Air digs what is solid. Any other pen leaves what is fixed, so it cannot open a wall. */
static bool takes(const struct stroke *stroke, int material)
{
    enum material_kind kind = stroke->stage->materials.items[material].appearance.kind;
    if (stroke->pen.material == MATERIAL_AIR)
        return kind == KIND_FIXED || kind == KIND_POWDER;
    return kind != KIND_FIXED && material != stroke->pen.material;
}

static void follow(void *context, struct span span)
{
    struct stroke *stroke = context;
    for (int i = 0; i < span.length; i++) {
        struct span one = {span.x + i, span.y, span.z, 1};
        struct cell cell;
        stroke->stage->solver->read(stroke->stage->state, one, &cell);
        if (!takes(stroke, cell.material))
            continue;
        stroke->cost++;
        if (stroke->painter)
            painter_add(stroke->painter, one);
    }
}

static uint64_t trace(struct stroke *stroke, const struct shape *shape)
{
    stroke->cost = 0;
    shape_trace(shape, &stroke->pen.zone, follow, stroke);
    return stroke->cost;
}

/* Cuts a line off where the ink runs out. False if no part of the shape can be paid for. */
static bool shorten(struct stroke *stroke, struct shape *shape, uint32_t ink)
{
    if (trace(stroke, shape) <= ink)
        return true;
    struct shape whole = *shape, part = *shape;
    double paid = 0, unpaid = 1;
    bool is_cut = false;
    for (int i = 0; shape->kind == SHAPE_LINE && ink > 0 && i < SHORTENINGS; i++) {
        double share = (paid + unpaid) / 2;
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            part.to[axis] =
                whole.from[axis] + (int)lround(share * (whole.to[axis] - whole.from[axis]));
        bool is_paid = trace(stroke, &part) <= ink;
        *(is_paid ? &paid : &unpaid) = share;
        *shape = is_paid ? part : *shape;
        is_cut = is_cut || is_paid;
    }
    return is_cut;
}

static bool draw(struct simulation *simulation, struct stroke *stroke, struct shape *shape,
                 struct error *error)
{
    struct game *game = simulation->game;
    uint32_t budget = game->ink_allowed ? game->ink_allowed : GAME_COUNT_LIMIT;
    if (!shorten(stroke, shape, budget > game->ink_used ? budget - game->ink_used : 0))
        return FAIL_INPUT(error, "the ink has run out");

    struct brush brush = brush_of(stroke->pen.material);
    struct painter painter;
    painter_begin(&painter, simulation->stage, &brush, &simulation->balance, error);
    stroke->painter = &painter;
    game->ink_used += (uint32_t)trace(stroke, shape);
    stroke->painter = NULL;
    return painter_finish(&painter);
}

bool pen_move(struct simulation *simulation, const struct command *command, struct error *error)
{
    const struct stage *stage = simulation->stage;
    enum shape_kind kind = command->verb == VERB_LINE ? SHAPE_LINE : SHAPE_BALL;
    struct shape shape;
    if (!place_shape(command, 1, kind, &stage->extent, &shape, error) ||
        rules_find_material(stage, command->words[0], error) < 0)
        return false;
    const struct pen *pen = find_pen(simulation->game, command->words[0]);
    if (!pen)
        return FAIL_INPUT(error, "this level does not allow drawing with %s", command->words[0]);
    if (command->option_count > 0)
        return FAIL_INPUT(error, "a player's stroke takes no %s=", command->options[0].key);
    if (shape.radius > pen->radius)
        return FAIL_INPUT(error, "this level allows a radius of at most %g", pen->radius);

    struct stroke stroke = {stage, pen_show(stage, pen)};
    return !stage->state || draw(simulation, &stroke, &shape, error);
}
