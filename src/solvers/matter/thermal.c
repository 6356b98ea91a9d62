#include "solvers/matter/thermal.h"

#include "base/memory.h"
#include "solvers/margolus/noise.h"

#include <stdlib.h>

/* In J/(m³·K). Below the first, rounding would stop conduction; the second, and the limit of latent
 * heat in J/m³, keep every energy within 31 bits. */
static const double least_capacity = 1e4, most_capacity = 5e7, most_latent = 1e11;

/* Gases hold this many times their real heat, or a cell of air could carry none worth seeing. */
static const double gas_capacity_scale = 16;

/* A material conducts as if its conductivity, in J/(m³·K) times cells² a step, were this times the
 * root of the real one. Real diffusivities span a factor of 1,000, and a step has room for 30:
 * copper is just within the limit of stability, and water still warms while one watches. */
static const double conduction_scale = 28000;

/* The share of its heat capacity that an edge may conduct in a step, which keeps it monotonic. */
static const double most_exchange = 0.25;

/* The shares of their excess heat that cells lose in a step, at `cooling 1`. Gases lose it much
 * faster, so that bodies cool mostly through their surfaces. */
static const double gas_cooling = 1.0 / 64, dense_cooling = 1.0 / 32768;

/* The share by which the latent heats along two ways between the same phases may differ. */
static const double latent_tolerance = 0.01;

/* Transitions that one cell may pass at once. Only a circle of reactions needs a limit. */
enum { TRANSITION_LIMIT = 8 };

struct builder {
    struct matter_thermal *thermal;
    const struct solver_rules *rules;
    double offsets[MATERIAL_LIMIT]; /* enthalpy at absolute zero, were it to stay this material */
    struct error *error;
};

/* A transition to one of its products, from the colder phase to the hotter whichever way it goes.
 */
struct link {
    int cold, hot;
    double temperature;
    double latent; /* kJ/kg, or PARAMETER_NONE */
};

typedef bool link_visitor(struct builder *builder, struct link link);

static const struct material *material_of(const struct builder *builder, int material)
{
    return &builder->rules->materials->items[material];
}

static bool is_gas(const struct builder *builder, int material)
{
    return material_of(builder, material)->appearance.kind == KIND_GAS;
}

static double weight_of(const struct builder *builder, int material)
{
    return material_of(builder, material)->values[MARGOLUS_KEY_WEIGHT];
}

static bool each_link(struct builder *builder, link_visitor *visit)
{
    for (int from = 0; from < builder->thermal->count; from++) {
        for (int direction = 0; direction < MATTER_DIRECTIONS; direction++) {
            const struct matter_transition *transition =
                &builder->thermal->transitions.of[from][direction];
            for (int index = 0; index < transition->count; index++) {
                int to = transition->products[index].material;
                bool is_heated = direction == MATTER_HEATED;
                if (!visit(builder, (struct link){is_heated ? from : to, is_heated ? to : from,
                                                  transition->temperature,
                                                  transition->products[index].latent}))
                    return false;
            }
        }
    }
    return true;
}

/* A cell of vapour is what a whole cell of liquid became, and so holds heat by that weight. */
static double mass_of(const struct builder *builder, int material)
{
    const struct matter_transition *cooled =
        &builder->thermal->transitions.of[material][MATTER_COOLED];
    double weight = weight_of(builder, material);
    if (!is_gas(builder, material))
        return weight;
    if (cooled->count > 0 && !is_gas(builder, cooled->products[0].material))
        return weight_of(builder, cooled->products[0].material);
    return gas_capacity_scale * weight;
}

static bool set_capacity(struct builder *builder, int number)
{
    const struct material *material = material_of(builder, number);
    double capacity = mass_of(builder, number) * material->values[MATTER_KEY_CAPACITY];
    if (capacity > most_capacity)
        return FAIL_INPUT(builder->error,
                          "%s would hold %g J/(m³·K), and the limit is %g; lower its capacity",
                          material->name, capacity, most_capacity);
    builder->thermal->materials[number] = (struct matter_material){
        .capacity = fmax(capacity, least_capacity) / MATTER_ENERGY_UNIT, .family = number};
    return true;
}

static double enthalpy_at(const struct builder *builder, int material, double temperature)
{
    return builder->offsets[material] +
           builder->thermal->materials[material].capacity * (temperature - MATTER_COLDEST);
}

/* As the offsets have it so far. */
static double latent_of(const struct builder *builder, struct link link)
{
    return enthalpy_at(builder, link.hot, link.temperature) -
           enthalpy_at(builder, link.cold, link.temperature);
}

/* A latent heat fixes the offsets of two families against each other, which makes them one. */
static bool join_families(struct builder *builder, struct link link)
{
    if (link.latent == PARAMETER_NONE)
        return true;
    const char *cold = material_of(builder, link.cold)->name;
    const char *hot = material_of(builder, link.hot)->name;
    if (link.cold <= MATERIAL_WALL || link.hot == MATERIAL_WALL)
        return FAIL_INPUT(builder->error, "%s and %s cannot have a latent heat", cold, hot);

    struct matter_material *materials = builder->thermal->materials;
    double units = 1000 * weight_of(builder, link.cold) / MATTER_ENERGY_UNIT; /* in one kJ/kg */
    double lacking = link.latent * units - latent_of(builder, link);
    int family = materials[link.hot].family;
    if (family == materials[link.cold].family)
        return fabs(lacking) <= latent_tolerance * link.latent * units + 1 ||
               FAIL_INPUT(builder->error,
                          "a cycle of phases would make energy: other lines put %.4g kJ/kg "
                          "between %s and %s, not %g",
                          latent_of(builder, link) / units, cold, hot, link.latent);
    int kept = min_int(family, materials[link.cold].family);
    int moved = max_int(family, materials[link.cold].family);
    for (int material = 0; material < builder->thermal->count; material++) {
        if (materials[material].family == moved) {
            materials[material].family = kept;
            builder->offsets[material] += moved == family ? lacking : -lacking;
        }
    }
    return true;
}

static bool is_phase_change(const struct matter_thermal *thermal, int from, int to)
{
    return thermal->materials[from].family == thermal->materials[to].family;
}

static bool check_phase_change(struct builder *builder, struct link link)
{
    if (!is_phase_change(builder->thermal, link.cold, link.hot))
        return true;
    const char *cold = material_of(builder, link.cold)->name;
    const char *hot = material_of(builder, link.hot)->name;
    const struct matter_transition *up =
        &builder->thermal->transitions.of[link.cold][MATTER_HEATED];
    const struct matter_transition *down =
        &builder->thermal->transitions.of[link.hot][MATTER_COOLED];
    if (up->count > 0 && down->count > 0 && up->temperature < down->temperature)
        return FAIL_INPUT(builder->error,
                          "a cycle of phases would pump heat uphill: %s changes above %g °C, "
                          "and %s already below %g °C",
                          cold, up->temperature, hot, down->temperature);
    double latent = latent_of(builder, link);
    if (latent < -1)
        return FAIL_INPUT(builder->error,
                          "a cycle of phases would make energy: at %g °C %s holds less than %s",
                          link.temperature, hot, cold);
    return latent * MATTER_ENERGY_UNIT <= most_latent ||
           FAIL_INPUT(builder->error, "the latent heat between %s and %s is above %g J/m³", cold,
                      hot, most_latent);
}

/* The enthalpies at which the temperature stops following, and at which the material changes. */
struct boundary {
    int64_t plateau, change;
};

static struct boundary boundary_of(const struct builder *builder, int material,
                                   enum matter_direction direction)
{
    const struct matter_transition *transition =
        &builder->thermal->transitions.of[material][direction];
    bool is_heated = direction == MATTER_HEATED;
    double temperature = transition->count ? transition->temperature
                         : is_heated       ? MATTER_HOTTEST
                                           : MATTER_COLDEST;
    double plateau = enthalpy_at(builder, material, temperature), change = plateau;
    int product = transition->products[0].material;
    if (transition->count > 0 && is_phase_change(builder->thermal, material, product))
        change = (is_heated ? fmax : fmin)(plateau, enthalpy_at(builder, product, temperature));
    return (struct boundary){llround(plateau), llround(change)};
}

/* Chooses the base, and gives the limits of the material as energies. */
static void set_range(const struct builder *builder, int number)
{
    struct matter_thermal *thermal = builder->thermal;
    struct matter_material *material = &thermal->materials[number];
    struct boundary cold = boundary_of(builder, number, MATTER_COOLED);
    struct boundary hot = boundary_of(builder, number, MATTER_HEATED);
    double hold = material_of(builder, number)->values[MATTER_KEY_HOLD];
    double ambient = builder->rules->parameters[MATTER_KEY_AMBIENT];
    int64_t at_ambient = llround(enthalpy_at(builder, number, ambient));
    if (hold != PARAMETER_NONE || number == MATERIAL_WALL) {
        int64_t held =
            number == MATERIAL_WALL ? at_ambient : llround(enthalpy_at(builder, number, hold));
        cold = hot = (struct boundary){held, held};
    }

    material->base = at_ambient < cold.plateau  ? cold.change - 1
                     : at_ambient > hot.plateau ? hot.change + 1
                                                : at_ambient;
    material->least = (int32_t)(cold.change - material->base);
    material->most = (int32_t)(hot.change - material->base);
    thermal->coefficients[number] = (struct matter_coefficients){
        .low = (int32_t)(cold.plateau - material->base),
        .high = (int32_t)(hot.plateau - material->base),
        .inverse_capacity = (float)(1 / material->capacity),
        .origin = (float)(ambient + (double)(material->base - at_ambient) / material->capacity),
    };
}

static void set_rates(const struct builder *builder, int number)
{
    const struct material *material = material_of(builder, number);
    const double *values = material->values;
    struct matter_coefficients *coefficients = &builder->thermal->coefficients[number];
    double capacity = builder->thermal->materials[number].capacity;

    /* Blocks that exchange a share p across each edge diffuse at p / (2 - 2p) cells² a step. A held
     * material cannot overshoot, however little it holds. */
    bool is_held = values[MATTER_KEY_HOLD] != PARAMETER_NONE;
    double diffusivity =
        conduction_scale * sqrt(values[MATTER_KEY_CONDUCTIVITY]) / (capacity * MATTER_ENERGY_UNIT);
    double exchange =
        is_held ? 2 * diffusivity : fmin(2 * diffusivity / (1 + 2 * diffusivity), most_exchange);
    bool conducts = number != MATERIAL_WALL && exchange * capacity > 1e-9;
    coefficients->resistance = conducts ? (float)(0.5 / (exchange * capacity)) : INFINITY;

    double share = builder->rules->parameters[MATTER_KEY_COOLING] *
                   (is_gas(builder, number) ? gas_cooling : dense_cooling);
    if (!is_held)
        coefficients->cooling = (float)(fmin(share, most_exchange) * capacity);

    /* A fluid that always rose would stay in step with the blocks, and never mix. */
    if (is_gas(builder, number) || material->appearance.kind == KIND_LIQUID)
        coefficients->convection =
            (float)(0.75 * MARGOLUS_DRAW_RANGE * (1 - values[MARGOLUS_KEY_VISCOSITY]));
}

/* Freezing water loses its heat through ice. Without this, fronts would lag by half a cell. */
static void set_skin_resistance(struct matter_thermal *thermal, int number)
{
    const struct matter_transition *cooled = &thermal->transitions.of[number][MATTER_COOLED];
    int skin = cooled->count > 0 ? cooled->products[0].material : number;
    thermal->coefficients[number].skin_resistance =
        max_float(thermal->coefficients[skin].resistance,
                  (float)(0.5 / (most_exchange * thermal->materials[number].capacity)));
}

static void set_fresh_energy(const struct builder *builder, int number)
{
    struct matter_material *material = &builder->thermal->materials[number];
    double own = material_of(builder, number)->values[MATTER_KEY_TEMP];
    material->has_own_energy = own != PARAMETER_NONE;
    material->fresh = matter_energy_at(
        builder->thermal, (uint8_t)number,
        material->has_own_energy ? own : builder->rules->parameters[MATTER_KEY_AMBIENT]);
}

static bool build(struct matter_thermal *thermal, const struct solver_rules *rules,
                  struct error *error)
{
    struct builder builder = {.thermal = thermal, .rules = rules, .error = error};
    for (int number = MATERIAL_AIR; number <= MATERIAL_WALL; number++)
        if (material_of(&builder, number)->values[MATTER_KEY_HOLD] != PARAMETER_NONE ||
            material_of(&builder, number)->values[MATTER_KEY_TEMP] != PARAMETER_NONE)
            return FAIL_INPUT(error, "air and wall take no hold= or temp=; set ambient instead");
    thermal->count = rules->materials->count;
    thermal->ambient = (float)rules->parameters[MATTER_KEY_AMBIENT];
    if (!matter_transitions_build(&thermal->transitions, rules->materials, error))
        return false;
    for (int number = 0; number < thermal->count; number++)
        if (!set_capacity(&builder, number))
            return false;
    if (!each_link(&builder, join_families) || !each_link(&builder, check_phase_change))
        return false;

    for (int cell = 0; cell < MARGOLUS_CELL_VALUES; cell++)
        thermal->coefficients[cell] = (struct matter_coefficients){
            INT32_MIN, INT32_MAX, .origin = thermal->ambient, .resistance = INFINITY};
    for (int number = 0; number < thermal->count; number++) {
        set_range(&builder, number);
        set_rates(&builder, number);
        set_fresh_energy(&builder, number);
    }
    for (int number = 0; number < thermal->count; number++)
        set_skin_resistance(thermal, number);
    return true;
}

struct matter_thermal *matter_thermal_create(struct solver_rules rules, struct error *error)
{
    struct matter_thermal *thermal = memory_new(1, sizeof *thermal, error);
    if (thermal && build(thermal, &rules, error))
        return thermal;
    free(thermal);
    return NULL;
}

int32_t matter_energy_at(const struct matter_thermal *thermal, uint8_t material, double temperature)
{
    const struct matter_coefficients *coefficients = &thermal->coefficients[material];
    double energy =
        ((float)temperature - (double)coefficients->origin) * thermal->materials[material].capacity;
    return (int32_t)lrint(fmin(fmax(energy, coefficients->low), coefficients->high));
}

int32_t matter_energy_after_reaction(const struct matter_thermal *thermal, uint8_t from,
                                     int32_t energy, uint8_t to)
{
    if (thermal->materials[to].has_own_energy)
        return thermal->materials[to].fresh;
    return matter_energy_at(thermal, to, matter_temperature(&thermal->coefficients[from], energy));
}

uint8_t matter_phase_at(const struct matter_thermal *thermal, uint8_t material, double temperature)
{
    for (int passed = 0; passed < TRANSITION_LIMIT; passed++) {
        const struct matter_transition *cooled = &thermal->transitions.of[material][MATTER_COOLED];
        const struct matter_transition *heated = &thermal->transitions.of[material][MATTER_HEATED];
        if (heated->count > 0 && temperature > heated->temperature)
            material = heated->products[0].material;
        else if (cooled->count > 0 && temperature < cooled->temperature)
            material = cooled->products[0].material;
    }
    return material;
}

struct matter_phase matter_change_phase(const struct matter_thermal *thermal, uint8_t material,
                                        int64_t energy, uint64_t hash)
{
    uint8_t blast = 0;
    for (uint64_t passed = 0;; passed++) {
        const struct matter_material *from = &thermal->materials[material];
        bool is_heated = energy > from->most;
        if (!is_heated && energy >= from->least)
            return (struct matter_phase){material, blast, (int32_t)energy};
        int32_t limit = is_heated ? from->most : from->least;
        const struct matter_transition *transition =
            &thermal->transitions.of[material][is_heated ? MATTER_HEATED : MATTER_COOLED];
        if (transition->count == 0 || passed == TRANSITION_LIMIT)
            return (struct matter_phase){material, blast, limit};

        const struct matter_product *product =
            matter_transition_choose(transition, hash_fraction(hash_mix(hash, passed)));
        if (is_phase_change(thermal, material, product->material))
            energy += from->base - thermal->materials[product->material].base;
        else
            energy = matter_energy_after_reaction(thermal, material, limit, product->material);
        material = product->material;
        blast = (uint8_t)max_int(blast, product->blast);
    }
}
