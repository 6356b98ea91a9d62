#include "solvers/sand/sand.h"

#include "base/memory.h"
#include "solvers/margolus/automaton.h"
#include "solvers/margolus/save.h"

#include <stdlib.h>

static const struct parameter parameters[] = {MARGOLUS_PARAMETERS};
static const struct parameter material_keys[] = {MARGOLUS_MATERIAL_KEYS};
static const struct parameter reaction_keys[] = {MARGOLUS_REACTION_KEYS};

static void destroy(void *state)
{
    if (state)
        margolus_free(state);
    free(state);
}

static void *create(const struct solver_setup *setup, struct error *error)
{
    struct margolus *automaton = memory_new(1, sizeof *automaton, error);
    if (automaton && margolus_init(automaton, setup, NULL, error))
        return automaton;
    destroy(automaton);
    return NULL;
}

static bool step(void *state, uint64_t steps_done, struct mass_balance *balance,
                 struct error *error)
{
    margolus_step_blocks(state, steps_done);
    return margolus_step_flights(state, balance, error);
}

static void report(void *state, struct record *record)
{
    const struct margolus *automaton = state;
    record_number(record, (double)automaton->flights.count, "thrown");
}

static const struct field *const fields[] = {
    NULL,
};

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
    .material_kinds = 1 << KIND_GAS | 1 << KIND_LIQUID | 1 << KIND_POWDER | 1 << KIND_FIXED,
    .material_limit = MATERIAL_LIMIT,
    .parameters = {parameters, MARGOLUS_PARAMETER_COUNT},
    .material_keys = {material_keys, MARGOLUS_MATERIAL_KEY_COUNT},
    .reaction_keys = {reaction_keys, MARGOLUS_REACTION_KEY_COUNT},
    .fields = fields,
    .first_parameters = 3,
    .first_materials = 64,
    .create = create,
    .destroy = destroy,
    .configure = margolus_configure,
    .paint = margolus_paint,
    .step = step,
    .read = margolus_read,
    .is_blank = margolus_is_blank,
    .view = margolus_view,
    .measure = margolus_measure,
    .status = margolus_status,
    .report = report,
    .hash = margolus_hash,
    .save = margolus_save,
    .load = margolus_load,
};
