#include "simulation/painter.h"

#include "base/arithmetic.h"
#include "base/hash.h"
#include "simulation/rules.h"

#include <string.h>

/* Of new matter and of driven bodies, in metres a second. */
#define SPEED_LIMIT 100.0

struct brush brush_of(int material)
{
    return (struct brush){
        .edit = {.mode = EDIT_SET, .material = material, .amount = 1},
        .cover = 1,
        .only = ANY_MATERIAL,
    };
}

bool brush_read_velocity(const struct command *command, int dimensions, double velocity[3],
                         struct error *error)
{
    static const char *const keys[] = {"vx", "vy", "vz"};
    if (dimensions == 2 && command_option(command, keys[AXIS_Z]))
        return FAIL_INPUT(error, "vz needs a 3D world");
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (!command_number(command, keys[axis], -SPEED_LIMIT, SPEED_LIMIT, &velocity[axis], error))
            return false;
    return true;
}

static bool read_amount(const struct stage *stage, const struct command *command, struct edit *edit,
                        struct error *error)
{
    bool sets = command_option(command, "amount") != NULL;
    bool adds = command_option(command, "add") != NULL;
    const char *key = adds ? "add" : "amount";
    if (!sets && !adds)
        return true;
    if (sets && adds)
        return FAIL_INPUT(error, "give amount= or add=, not both");
    if (!stage->solver->amount)
        return FAIL_INPUT(error, "solver %s has no fill levels, so no %s=", stage->solver->name,
                          key);
    if (edit->material <= MATERIAL_WALL)
        return FAIL_INPUT(error, "%s= is for liquids", key);
    edit->mode = adds ? EDIT_ADD : EDIT_SET;
    return command_number(command, key, stage->solver->amount->least, stage->solver->amount->most,
                          &edit->amount, error);
}

bool brush_read(const struct stage *stage, const struct command *command, struct brush *brush,
                struct error *error)
{
    if (!command_expect(command, 1, COMMAND_WORD_LIMIT, error))
        return false;
    if (strchr("0123456789-.", command->words[0][0]))
        return command_misused(command, error);
    const char *only = command_option(command, "only");
    *brush = brush_of(rules_find_material(stage, command->words[0], error));
    if (brush->edit.material < 0 ||
        (only && (brush->only = rules_find_material(stage, only, error)) < 0))
        return false;
    return read_amount(stage, command, &brush->edit, error) &&
           command_number(command, "cover", 0, 1, &brush->cover, error) &&
           brush_read_velocity(command, stage->extent.dimensions, brush->edit.velocity, error);
}

void painter_begin(struct painter *painter, struct stage *stage, const struct brush *brush,
                   struct mass_balance *balance, struct error *error)
{
    painter->stage = stage;
    painter->brush = *brush;
    painter->balance = balance;
    painter->error = error;
    painter->failed = false;
    painter->count = 0;
    /* The solver knows best where there is room. */
    if (brush->only == MATERIAL_AIR && brush->edit.mode == EDIT_SET) {
        painter->brush.edit.mode = EDIT_POUR;
        painter->brush.only = ANY_MATERIAL;
    }
}

bool painter_finish(struct painter *painter)
{
    const struct stage *stage = painter->stage;
    struct edit edit = painter->brush.edit;
    edit.spans = painter->spans;
    edit.span_count = painter->count;
    if (painter->count > 0 && !painter->failed)
        painter->failed =
            !stage->solver->paint(stage->state, &edit, painter->balance, painter->error);
    painter->count = 0;
    return !painter->failed;
}

static void queue(struct painter *painter, struct span span)
{
    if (span.length == 0)
        return;
    painter->spans[painter->count++] = span;
    if (painter->count == PAINTER_BATCH)
        painter_finish(painter);
}

static bool is_lucky(const struct brush *brush, int x, int y, int z)
{
    return brush->cover >= 1 || hash_fraction(hash_position(brush->dice, x, y, z)) < brush->cover;
}

static void queue_chosen(struct painter *painter, struct span span)
{
    const struct stage *stage = painter->stage;
    struct cell cells[CELL_BATCH];
    int only = painter->brush.only;
    if (only != ANY_MATERIAL)
        stage->solver->read(stage->state, span, cells);
    struct span run = {span.x, span.y, span.z, 0};
    for (int i = 0; i < span.length; i++) {
        if ((only == ANY_MATERIAL || cells[i].material == only) &&
            is_lucky(&painter->brush, span.x + i, span.y, span.z)) {
            run.length++;
        } else {
            queue(painter, run);
            run = (struct span){span.x + i + 1, span.y, span.z, 0};
        }
    }
    queue(painter, run);
}

/* Erasing what is blank would only make it resident. */
static bool erases_nothing(const struct painter *painter, struct span span)
{
    const struct edit *edit = &painter->brush.edit;
    struct region row = span_region(span);
    return (edit->mode == EDIT_DRAIN || edit->material == MATERIAL_AIR) &&
           painter->stage->solver->is_blank(painter->stage->state, &row);
}

void painter_add(void *context, struct span span)
{
    struct painter *painter = context;
    if (!painter->stage->state || painter->failed || erases_nothing(painter, span))
        return;
    if (painter->brush.cover >= 1 && painter->brush.only == ANY_MATERIAL) {
        queue(painter, span);
        return;
    }
    for (int end = span.x + span.length; span.x < end; span.x += CELL_BATCH) {
        span.length = min_int(CELL_BATCH, end - span.x);
        queue_chosen(painter, span);
    }
}

bool paint_shape(struct stage *stage, const struct brush *brush, const struct shape *shape,
                 struct mass_balance *balance, struct error *error)
{
    struct painter painter;
    struct region whole = extent_region(&stage->extent);
    painter_begin(&painter, stage, brush, balance, error);
    if (stage->state)
        shape_trace(shape, &whole, painter_add, &painter);
    return painter_finish(&painter);
}

bool paint_region(struct stage *stage, const struct brush *brush, const struct region *region,
                  struct mass_balance *balance, struct error *error)
{
    struct shape box = {.kind = SHAPE_BOX};
    memcpy(box.from, region->low, sizeof box.from);
    memcpy(box.to, region->high, sizeof box.to);
    return paint_shape(stage, brush, &box, balance, error);
}
