/* The commands that replace a world's contents as a whole: mark, undo, redo, clear and convert. */
#include "base/arithmetic.h"
#include "simulation/bodies.h"
#include "simulation/internals.h"

/* Cells of depth that a flat drawing gets under a solver that has only 3D. */
enum { EXTRUDED_DEPTH = 24 };

bool world_mark(struct simulation *simulation, struct error *error)
{
    if (!history_push(&simulation->undo, simulation->stage, error))
        return false;
    history_clear(&simulation->redo);
    return true;
}

/* Enters in the books that all matter was exchanged. */
static void settle_books(struct simulation *simulation, double mass_before)
{
    double gain = stage_mass(simulation->stage) - mass_before;
    if (gain > 0)
        simulation->balance.added += gain;
    else
        simulation->balance.removed -= gain;
    simulation->is_rearranged = true;
}

static void change_stage(struct simulation *simulation, struct stage *stage)
{
    if (stage->extent.dimensions != simulation->stage->extent.dimensions) {
        parameter_defaults(&look_keys, simulation->look.values);
        simulation->look_revision++;
    }
    stage_destroy(simulation->stage);
    simulation->stage = stage;
    simulation->speed = 0;
    simulation->rule_revision++;
}

/* A checkpoint of the present stage keeps today's rules; one of another stage brings its own. */
static bool go_back(struct simulation *simulation, const struct buffer *saved, struct error *error)
{
    struct reader in = reader_of(saved);
    struct stage *stage = stage_load(&in, simulation->seed, NULL, error);
    if (!stage)
        return false;
    struct exec_options exec = exec_options_for(&simulation->exec, stage->solver);
    bool is_present = stage->identity == simulation->stage->identity;
    bool done = is_present || simulation->is_rehearsal ||
                stage_start(stage, simulation->seed, &exec, error);
    in = reader_of(saved);
    done = done && stage_restore(is_present ? simulation->stage : stage, &in, error);
    if (done && !is_present)
        change_stage(simulation, stage);
    else
        stage_destroy(stage);
    return done;
}

/* A solver that fails to load is left unusable, so the state just pushed on `to` is put back. */
static void recover(struct simulation *simulation, struct history *to)
{
    struct buffer saved = {0};
    struct error ignored;
    if (history_read(to, &saved, &ignored))
        go_back(simulation, &saved, &ignored);
    buffer_free(&saved);
    history_drop(to);
}

bool world_undo(struct simulation *simulation, struct history *from, struct history *to,
                struct error *error)
{
    if (from->count == 0)
        return true;
    struct buffer saved = {0};
    double mass = stage_mass(simulation->stage);
    bool done = history_read(from, &saved, error) && history_push(to, simulation->stage, error);
    if (done && go_back(simulation, &saved, error)) {
        history_drop(from);
        settle_books(simulation, mass);
    } else if (done) {
        recover(simulation, to);
        done = false;
    }
    buffer_free(&saved);
    return done;
}

bool world_clear(struct simulation *simulation, struct error *error)
{
    struct stage *stage = simulation->stage;
    struct region whole = extent_region(&stage->extent);
    struct brush air = brush_of(MATERIAL_AIR);
    if (!world_mark(simulation, error))
        return false;
    for (int body = 0; body < BODY_LIMIT; body++)
        bodies_remove(stage, body);
    fixtures_free(&stage->fixtures);
    simulation->is_rearranged = true;
    return paint_region(stage, &air, &whole, &simulation->balance, error);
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

bool world_convert(struct simulation *simulation, const struct solver *solver, struct error *error)
{
    if (solver == simulation->stage->solver)
        return true;
    struct extent extent = extent_under(solver, simulation->stage->extent);
    struct exec_options exec = exec_options_for(&simulation->exec, solver);
    struct stage *stage = stage_create(solver, &extent, error);
    if (!stage ||
        (!simulation->is_rehearsal && !stage_start(stage, simulation->seed, &exec, error)) ||
        !move_drawing(simulation->stage, stage, error) || !world_mark(simulation, error)) {
        stage_destroy(stage);
        return false;
    }
    double mass = stage_mass(simulation->stage);
    stage->identity = ++simulation->stages;
    change_stage(simulation, stage);
    settle_books(simulation, mass);
    for (int i = MATERIAL_WALL + 1; simulation->is_rehearsal && i < stage->materials.count; i++)
        if (!roster_add(&simulation->rosters[ROSTER_MATERIALS], stage->materials.items[i].name,
                        error))
            return false;
    return true;
}
