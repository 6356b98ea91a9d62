#include "solvers/sand/blast.h"

#include "solvers/sand/keys.h"

#include <math.h>
#include <stdlib.h>

/* Cells a step, for a radius of 1. Speed grows as the root of the radius, so the height of a throw
 * grows in proportion to it. */
static const double throw_speed = 0.3;

/* The upward share of a throw, which stands for the rebound from the ground. */
static const double lift = 0.5;

struct burst {
    const struct sand_blast_field *field;
    struct sand_blast blast;
    int64_t mass_gained;
    struct error *error;
    bool failed;
};

static void replace(struct burst *burst, int x, int y, uint8_t material)
{
    struct sand_grid *grid = burst->field->grid;
    burst->mass_gained += sand_mass_of(material) - sand_mass_of(*sand_grid_at(grid, x, y));
    sand_grid_put(grid, x, y, material);
}

static void throw_cell(struct burst *burst, int dx, int dy, uint64_t hash)
{
    const struct sand_blast_field *field = burst->field;
    double across = dx + hash_fraction(hash_mix(hash, 0)) - 0.5;
    double up = dy + hash_fraction(hash_mix(hash, 1)) - 0.5;
    double distance = sqrt(across * across + up * up) + 0x1p-10;
    double speed = field->rules->parameters[SAND_THROW] * throw_speed * SAND_FLIGHT_UNIT *
                   sqrt(burst->blast.radius) * (0.5 + 0.5 * hash_fraction(hash_mix(hash, 2)));
    struct sand_flight flight = {
        .position = {burst->blast.x + dx, burst->blast.y + dy},
        .velocity = {(int32_t)(speed * across / distance),
                     (int32_t)(speed * (up / distance + lift))},
    };
    if (speed > 0)
        burst->failed |= !sand_flights_launch(field->flights, field->grid, flight, burst->error);
}

/* Returns whether the ray goes on. */
static bool strike(struct burst *burst, int dx, int dy)
{
    const struct sand_blast_field *field = burst->field;
    const struct sand_blast *blast = &burst->blast;
    int x = blast->x + dx, y = blast->y + dy;
    int reach = blast->radius * blast->radius, distance = dx * dx + dy * dy;
    if (distance > reach || !sand_grid_contains(field->grid, x, y))
        return false;
    const uint8_t *cell = sand_grid_at(field->grid, x, y);
    if (*cell & SAND_HELD)
        return true;

    uint64_t hash = hash_position(blast->hash, x, y, 0);
    uint32_t list = sand_chemistry_pair(field->chemistry, SAND_ABREAST, *cell, blast->product);
    const struct sand_outcome *outcome =
        sand_chemistry_choose(field->chemistry, list, (uint32_t)(hash % SAND_ROLL_RANGE));

    /* Another explosive stays where it is, for the flame to reach. */
    if (outcome && outcome->blast)
        return false;
    if (outcome)
        replace(burst, x, y, outcome->to[0]);
    else if (*cell == MATERIAL_AIR && 4 * distance <= reach)
        replace(burst, x, y, blast->product);

    if (sand_is_throwable(field->rules->materials, *cell)) {
        throw_cell(burst, dx, dy, hash);
        return true;
    }
    return field->rules->materials->items[*cell].appearance.kind != KIND_FIXED;
}

/* Goes from face to face toward the offset (to_x, to_y), so no diagonal wall lets it through. */
static void cast_ray(struct burst *burst, int to_x, int to_y)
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
static void cast_rays(struct burst *burst)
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

bool sand_blasts_go_off(const struct sand_blast_field *field, struct sand_aftermath *aftermath,
                        struct error *error)
{
    if (aftermath->failed)
        return FAIL_RUNTIME(error, "out of memory for the blasts of one step");
    if (aftermath->blast_count > 1)
        qsort(aftermath->blasts, aftermath->blast_count, sizeof *aftermath->blasts, compare_blasts);

    struct burst burst = {.field = field, .error = error};
    for (size_t index = 0; index < aftermath->blast_count && !burst.failed; index++) {
        burst.blast = aftermath->blasts[index];
        cast_rays(&burst);
    }
    aftermath->mass_gained += burst.mass_gained;
    return !burst.failed;
}
