/* The commands that replace a world's contents as a whole: mark, undo, redo, clear and convert. */
#include "base/arithmetic.h"
#include "world/bodies.h"
#include "world/internals.h"

/* Cells of depth that a flat drawing gets under a solver that has only 3D. */
enum { EXTRUDED_DEPTH = 24 };

bool world_mark(struct world *world, struct error *error)
{
    if (!history_push(&world->undo, world->stage, error))
        return false;
    history_clear(&world->redo);
    return true;
}

/* Enters in the books that all matter was exchanged. */
static void settle_books(struct world *world, double mass_before)
{
    double gain = stage_mass(world->stage) - mass_before;
    if (gain > 0)
        world->balance.added += gain;
    else
        world->balance.removed -= gain;
    world->is_rearranged = true;
}

static void change_stage(struct world *world, struct stage *stage)
{
    if (stage->extent.dimensions != world->stage->extent.dimensions) {
        parameter_defaults(&look_keys, world->look.values);
        world->look_revision++;
    }
    stage_destroy(world->stage);
    world->stage = stage;
    world->speed = 0;
    world->rule_revision++;
}

/* A checkpoint of the present stage keeps today's rules; one of another stage brings its own. */
static bool go_back(struct world *world, const struct buffer *saved, struct error *error)
{
    struct reader in = reader_of(saved);
    struct stage *stage = stage_load(&in, world->seed, NULL, error);
    if (!stage)
        return false;
    struct exec_options exec = exec_options_for(&world->exec, stage->solver);
    bool is_present = stage->identity == world->stage->identity;
    bool done = is_present || world->is_rehearsal || stage_start(stage, world->seed, &exec, error);
    in = reader_of(saved);
    done = done && stage_restore(is_present ? world->stage : stage, &in, error);
    if (done && !is_present)
        change_stage(world, stage);
    else
        stage_destroy(stage);
    return done;
}

/* A solver that fails to load is left unusable, so the state just pushed on `to` is put back. */
static void recover(struct world *world, struct history *to)
{
    struct buffer saved = {0};
    struct error ignored;
    if (history_read(to, &saved, &ignored))
        go_back(world, &saved, &ignored);
    buffer_free(&saved);
    history_drop(to);
}

bool world_undo(struct world *world, struct history *from, struct history *to, struct error *error)
{
    if (from->count == 0)
        return true;
    struct buffer saved = {0};
    double mass = stage_mass(world->stage);
    bool done = history_read(from, &saved, error) && history_push(to, world->stage, error);
    if (done && go_back(world, &saved, error)) {
        history_drop(from);
        settle_books(world, mass);
    } else if (done) {
        recover(world, to);
        done = false;
    }
    buffer_free(&saved);
    return done;
}

bool world_clear(struct world *world, struct error *error)
{
    struct stage *stage = world->stage;
    struct region whole = extent_region(&stage->extent);
    struct brush air = brush_of(MATERIAL_AIR);
    if (!world_mark(world, error))
        return false;
    for (int body = 0; body < BODY_LIMIT; body++)
        bodies_remove(stage, body);
    fixtures_free(&stage->fixtures);
    world->is_rearranged = true;
    return paint_region(stage, &air, &whole, &world->balance, error);
}

static struct extent extent_under(const struct solver *solver, struct extent extent)
{
    if (extent.dimensions > solver->most_dimensions)
        return (struct extent){2, {extent.size[AXIS_X], extent.size[AXIS_Y], 1}};
    if (extent.dimensions < solver->least_dimensions)
        return (struct extent){3, {extent.size[AXIS_X], extent.size[AXIS_Y], EXTRUDED_DEPTH}};
    return extent;
}

static bool move_fixtures(const struct stage *from, struct stage *to, const struct clipping *names,
                          struct error *error)
{
    for (size_t i = 0; i < from->fixtures.count; i++) {
        struct fixture fixture = from->fixtures.items[i];
        struct edit *edit = &fixture.brush.edit;
        *edit = (struct edit){edit->mode, clipping_translate(names, edit->material, to), 1};
        if (from->extent.dimensions != to->extent.dimensions) {
            fixture.region.low[AXIS_Z] = 0;
            fixture.region.high[AXIS_Z] = to->extent.size[AXIS_Z];
        }
        bool is_dry = fixture.kind == MARKER_SOURCE && edit->material == MATERIAL_AIR;
        if (!is_dry && !fixtures_put(&to->fixtures, &fixture, error))
            return false;
    }
    return true;
}

/* A flat drawing is extruded into 3D, and a solid one gives its middle slice to 2D. */
static bool move_drawing(const struct stage *from, struct stage *to, struct error *error)
{
    struct region region = extent_region(&from->extent);
    if (to->extent.dimensions < from->extent.dimensions) {
        region.low[AXIS_Z] = from->extent.size[AXIS_Z] / 2;
        region.high[AXIS_Z] = region.low[AXIS_Z] + 1;
    }
    int depth = max_int(to->extent.size[AXIS_Z] / from->extent.size[AXIS_Z], 1);
    struct clipping drawing = {0};
    struct mass_balance ignored = {0};
    bool done = clipping_copy(&drawing, from, &region, error) &&
                clipping_paste(&drawing, to, (int[3]){0}, depth, &ignored, error) &&
                move_fixtures(from, to, &drawing, error);
    clipping_free(&drawing);
    return done;
}

bool world_convert(struct world *world, const struct solver *solver, struct error *error)
{
    if (solver == world->stage->solver)
        return true;
    struct extent extent = extent_under(solver, world->stage->extent);
    struct exec_options exec = exec_options_for(&world->exec, solver);
    struct stage *stage = stage_create(solver, &extent, error);
    if (!stage || (!world->is_rehearsal && !stage_start(stage, world->seed, &exec, error)) ||
        !move_drawing(world->stage, stage, error) || !world_mark(world, error)) {
        stage_destroy(stage);
        return false;
    }
    double mass = stage_mass(world->stage);
    stage->identity = ++world->stages;
    change_stage(world, stage);
    settle_books(world, mass);
    for (int i = MATERIAL_WALL + 1; world->is_rehearsal && i < stage->materials.count; i++)
        if (!roster_add(&world->rosters[ROSTER_MATERIALS], stage->materials.items[i].name, error))
            return false;
    return true;
}
