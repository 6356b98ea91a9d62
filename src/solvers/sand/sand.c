#include "solvers/sand/sand.h"

#include "base/memory.h"
#include "solvers/margolus/automaton.h"
#include "solvers/margolus/save.h"

#include <stdlib.h>

enum { SAND_REACTIVITY, SAND_SCATTER, SAND_THROW, SAND_PARAMETER_COUNT };
enum { SAND_WEIGHT, SAND_FALL, SAND_DRAG, SAND_VISCOSITY, SAND_REPOSE, SAND_MATERIAL_KEY_COUNT };

static const struct parameter parameters[SAND_PARAMETER_COUNT] = {
    [SAND_REACTIVITY] = {"reactivity", PARAMETER_REAL, 1, 0, 100,
                         .help = "multiplies the chance of every reaction; 0 stops them all"},
    [SAND_SCATTER] = {"scatter", PARAMETER_REAL, 0.2, 0, 1,
                      .help = "chance that a cell which pauses in its fall drifts aside"},
    [SAND_THROW] = {"throw", PARAMETER_REAL, 1, 0, 4,
                    .help = "multiplies the speed at which blasts throw things"},
};

static const struct parameter material_keys[SAND_MATERIAL_KEY_COUNT] = {
    [SAND_WEIGHT] = {"weight", PARAMETER_REAL, 1600, 0, 100000, .unit = "kg/m³",
                     .help = "heavier sinks through lighter; air is 1.2 and water 1000"},
    [SAND_FALL] = {"fall", PARAMETER_REAL, 0.65, 0.01, 1,
                   .help = "chance a step of sinking through something lighter"},
    [SAND_DRAG] = {"drag", PARAMETER_REAL, 0, 0, 0.99,
                   .help = "chance a step of holding up something heavier; slows a gas's rise"},
    [SAND_VISCOSITY] = {"viscosity", PARAMETER_REAL, 0, 0, 0.99,
                        .help = "how much it is slowed in flowing sideways and in toppling"},
    [SAND_REPOSE] = {"repose", PARAMETER_REAL, 45, 45, 90, .unit = "degrees",
                     .help = "about how steep a heap of a powder stands"},
};

static const char *const sides[] = {"any", "above", "below", "beside", NULL};

static const struct parameter reaction_keys[SAND_REACTION_KEY_COUNT] = {
    [SAND_CHANCE] = {"chance", PARAMETER_REAL, 1, 0, 1,
                     .help = "of happening, in each step that the reagents share a block"},
    [SAND_SIDE] = {"side", PARAMETER_CHOICE, MARGOLUS_ANY_SIDE, .choices = sides,
                   .help = "where the second reagent must lie, seen from the first"},
    [SAND_BLAST] = {"blast", PARAMETER_INTEGER, 0, 0, 32, .unit = "cells",
                    .help = "radius within which the first product spreads and things are thrown"},
};

static const struct margolus_keys keys = {
    .reactivity = SAND_REACTIVITY,
    .scatter = SAND_SCATTER,
    .throw_speed = SAND_THROW,
    .weight = SAND_WEIGHT,
    .fall = SAND_FALL,
    .drag = SAND_DRAG,
    .viscosity = SAND_VISCOSITY,
    .repose = SAND_REPOSE,
    .chance = SAND_CHANCE,
    .side = SAND_SIDE,
    .blast = SAND_BLAST,
};

static void destroy(void *state)
{
    if (state)
        margolus_free(state);
    free(state);
}

static void *create(const struct solver_setup *setup, struct error *error)
{
    struct margolus *automaton = memory_new(1, sizeof *automaton, error);
    if (automaton && margolus_init(automaton, setup, keys, error))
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
    .parameters = {parameters, SAND_PARAMETER_COUNT},
    .material_keys = {material_keys, SAND_MATERIAL_KEY_COUNT},
    .reaction_keys = {reaction_keys, SAND_REACTION_KEY_COUNT},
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
