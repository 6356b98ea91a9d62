/* The pressure and the velocity of the water in a cell. */
#include "base/arithmetic.h"
#include "solvers/water/state.h"

/* As a depth of still water. Each cell of depth adds one cell's weight to the excess mass. */
static void read_pressure(void *state, int x, int y, int z, float value[3])
{
    const struct water *water = state;
    (void)z;
    float stiffness = (float)(1 << WATER_WEIGHT_SHIFT) / (float)water->rule.weight;
    float amount = (float)water_row_at(&water->grid, x, y)->mass[water_slot(x)] / WATER_FULL;
    float fill = min_float(amount, 1);
    value[0] = (amount - fill) * stiffness + fill / 2;
}

/* The mean flux of two opposite faces, over the mass that carries it. A cell that has just emptied
 * would seem very fast, but nothing outruns one cell a step. */
static float velocity_of(int32_t flux_sum, int32_t mass)
{
    return clamp_float((float)flux_sum / (2 * (float)mass), -1, 1);
}

static void read_velocity(void *state, int x, int y, int z, float value[3])
{
    const struct water *water = state;
    (void)z;
    const struct water_row *row = water_row_at(&water->grid, x, y);
    int slot = water_slot(x);
    int32_t left = (slot > 0 ? row : water_row_at(&water->grid, x - 1, y))->side[water_slot(x - 1)];
    value[AXIS_X] =
        velocity_of(water_right_flux(left) + water_right_flux(row->side[slot]), row->mass[slot]);
    value[AXIS_Y] = velocity_of(-(row[1].down[slot] + row->down[slot]), row->mass[slot]);
}

const struct field water_pressure_field = {
    FIELD_PRESSURE,
    .unit = "cells deep",
    .shown_in = FIELD_IN_MAPS | FIELD_IN_INSPECTOR | FIELD_IN_VTK,
    .read_cell = read_pressure,
};

const struct field water_velocity_field = {
    FIELD_VELOCITY,
    .unit = "cells/step",
    .shown_in = FIELD_IN_MAPS | FIELD_IN_INSPECTOR | FIELD_IN_VTK,
    .read_cell = read_velocity,
};
