#include "simulation/clipping.h"

#include "base/arithmetic.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* Without fill levels, a cell that is at least this full becomes a whole one. */
#define WHOLE_CELL 0.5

void clipping_free(struct clipping *clipping)
{
    free(clipping->runs);
    clipping->runs = NULL;
    clipping->count = clipping->capacity = 0;
}

static bool add_run(struct clipping *clipping, struct clipping_run run, struct error *error)
{
    struct clipping_run *last = clipping->count ? &clipping->runs[clipping->count - 1] : NULL;
    if (last && last->material == run.material && last->amount == run.amount &&
        last->span.y == run.span.y && last->span.z == run.span.z &&
        last->span.x + last->span.length == run.span.x) {
        last->span.length += run.span.length;
        return true;
    }
    if (!memory_grow(&clipping->runs, &clipping->capacity, clipping->count + 1, sizeof run, error))
        return false;
    clipping->runs[clipping->count++] = run;
    return true;
}

static bool copy_span(struct clipping *clipping, const struct stage *stage, struct span span,
                      const int corner[3], struct error *error)
{
    struct region row = span_region(span);
    struct cell cells[CELL_BATCH];
    if (stage->solver->is_blank(stage->state, &row))
        return true;
    stage->solver->read(stage->state, span, cells);
    for (int i = 0; i < span.length; i++) {
        struct clipping_run run = {
            {span.x + i - corner[0], span.y - corner[1], span.z - corner[2], 1},
            cells[i].material,
            cells[i].amount,
        };
        if (run.material != MATERIAL_AIR && !add_run(clipping, run, error))
            return false;
    }
    return true;
}

bool clipping_copy(struct clipping *clipping, const struct stage *stage,
                   const struct region *region, struct error *error)
{
    clipping->count = 0;
    clipping->material_count = stage->materials.count;
    for (int i = 0; i < stage->materials.count; i++) {
        text_copy(clipping->names[i], NAME_SIZE, stage->materials.items[i].name);
        clipping->kinds[i] = stage->materials.items[i].appearance.kind;
    }
    struct region box = region_intersect(*region, extent_region(&stage->extent));
    for (int z = box.low[AXIS_Z]; stage->state && z < box.high[AXIS_Z]; z++) {
        for (int y = box.low[AXIS_Y]; y < box.high[AXIS_Y]; y++) {
            for (int x = box.low[AXIS_X]; x < box.high[AXIS_X]; x += CELL_BATCH) {
                struct span span = {x, y, z, min_int(CELL_BATCH, box.high[AXIS_X] - x)};
                if (!copy_span(clipping, stage, span, region->low, error))
                    return false;
            }
        }
    }
    return true;
}

int clipping_translate(const struct clipping *clipping, int material, const struct stage *stage)
{
    int same = material_find(&stage->materials, clipping->names[material]);
    if (same >= 0)
        return same;
    if (clipping->kinds[material] == KIND_LIQUID)
        return material_find(&stage->materials, "water");
    return clipping->kinds[material] == KIND_FIXED ? MATERIAL_WALL : MATERIAL_AIR;
}

static void paste_run(struct painter *painter, struct span span, int material, double amount)
{
    const struct stage *stage = painter->stage;
    struct edit *edit = &painter->brush.edit;
    bool has_levels = stage->solver->amount && material != MATERIAL_WALL;
    struct region row = span_region(span);
    row = region_intersect(row, extent_region(&stage->extent));
    if (material == MATERIAL_AIR || region_is_empty(&row) || (!has_levels && amount < WHOLE_CELL))
        return;

    amount = has_levels ? fmin(amount, stage->solver->amount->most) : 1;
    if (material != edit->material || amount != edit->amount) {
        painter_finish(painter);
        edit->material = material;
        edit->amount = amount;
    }
    painter_add(painter, (struct span){row.low[0], span.y, span.z, row.high[0] - row.low[0]});
}

bool clipping_paste(const struct clipping *clipping, struct stage *stage, const int corner[3],
                    int depth, struct mass_balance *balance, struct error *error)
{
    int materials[MATERIAL_LIMIT] = {0};
    for (int i = 0; i < clipping->material_count; i++)
        materials[i] = clipping_translate(clipping, i, stage);

    struct painter painter;
    struct brush brush = brush_of(MATERIAL_WALL);
    painter_begin(&painter, stage, &brush, balance, error);
    /* Walls go first, since a wall may displace the liquid beside it. */
    for (int walls = 1; walls >= 0; walls--) {
        for (size_t i = 0; i < clipping->count; i++) {
            const struct clipping_run *run = &clipping->runs[i];
            struct span span = {run->span.x + corner[0], run->span.y + corner[1],
                                run->span.z * depth + corner[2], run->span.length};
            if ((materials[run->material] == MATERIAL_WALL) != walls)
                continue;
            for (int layer = 0; layer < depth; layer++, span.z++)
                paste_run(&painter, span, materials[run->material], run->amount);
        }
    }
    return painter_finish(&painter);
}

void clipping_save(const struct clipping *clipping, struct buffer *out)
{
    buffer_put_u8(out, (uint8_t)clipping->material_count);
    for (int i = 0; i < clipping->material_count; i++) {
        buffer_put_text(out, clipping->names[i]);
        buffer_put_u8(out, (uint8_t)clipping->kinds[i]);
    }
    buffer_put_u64(out, clipping->count);
    for (size_t i = 0; i < clipping->count; i++) {
        const struct span *span = &clipping->runs[i].span;
        buffer_put_words(out, (int[]){span->x, span->y, span->z, span->length}, 4);
        buffer_put_u8(out, (uint8_t)clipping->runs[i].material);
        buffer_put_double(out, clipping->runs[i].amount);
    }
}

/* Runs come in the order in which they were copied, so none can overlap another. */
static bool follows(const struct clipping *clipping, const struct span *span)
{
    if (clipping->count == 0)
        return true;
    const struct span *last = &clipping->runs[clipping->count - 1].span;
    if (span->z != last->z)
        return span->z > last->z;
    return span->y != last->y ? span->y > last->y : span->x >= last->x + last->length;
}

static bool load_run(struct clipping *clipping, struct reader *in, struct error *error)
{
    int numbers[4];
    reader_words(in, numbers, COUNT_OF(numbers));
    struct clipping_run run = {{numbers[0], numbers[1], numbers[2], numbers[3]}, reader_u8(in), 0};
    run.amount = reader_double(in);
    bool valid = run.material < clipping->material_count && run.amount >= 0;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        valid = valid && numbers[i] >= 0 && numbers[i] <= 2 * SHAPE_REACH;
    return reader_check(in, valid && follows(clipping, &run.span), "clipboard", error) &&
           add_run(clipping, run, error);
}

bool clipping_load(struct clipping *clipping, struct reader *in, struct error *error)
{
    int count = reader_u8(in);
    if (!reader_check(in, count <= MATERIAL_LIMIT, "clipboard", error))
        return false;
    clipping->material_count = count;
    for (int i = 0; i < count; i++) {
        reader_text(in, clipping->names[i], NAME_SIZE);
        clipping->kinds[i] = reader_u8(in) % (KIND_FIXED + 1);
    }
    for (uint64_t runs = reader_u64(in); runs > 0; runs--)
        if (!load_run(clipping, in, error))
            return false;
    return true;
}
