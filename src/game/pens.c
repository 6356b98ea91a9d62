#include "game/pens.h"

#include "world/paint.h"

#include <math.h>

/* Halvings that find the last affordable cell of the longest line. */
enum { SHORTENINGS = 22 };

const struct allowed_pen *pens_find(const struct game *game, const char *material)
{
    for (int i = 0; i < game->pen_count; i++)
        if (text_equal(game->pens[i].material, material))
            return &game->pens[i];
    return NULL;
}

bool pens_allow(struct game *game, const struct allowed_pen *added, struct error *error)
{
    if (!game_check_room(game->pen_count, GAME_PEN_LIMIT, "materials to draw", error))
        return false;
    if (pens_find(game, added->material))
        return FAIL_INPUT(error, "%s may be drawn already", added->material);
    game->pens[game->pen_count++] = *added;
    return true;
}

struct game_pen pens_resolve(const struct allowed_pen *pen, const struct declarations *declared)
{
    struct game_pen resolved = {material_find(&declared->materials, pen->material), pen->radius};
    const struct fixture *probe = fixtures_find_probe(&declared->fixtures, pen->zone);
    if (probe)
        resolved.zone = probe->region;
    else if (!pen->zone[0])
        resolved.zone = extent_region(&declared->extent);
    return resolved;
}

struct stroke {
    const struct solver_instance *instance;
    struct game_pen pen;
    struct paint_batch *batch; /* NULL while it is only priced */
    uint64_t cost;
};

/* Air digs what is solid. Any other pen leaves what is fixed, so it cannot open a wall. */
static bool replaces(const struct stroke *stroke, int material)
{
    enum material_kind kind = stroke->instance->declared->materials.items[material].appearance.kind;
    if (stroke->pen.material == MATERIAL_AIR)
        return kind == KIND_FIXED || kind == KIND_POWDER;
    return kind != KIND_FIXED && material != stroke->pen.material;
}

static void trace_span(void *context, struct span span)
{
    struct stroke *stroke = context;
    for (int i = 0; i < span.length; i++) {
        struct span one = {span.x + i, span.y, span.z, 1};
        struct cell cell;
        instance_read(stroke->instance, one, &cell);
        if (!replaces(stroke, cell.material))
            continue;
        stroke->cost++;
        if (stroke->batch)
            paint_add(stroke->batch, one);
    }
}

static uint64_t trace(struct stroke *stroke, const struct shape *shape)
{
    stroke->cost = 0;
    shape_trace(shape, &stroke->pen.zone, trace_span, stroke);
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

bool pens_paint(struct game *game, const struct allowed_pen *pen, struct shape shape,
                struct world *world, struct error *error)
{
    struct stroke stroke = {&world->instance, pens_resolve(pen, world->instance.declared)};
    uint32_t budget = game->ink_allowed ? game->ink_allowed : GAME_COUNT_LIMIT;
    if (!shorten(&stroke, &shape, budget > game->ink_used ? budget - game->ink_used : 0))
        return FAIL_INPUT(error, "the ink has run out");

    struct brush paint = brush_of(stroke.pen.material);
    struct paint_batch batch;
    paint_begin(&batch, &world->instance, &paint, &world->balance, error);
    stroke.batch = &batch;
    game->ink_used += (uint32_t)trace(&stroke, &shape);
    return paint_flush(&batch);
}
