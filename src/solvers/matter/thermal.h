/* The thermal properties of the materials, compiled into the units in which cells keep their heat.
 *
 * A cell has an integer `energy`, and its enthalpy is that plus its material's `base`. Between
 * `low` and `high` its temperature is linear in the energy. Beyond them it stays at that of a
 * transition while latent heat is taken up, and beyond `least` or `most` the material changes.
 *
 * The bases are chosen so that an energy of 0 means "at the ambient temperature, and stable there".
 * So unwritten memory is ambient air, and vector code can pass over zeros. */
#ifndef SILT_SOLVERS_MATTER_THERMAL_H
#define SILT_SOLVERS_MATTER_THERMAL_H

#include "base/arithmetic.h"
#include "solvers/margolus/block.h"
#include "solvers/matter/transitions.h"

/* J/m³ in a unit of energy. A smaller unit would overflow with dense, hot materials. */
#define MATTER_ENERGY_UNIT 256.0

/* What a step reads for each cell. Vector code loads it as two quads. */
struct matter_coefficients {
    int32_t low, high;
    float inverse_capacity; /* K for each unit */
    float origin;           /* °C at an energy of 0, were there no transition on the way */

    float resistance;      /* of half a cell: the kelvins that drive one unit a step through it */
    float cooling;         /* units lost in a step for each kelvin above the ambient */
    float convection;      /* the highest odds that it rises through colder cells of its material */
    float skin_resistance; /* replaces the first below `low`, where the colder phase coats it */
};

struct matter_material {
    double capacity; /* units for each kelvin */
    int64_t base;
    int32_t least, most;
    int family;          /* materials that latent heats link have the same one */
    int32_t fresh;       /* the energy with which it is painted */
    bool has_own_energy; /* reactions make it with `fresh` too, whatever they make it from */
};

struct matter_thermal {
    struct matter_coefficients coefficients[MARGOLUS_CELL_VALUES]; /* cells in flight keep heat */
    struct matter_material materials[MATERIAL_LIMIT];
    struct matter_transitions transitions;
    int count; /* of materials */
    float ambient;
};

/* Refuses rules that would make energy or overflow. Release it with free(). */
struct matter_thermal *matter_thermal_create(struct solver_rules rules, struct error *error);

static inline float matter_temperature(const struct matter_coefficients *coefficients,
                                       int32_t energy)
{
    return (float)clamp_int(energy, coefficients->low, coefficients->high) *
               coefficients->inverse_capacity +
           coefficients->origin;
}

/* The energy of a material at a temperature, or as near to it as that material can be. */
int32_t matter_energy_at(const struct matter_thermal *thermal, uint8_t material,
                         double temperature);

/* The energy with which a reaction leaves a cell that it has turned into another material. */
int32_t matter_energy_after_reaction(const struct matter_thermal *thermal, uint8_t from,
                                     int32_t energy, uint8_t to);

/* What a material is when it is painted at a temperature: water at -5 °C is ice. */
uint8_t matter_phase_at(const struct matter_thermal *thermal, uint8_t material, double temperature);

struct matter_phase {
    uint8_t material;
    uint8_t blast; /* the radius of one that a transition has set off, or 0 */
    int32_t energy;
};

/* Takes a cell through the transitions that its energy has passed. `hash` chooses among products.
 */
struct matter_phase matter_change_phase(const struct matter_thermal *thermal, uint8_t material,
                                        int64_t energy, uint64_t hash);

#endif
