#include "solvers/sand/flight.h"

#include "base/arithmetic.h"
#include "base/memory.h"

#include <stdlib.h>

enum {
    GRAVITY = SAND_FLIGHT_UNIT / 256,     /* half a cell a step, straight up, rises 32 cells */
    LANDING_SPEED = SAND_FLIGHT_UNIT / 16 /* a cell that strikes anything more slowly stays there */
};

/* The sixteenths of its speed that a cell keeps or passes on, by what it strikes. */
enum { KEPT_IN_QUEUE = 15, KEPT_IN_PUSH = 15, KEPT_IN_BOUNCE = -5 };

static bool is_kind(const struct material_table *materials, uint8_t cell, enum material_kind kind)
{
    return !(cell & SAND_HELD) && materials->items[cell].appearance.kind == kind;
}

bool sand_is_throwable(const struct material_table *materials, uint8_t cell)
{
    return is_kind(materials, cell, KIND_LIQUID) || is_kind(materials, cell, KIND_POWDER);
}

void sand_field_replace(const struct sand_field *field, int x, int y, uint8_t material)
{
    uint8_t old = *sand_grid_at(field->grid, x, y);
    field->aftermath->mass_gained += sand_mass_of(material) - sand_mass_of(old);
    sand_grid_put(field->grid, x, y, material);
}

bool sand_flights_launch(struct sand_flights *flights, struct sand_grid *grid,
                         struct sand_flight flight)
{
    struct error unused;
    if (!memory_grow(&flights->items, &flights->capacity, flights->count + 1, sizeof flight,
                     &unused))
        return false;
    for (int axis = 0; axis < 2; axis++)
        flight.velocity[axis] =
            clamp_int(flight.velocity[axis], -SAND_SPEED_LIMIT, SAND_SPEED_LIMIT);
    flights->items[flights->count++] = flight;
    int x = flight.position[0], y = flight.position[1];
    sand_grid_put(grid, x, y, *sand_grid_at(grid, x, y) | SAND_HELD);
    return true;
}

static int32_t damped(int32_t velocity, int sixteenths)
{
    return velocity * sixteenths / 16;
}

/* Hands a flight's momentum on to the loose cell in its way. So a push travels through a heap or a
 * pool, and throws the cells at its surface. */
static void push(const struct sand_field *field, const struct sand_flight *flight,
                 const int32_t ahead[2])
{
    struct sand_flight pushed = {
        .position = {ahead[0], ahead[1]},
        .velocity = {damped(flight->velocity[0], KEPT_IN_PUSH),
                     damped(flight->velocity[1], KEPT_IN_PUSH)},
    };
    field->aftermath->failed |= !sand_flights_launch(field->flights, field->grid, pushed);
}

/* Returns whether the cell flies on. */
static bool strike(const struct sand_field *field, struct sand_flight *flight, int axis,
                   const int32_t ahead[2])
{
    uint8_t obstacle = sand_grid_get(field->grid, ahead[0], ahead[1]);
    bool downward = axis == AXIS_Y && flight->offset[axis] < 0;
    flight->offset[axis] = 0;
    if (abs(flight->velocity[0]) + abs(flight->velocity[1]) < LANDING_SPEED)
        return false;
    if (obstacle & SAND_HELD) {
        flight->velocity[axis] = damped(flight->velocity[axis], KEPT_IN_QUEUE);
        return true;
    }
    if (downward)
        return false;
    if (sand_is_throwable(field->rules->materials, obstacle)) {
        push(field, flight, ahead);
        return false;
    }
    flight->velocity[axis] = damped(flight->velocity[axis], KEPT_IN_BOUNCE);
    return true;
}

/* Crosses one face, so that no wall is passed diagonally. Returns whether the cell flies on. */
static bool advance(const struct sand_field *field, struct sand_flight *flight, int axis)
{
    int direction = flight->offset[axis] < 0 ? -1 : 1;
    int32_t *at = flight->position, ahead[2] = {at[0], at[1]};
    ahead[axis] += direction;
    uint8_t there = sand_grid_get(field->grid, ahead[0], ahead[1]);
    if (!is_kind(field->rules->materials, there, KIND_GAS))
        return strike(field, flight, axis, ahead);

    sand_grid_put(field->grid, ahead[0], ahead[1], *sand_grid_at(field->grid, at[0], at[1]));
    sand_grid_put(field->grid, at[0], at[1], there);
    at[axis] += direction;
    flight->offset[axis] -= direction * SAND_FLIGHT_UNIT;
    return true;
}

/* Returns whether the cell is still in flight at the end of the step. */
static bool fly(const struct sand_field *field, struct sand_flight *flight)
{
    flight->velocity[AXIS_Y] = max_int(flight->velocity[AXIS_Y] - GRAVITY, -SAND_SPEED_LIMIT);
    for (int axis = 0; axis < 2; axis++)
        flight->offset[axis] += flight->velocity[axis];
    for (;;) {
        int axis = abs(flight->offset[AXIS_X]) > abs(flight->offset[AXIS_Y]) ? AXIS_X : AXIS_Y;
        if (abs(flight->offset[axis]) < SAND_FLIGHT_UNIT)
            return true;
        if (!advance(field, flight, axis))
            return false;
    }
}

/* Returns whether the cell has decayed, which ends its flight. */
static bool decay(const struct sand_field *field, int x, int y)
{
    uint8_t material = sand_material_of(*sand_grid_at(field->grid, x, y));
    uint32_t list = sand_chemistry_list(field->chemistry, SAND_ALONE, material, material);
    if (!list)
        return false;
    uint64_t hash = hash_position(field->step_hash, x, y, 1);
    const struct sand_outcome *outcome =
        sand_chemistry_choose(field->chemistry, list, (uint32_t)(hash % SAND_ROLL_RANGE));
    if (!outcome)
        return false;
    sand_field_replace(field, x, y, outcome->to[0]);
    if (outcome->blast)
        sand_aftermath_add(field->aftermath, sand_blast_of(outcome, x, y, hash));
    return true;
}

/* Returns whether the flight goes on. */
static bool step_flight(const struct sand_field *field, struct sand_flight *flight)
{
    const int32_t *at = flight->position;
    if (decay(field, at[0], at[1]))
        return false;
    if (fly(field, flight))
        return true;
    uint8_t landed = sand_material_of(*sand_grid_at(field->grid, at[0], at[1]));
    sand_grid_put(field->grid, at[0], at[1], landed);
    return false;
}

/* Pushed cells join the end of the list, and set off in the next step. */
void sand_flights_step(const struct sand_field *field)
{
    struct sand_flights *flights = field->flights;
    size_t kept = 0;
    for (size_t index = 0, old = flights->count; index < flights->count; index++) {
        struct sand_flight flight = flights->items[index];
        if (index >= old || step_flight(field, &flight))
            flights->items[kept++] = flight;
    }
    flights->count = kept;
}

void sand_flights_prune(struct sand_flights *flights, const struct sand_grid *grid)
{
    size_t kept = 0;
    for (size_t index = 0; index < flights->count; index++) {
        struct sand_flight flight = flights->items[index];
        if (*sand_grid_at(grid, flight.position[0], flight.position[1]) & SAND_HELD)
            flights->items[kept++] = flight;
    }
    flights->count = kept;
}
