#include "solvers/sand/blast.h"

#include "solvers/sand/keys.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* Cells a step, for a radius of 1. Speed grows as the root of the radius, so the height of a throw
 * grows in proportion to it. */
static const double throw_speed = 0.15;

/* Added upward to every throw, as a share of its speed, so that things fly in arcs. */
static const double lift = 0.4;

struct burst {
    const struct sand_field *field;
    struct sand_blast blast;
    bool is_primary; /* set off by a reaction, and not by another blast */
};

static enum material_kind kind_at(const struct sand_field *field, int x, int y)
{
    uint8_t material = sand_material_of(sand_grid_get(field->grid, x, y));
    return field->rules->materials->items[material].appearance.kind;
}

/* What is driven into the ground rebounds from it, which is how a crater is dug. */
static void throw_cell(const struct burst *burst, int x, int y, uint64_t hash)
{
    const struct sand_field *field = burst->field;
    double across = x - burst->blast.x + hash_fraction(hash_mix(hash, 0)) - 0.5;
    double up = y - burst->blast.y + hash_fraction(hash_mix(hash, 1)) - 0.5;
    uint8_t below = sand_grid_get(field->grid, x, y - 1);
    if (!(below & SAND_HELD) && kind_at(field, x, y - 1) != KIND_GAS)
        up = fabs(up);
    double distance = sqrt(across * across + up * up) + DBL_MIN;
    double speed = field->rules->parameters[SAND_THROW] * throw_speed * SAND_FLIGHT_UNIT *
                   sqrt(burst->blast.radius) * (0.5 + 0.5 * hash_fraction(hash_mix(hash, 2)));
    struct sand_flight flight = {
        .position = {x, y},
        .velocity = {(int32_t)(speed * across / distance),
                     (int32_t)(speed * (up / distance + lift))},
    };
    if (speed > 0)
        field->aftermath->failed |= !sand_flights_launch(field->flights, field->grid, flight);
}

/* An explosive that a primary blast reaches goes off in the same step. One that the second blast
 * reaches waits for the flame, so that a large charge is spread over many steps. */
static void set_off(const struct burst *burst, int x, int y, const struct sand_outcome *outcome,
                    uint64_t hash)
{
    if (!burst->is_primary)
        return;
    sand_field_replace(burst->field, x, y, outcome->to[0]);
    sand_aftermath_add(burst->field->aftermath, sand_blast_of(outcome, x, y, hash));
}

/* Returns whether the ray goes on. */
static bool strike(const struct burst *burst, int dx, int dy)
{
    const struct sand_field *field = burst->field;
    const struct sand_blast *blast = &burst->blast;
    int x = blast->x + dx, y = blast->y + dy;
    int reach = blast->radius * blast->radius, distance = dx * dx + dy * dy;
    if (distance > reach || !sand_grid_contains(field->grid, x, y))
        return false;
    const uint8_t *cell = sand_grid_at(field->grid, x, y);
    if (*cell & SAND_HELD)
        return true;

    uint64_t hash = hash_position(blast->hash, x, y, 0);
    uint32_t list = sand_chemistry_list(field->chemistry, SAND_ABREAST, *cell, blast->product);
    const struct sand_outcome *outcome =
        sand_chemistry_choose(field->chemistry, list, (uint32_t)(hash % SAND_ROLL_RANGE));
    if (outcome && outcome->blast) {
        set_off(burst, x, y, outcome, hash);
        return false;
    }
    if (outcome)
        sand_field_replace(field, x, y, outcome->to[0]);
    else if (*cell == MATERIAL_AIR && 4 * distance <= reach)
        sand_field_replace(field, x, y, blast->product);

    if (sand_is_throwable(field->rules->materials, *cell))
        throw_cell(burst, x, y, hash);
    return kind_at(field, x, y) != KIND_FIXED;
}

/* Goes from face to face toward the offset (to_x, to_y), so no diagonal wall lets it through. */
static void cast_ray(const struct burst *burst, int to_x, int to_y)
{
    int across = 0, up = 0;
    do {
        if ((2 * across + 1) * abs(to_y) < (2 * up + 1) * abs(to_x))
            across++;
        else
            up++;
    } while (strike(burst, to_x < 0 ? -across : across, to_y < 0 ? -up : up));
}

/* One ray for each cell around a square. Earlier flights move first, so a die picks the side from
 * which the rays begin. */
static void cast_rays(const struct burst *burst)
{
    int radius = burst->blast.radius, side = burst->blast.hash & 1 ? 1 : -1;
    for (int along = -radius; along < radius; along++) {
        cast_ray(burst, side * along, radius);
        cast_ray(burst, side * radius, -along);
        cast_ray(burst, -side * along, -radius);
        cast_ray(burst, -side * radius, along);
    }
}

/* An order that depends neither on the stripes nor on left and right. */
static int compare_blasts(const void *first, const void *second)
{
    const struct sand_blast *a = first, *b = second;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

void sand_blasts_go_off(const struct sand_field *field)
{
    struct sand_aftermath *aftermath = field->aftermath;
    size_t primaries = aftermath->blast_count;
    if (primaries > 1)
        qsort(aftermath->blasts, primaries, sizeof *aftermath->blasts, compare_blasts);
    for (size_t index = 0; index < aftermath->blast_count; index++)
        cast_rays(&(struct burst){field, aftermath->blasts[index], index < primaries});
}
