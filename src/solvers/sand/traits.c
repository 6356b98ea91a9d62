#include "solvers/sand/traits.h"

#include "base/arithmetic.h"
#include "solvers/sand/dice.h"
#include "solvers/sand/keys.h"

#include <string.h>

static uint8_t odds_of(double chance)
{
    return (uint8_t)(chance * SAND_DIE_FACES + 0.5);
}

static uint8_t positive_odds_of(double chance)
{
    return (uint8_t)max_int(odds_of(chance), 1);
}

/* One more than the number of lighter materials, so equal weights get equal ranks. */
static uint8_t rank_of(const struct material_table *materials, double weight)
{
    uint8_t rank = 1;
    for (int other = 0; other < materials->count; other++)
        if (materials->items[other].values[SAND_WEIGHT] < weight)
            rank++;
    return rank;
}

/* A heap is steeper the more of its edges hold. */
static double grip_of(double repose)
{
    return (repose - 45) / 45;
}

static void compile_loose(struct sand_traits *traits, const struct material_table *materials,
                          int number)
{
    const double *values = materials->items[number].values;
    traits->weight[number] = rank_of(materials, values[SAND_WEIGHT]);
    traits->fall[number] = positive_odds_of(values[SAND_FALL]);
    traits->yield[number] = positive_odds_of(1 - values[SAND_DRAG]);
    traits->topple[number] = positive_odds_of(1 - values[SAND_VISCOSITY]);
    if (materials->items[number].appearance.kind == KIND_POWDER)
        traits->grip[number] = odds_of(grip_of(values[SAND_REPOSE]));
    else
        traits->flow[number] = traits->topple[number];
}

bool sand_traits_compile(struct sand_traits *traits, const struct solver_rules *rules,
                         struct error *error)
{
    const struct material_table *materials = rules->materials;
    if (materials->items[MATERIAL_AIR].appearance.kind != KIND_GAS)
        return FAIL_INPUT(error, "air must stay a gas; make a new material with like=air");
    if (materials->items[MATERIAL_WALL].appearance.kind != KIND_FIXED)
        return FAIL_INPUT(error, "wall must stay fixed; make a new material with like=wall");

    memset(traits, 0, sizeof *traits);
    traits->scatter = odds_of(rules->parameters[SAND_SCATTER]);
    for (int number = 0; number < materials->count; number++)
        if (materials->items[number].appearance.kind != KIND_FIXED)
            compile_loose(traits, materials, number);
    return true;
}
