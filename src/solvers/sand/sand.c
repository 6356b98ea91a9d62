#include "solvers/sand/sand.h"

#include "base/memory.h"
#include "solvers/margolus/automaton.h"
#include "solvers/margolus/blast.h"
#include "solvers/sand/keys.h"

#include <stdlib.h>

/* The blocks are cut in two ways, and a world is still only if it is so under both. */
enum { PARTITIONS = 2 };

/* Long enough for a gliding cell to stumble about twice. */
enum { STALL_STEPS = 600 };

/* The top row of a pool glides for ever. It counts as level once its cells have had time to cross
 * the world and come back, and to stumble, without finding a way down. */
static void restart_rest_timers(struct sand *sand)
{
    sand->until_still = PARTITIONS;
    sand->until_level = 2 * (uint32_t)sand->grid.width + STALL_STEPS;
}

static void update_rest_timers(struct sand *sand, bool unsettled, bool gliding)
{
    if (unsettled) {
        restart_rest_timers(sand);
        return;
    }
    sand->until_level -= sand->until_level > 0;
    sand->until_still = gliding ? PARTITIONS : sand->until_still - (sand->until_still > 0);
}

static void build_filter(struct sand *sand)
{
    margolus_filter_build(&sand->tables.filter, &sand->tables.reactions, &sand->tables.noise,
                          sand->may_be_present);
    sand->filter_is_stale = false;
    if (sand->tables.filter.air_reacts)
        margolus_grid_wake(&sand->grid,
                           (struct region){{0, 0, 0}, {sand->grid.width, sand->grid.height, 1}});
}

static bool compile(struct sand *sand, struct error *error)
{
    if (!margolus_reactions_build(&sand->tables.reactions, &sand->rules, error))
        return false;
    margolus_mobility_build(&sand->tables.mobility, &sand->rules);
    sand->filter_is_stale = true;
    return true;
}

static bool configure(void *state, struct error *error)
{
    struct sand *sand = state;
    if (!compile(sand, error))
        return false;
    margolus_grid_wake_used(&sand->grid);
    restart_rest_timers(sand);
    return true;
}

static void destroy(void *state)
{
    struct sand *sand = state;
    if (!sand)
        return;
    margolus_sweep_free(&sand->sweep);
    margolus_grid_free(&sand->grid);
    margolus_reactions_free(&sand->tables.reactions);
    free(sand->flights.items);
    free(sand);
}

static void *create(const struct solver_setup *setup, struct error *error)
{
    const struct exec_options *exec = &setup->exec;
    struct sand *sand = memory_new(1, sizeof *sand, error);
    if (!sand)
        return NULL;
    sand->rules = setup->rules;
    sand->sweep.mover = exec->backend == BACKEND_SCALAR ? &margolus_move_scalar
                                                        : CPU_CHOOSE(exec->isa, margolus_move);
    sand->sweep.tables = &sand->tables;
    sand->sweep.grid = &sand->grid;
    sand->sweep.pool = exec->pool;
    sand->sweep.seed = setup->seed;
    margolus_noise_shuffle(&sand->tables.noise, hash_mix(2, setup->seed));
    if (!margolus_grid_init(&sand->grid, &setup->extent, exec->never_sleep, error) ||
        !compile(sand, error)) {
        destroy(sand);
        return NULL;
    }

    /* A world of air is at rest from the start, unless air itself reacts. */
    build_filter(sand);
    if (sand->tables.filter.air_reacts)
        restart_rest_timers(sand);
    return sand;
}

/* What an edit makes of a cell. */
static uint8_t edited(const struct sand *sand, const struct edit *edit, uint8_t cell)
{
    if (edit->mode == EDIT_SET)
        return (uint8_t)edit->material;
    if (edit->mode == EDIT_DRAIN)
        return sand->tables.mobility.weight[margolus_material_of(cell)] ? MATERIAL_AIR : cell;
    return cell == MATERIAL_AIR ? (uint8_t)edit->material : cell;
}

/* Returns whether it has painted over a cell in flight. */
static bool paint_span(struct sand *sand, const struct edit *edit, struct span span,
                       struct mass_balance *balance)
{
    uint8_t *row = margolus_grid_at(&sand->grid, span.x, span.y);
    int added = 0, removed = 0, changed_bits = 0;
    for (int index = 0; index < span.length; index++) {
        uint8_t old = row[index], new = edited(sand, edit, old);
        if (new == old)
            continue;
        row[index] = new;
        added += margolus_mass_of(new);
        removed += margolus_mass_of(old);
        changed_bits |= old ^ new;
    }
    if (changed_bits) {
        margolus_grid_wake(&sand->grid, span_region(span));
        restart_rest_timers(sand);
    }
    balance->added += added;
    balance->removed += removed;
    return changed_bits & MARGOLUS_LOCKED;
}

static bool paint(void *state, const struct edit *edit, struct mass_balance *balance,
                  struct error *error)
{
    (void)error;
    struct sand *sand = state;
    if (edit->mode != EDIT_DRAIN)
        margolus_note_painted(sand, edit->material);
    bool hit_flight = false;
    for (size_t index = 0; index < edit->span_count; index++)
        hit_flight |= paint_span(sand, edit, edit->spans[index], balance);
    if (hit_flight)
        margolus_flights_prune(&sand->flights, &sand->grid);
    return true;
}

static bool step(void *state, uint64_t steps_done, struct mass_balance *balance,
                 struct error *error)
{
    struct sand *sand = state;
    if (sand->filter_is_stale)
        build_filter(sand);
    struct margolus_sweep_result *results = margolus_sweep_run(&sand->sweep, steps_done);
    update_rest_timers(sand, results->unsettled || sand->flights.count > 0, results->gliding);

    struct margolus_context context = {&sand->rules,       &sand->tables.reactions,
                                       &sand->grid,        &sand->flights,
                                       &results->deferred, sand->sweep.step_hash};
    margolus_flights_step(&context);
    margolus_blasts_detonate(&context);
    balance->reacted += (double)results->deferred.mass_gained;
    return !results->deferred.failed || FAIL_RUNTIME(error, "out of memory for blasts");
}

static void status(void *state, struct solver_status *status)
{
    const struct sand *sand = state;
    *status = (struct solver_status){
        .backend = sand->sweep.mover == &margolus_move_scalar ? BACKEND_SCALAR : BACKEND_SIMD,
        .awake_chunks = sand->grid.chunks.awake.count,
        .total_chunks = sand->grid.chunks.total,
        .at_rest = sand->until_still == 0 || sand->until_level == 0,
    };
}

static void report(void *state, struct record *record)
{
    const struct sand *sand = state;
    record_number(record, (double)sand->flights.count, "thrown");
}

const struct solver sand_solver = {
    .name = "sand",
    .summary = "powders, liquids, gases and their reactions",
    .revision = 2,
    .material_table = "sand",
    .main_material = "sand",
    .welcome_scene = "welcome",
    .least_dimensions = 2,
    .most_dimensions = 2,
    .backends = 1 << BACKEND_SCALAR | 1 << BACKEND_SIMD,
    .step_rate = 240,
    .style = DRAW_GRAINS,
    .has_kinds = true,
    .parameters = {sand_parameters, SAND_PARAMETER_COUNT},
    .material_keys = {sand_material_keys, SAND_MATERIAL_KEY_COUNT},
    .reaction_keys = {sand_reaction_keys, SAND_REACTION_KEY_COUNT},
    .first_parameters = 3,
    .first_materials = 64,
    .create = create,
    .destroy = destroy,
    .configure = configure,
    .paint = paint,
    .step = step,
    .read = margolus_read,
    .is_blank = margolus_is_blank,
    .view = margolus_view,
    .measure = margolus_measure,
    .status = status,
    .report = report,
    .hash = margolus_hash,
    .save = margolus_save,
    .load = margolus_load,
};
