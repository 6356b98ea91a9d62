#include "solvers/matter/transitions.h"

#include <assert.h>
#include <string.h>

bool matter_is_transition(const struct reaction *line)
{
    return line->values[MATTER_KEY_ABOVE] != PARAMETER_NONE ||
           line->values[MATTER_KEY_BELOW] != PARAMETER_NONE;
}

static bool check_line(const struct reaction *line, struct error *error)
{
    const double *values = line->values;
    if (!matter_is_transition(line))
        return values[MATTER_KEY_LATENT] == PARAMETER_NONE ||
               FAIL_INPUT(error, "latent= needs above= or below=");
    if (values[MATTER_KEY_ABOVE] != PARAMETER_NONE && values[MATTER_KEY_BELOW] != PARAMETER_NONE)
        return FAIL_INPUT(error, "a reaction takes above= or below=, but not both");
    if (line->from[0].type != REAGENT_MATERIAL || line->from[1].type != REAGENT_ABSENT ||
        line->from[0].index == line->to[0].index || values[MARGOLUS_KEY_SIDE] != MARGOLUS_ANY_SIDE)
        return FAIL_INPUT(error, "above= and below= turn one material into another: A -> B");
    if (line->from[0].index <= MATERIAL_WALL)
        return FAIL_INPUT(error, "air and wall do not change with temperature");
    return true;
}

/* Takes a product out of the list, and returns its latent heat. */
static double remove_product(struct matter_transition *transition, uint8_t material)
{
    for (int index = 0; index < transition->count; index++) {
        struct matter_product *product = &transition->products[index];
        if (product->material == material) {
            double latent = product->latent;
            memmove(product, product + 1, (size_t)(--transition->count - index) * sizeof *product);
            return latent;
        }
    }
    return PARAMETER_NONE;
}

/* Lines with one temperature are alternatives; another temperature replaces them all. */
static bool add_line(struct matter_transitions *transitions, const struct reaction *line,
                     struct error *error)
{
    const double *values = line->values;
    bool is_heated = values[MATTER_KEY_ABOVE] != PARAMETER_NONE;
    double temperature = values[is_heated ? MATTER_KEY_ABOVE : MATTER_KEY_BELOW];
    struct matter_transition *transition =
        &transitions->of[line->from[0].index][is_heated ? MATTER_HEATED : MATTER_COOLED];
    struct matter_product product = {(uint8_t)line->to[0].index,
                                     (uint8_t)values[MARGOLUS_KEY_BLAST],
                                     values[MARGOLUS_KEY_CHANCE], values[MATTER_KEY_LATENT]};
    double old_latent = remove_product(transition, product.material);
    if (product.chance == 0)
        return true;
    if (product.latent == PARAMETER_NONE)
        product.latent = old_latent;
    if (temperature != transition->temperature)
        transition->count = 0;
    if (transition->count == MATTER_PRODUCT_LIMIT)
        return FAIL_INPUT(error, "a material can have at most %d products at one temperature",
                          MATTER_PRODUCT_LIMIT);
    transition->temperature = temperature;
    transition->products[transition->count++] = product;
    return true;
}

static bool check_order(const struct matter_transition both[MATTER_DIRECTIONS], const char *name,
                        struct error *error)
{
    const struct matter_transition *cooled = &both[MATTER_COOLED], *heated = &both[MATTER_HEATED];
    return !cooled->count || !heated->count || cooled->temperature <= heated->temperature ||
           FAIL_INPUT(error, "%s would change both above %g °C and below %g °C", name,
                      heated->temperature, cooled->temperature);
}

bool matter_transitions_build(struct matter_transitions *transitions,
                              const struct material_table *materials, struct error *error)
{
    for (int index = 0; index < materials->reaction_count; index++) {
        const struct reaction *line = &materials->reactions[index];
        if (!check_line(line, error) ||
            (matter_is_transition(line) && !add_line(transitions, line, error)))
            return false;
    }
    for (int material = 0; material < materials->count; material++)
        if (materials->items[material].values[MATTER_KEY_HOLD] != PARAMETER_NONE)
            memset(transitions->of[material], 0, sizeof transitions->of[material]);
    for (int material = 0; material < materials->count; material++)
        if (!check_order(transitions->of[material], materials->items[material].name, error))
            return false;
    return true;
}

const struct matter_product *matter_transition_choose(const struct matter_transition *transition,
                                                      double fraction)
{
    assert(transition->count > 0);
    double total = 0;
    for (int index = 0; index < transition->count; index++)
        total += transition->products[index].chance;
    const struct matter_product *product = transition->products;
    for (double left = fraction * total; product < &transition->products[transition->count - 1];
         product++) {
        left -= product->chance;
        if (left < 0)
            break;
    }
    return product;
}
