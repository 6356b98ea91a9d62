#include "solvers/sand/sand.h"

#include "base/memory.h"
#include "solvers/sand/blast.h"
#include "solvers/sand/keys.h"
#include "solvers/sand/state.h"

#include <stdlib.h>

/* The blocks are cut in two ways, and a world is still only if it is so under both. */
enum { CUTS = 2 };

/* Long enough for a gliding cell to stumble about twice. */
enum { STUMBLING_STEPS = 600 };

/* The top row of a pool glides for ever. It counts as level once its cells have had time to cross
 * the world and come back, and to stumble, without finding a way down. */
static void unsettle(struct sand *sand)
{
    sand->until_still = CUTS;
    sand->until_level = 2 * (uint32_t)sand->grid.width + STUMBLING_STEPS;
}

static void count_down_to_rest(struct sand *sand, bool unsettled, bool gliding)
{
    if (unsettled) {
        unsettle(sand);
        return;
    }
    sand->until_level -= sand->until_level > 0;
    sand->until_still = gliding ? CUTS : sand->until_still - (sand->until_still > 0);
}

static void weave_sieve(struct sand *sand)
{
    sand_sieve_weave(&sand->laws.sieve, &sand->laws.chemistry, &sand->laws.noise,
                     sand->may_be_present);
    sand->sieve_is_stale = false;
    if (sand->laws.sieve.air_reacts)
        sand_grid_disturb(&sand->grid,
                          (struct region){{0, 0, 0}, {sand->grid.width, sand->grid.height, 1}});
}

static bool compile(struct sand *sand, struct error *error)
{
    if (!sand_chemistry_compile(&sand->laws.chemistry, &sand->rules, error))
        return false;
    sand_traits_compile(&sand->laws.traits, &sand->rules);
    sand->sieve_is_stale = true;
    return true;
}

static bool configure(void *state, struct error *error)
{
    struct sand *sand = state;
    if (!compile(sand, error))
        return false;
    sand_grid_disturb_used(&sand->grid);
    unsettle(sand);
    return true;
}

static void destroy(void *state)
{
    struct sand *sand = state;
    if (!sand)
        return;
    sand_sweep_free(&sand->sweep);
    sand_grid_free(&sand->grid);
    sand_chemistry_free(&sand->laws.chemistry);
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
    sand->sweep.rule =
        exec->backend == BACKEND_SCALAR ? &sand_rule_scalar : CPU_CHOOSE(exec->isa, sand_rule);
    sand->sweep.laws = &sand->laws;
    sand->sweep.grid = &sand->grid;
    sand->sweep.pool = exec->pool;
    sand->sweep.seed = setup->seed;
    sand_noise_shuffle(&sand->laws.noise, hash_mix(2, setup->seed));
    if (!sand_grid_init(&sand->grid, &setup->extent, exec->never_sleep, error) ||
        !compile(sand, error)) {
        destroy(sand);
        return NULL;
    }

    /* A world of air is at rest from the start, unless air itself reacts. */
    weave_sieve(sand);
    if (sand->laws.sieve.air_reacts)
        unsettle(sand);
    return sand;
}

/* What an edit makes of a cell. */
static uint8_t edited(const struct sand *sand, const struct edit *edit, uint8_t cell)
{
    if (edit->mode == EDIT_SET)
        return (uint8_t)edit->material;
    if (edit->mode == EDIT_DRAIN)
        return sand->laws.traits.weight[sand_material_of(cell)] ? MATERIAL_AIR : cell;
    return cell == MATERIAL_AIR ? (uint8_t)edit->material : cell;
}

/* Returns whether it has painted over a cell in flight. */
static bool paint_span(struct sand *sand, const struct edit *edit, struct span span,
                       struct mass_balance *balance)
{
    uint8_t *row = sand_grid_at(&sand->grid, span.x, span.y);
    int added = 0, removed = 0, changed_bits = 0;
    for (int index = 0; index < span.length; index++) {
        uint8_t old = row[index], new = edited(sand, edit, old);
        if (new == old)
            continue;
        row[index] = new;
        added += sand_mass_of(new);
        removed += sand_mass_of(old);
        changed_bits |= old ^ new;
    }
    if (changed_bits) {
        sand_grid_disturb(&sand->grid, span_region(span));
        unsettle(sand);
    }
    balance->added += added;
    balance->removed += removed;
    return changed_bits & SAND_HELD;
}

static bool paint(void *state, const struct edit *edit, struct mass_balance *balance,
                  struct error *error)
{
    (void)error;
    struct sand *sand = state;
    if (edit->mode != EDIT_DRAIN)
        sand_note_painted(sand, edit->material);
    bool hit_flight = false;
    for (size_t index = 0; index < edit->span_count; index++)
        hit_flight |= paint_span(sand, edit, edit->spans[index], balance);
    if (hit_flight)
        sand_flights_prune(&sand->flights, &sand->grid);
    return true;
}

static bool step(void *state, uint64_t steps_done, struct mass_balance *balance,
                 struct error *error)
{
    struct sand *sand = state;
    if (sand->sieve_is_stale)
        weave_sieve(sand);
    struct sand_findings *findings = sand_sweep_run(&sand->sweep, steps_done);
    count_down_to_rest(sand, findings->unsettled || sand->flights.count > 0, findings->gliding);

    struct sand_field field = {&sand->rules,   &sand->laws.chemistry, &sand->grid,
                               &sand->flights, &findings->aftermath,  sand->sweep.step_hash};
    sand_flights_step(&field);
    sand_blasts_go_off(&field);
    balance->reacted += (double)findings->aftermath.mass_gained;
    return !findings->aftermath.failed || FAIL_RUNTIME(error, "out of memory for blasts");
}

static void status(void *state, struct solver_status *status)
{
    const struct sand *sand = state;
    *status = (struct solver_status){
        .backend = sand->sweep.rule == &sand_rule_scalar ? BACKEND_SCALAR : BACKEND_SIMD,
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
    .read = sand_read,
    .is_blank = sand_is_blank,
    .view = sand_view,
    .measure = sand_measure,
    .status = status,
    .report = report,
    .hash = sand_hash,
    .save = sand_save,
    .load = sand_load,
};
