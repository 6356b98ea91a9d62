/* One step of the 3D liquid as four sweeps, in each of which the cells are independent. The scalar
 * back end and the device run them. Until the last, the next state's arrays serve as scratch. */
#ifndef SILT_KERNELS_WATER3D_SWEEPS_H
#define SILT_KERNELS_WATER3D_SWEEPS_H

#include "water3d_lanes.h"
#include "water3d_rule.h"

struct sweep {
    struct layout layout;
    struct constants constants;
    struct fields now, next;
    GLOBAL const uint8_t *walls;
};

RULE GLOBAL float *sweep_roots(const struct sweep *sweep)
{
    return sweep->next.momentum[0];
}

RULE GLOBAL float *sweep_potentials(const struct sweep *sweep)
{
    return sweep->constants.smooth ? sweep->next.momentum[1] : sweep_roots(sweep);
}

RULE void sweep_root(const struct sweep *sweep, int x, int y, int z)
{
    int index = layout_index(&sweep->layout, x, y, z);
    lanes_store(sweep_roots(sweep) + index, rule_cube_root(lanes_load(sweep->now.mass + index)));
}

/* Left out unless the constants ask for it. */
RULE void sweep_smooth(const struct sweep *sweep, int x, int y, int z)
{
    int index = layout_index(&sweep->layout, x, y, z);
    lane_bits closed = rule_closed_faces(&sweep->layout, sweep->walls, x, y, z);
    GLOBAL const float *root = sweep_roots(sweep) + index;
    struct neighbours roots = neighbours_load(root, sweep->layout.offsets, closed);
    lanes_store(sweep_potentials(sweep) + index, rule_smooth(lanes_load(root), &roots));
}

/* Leaves the velocity in place of the momentum. */
RULE void sweep_kick(const struct sweep *sweep, int x, int y, int z)
{
    int index = layout_index(&sweep->layout, x, y, z);
    struct fluid own = fluid_load(&sweep->now, index);
    if (!lanes_any(own.mass > 0.0f))
        return;
    const int32_t *offsets = sweep->layout.offsets;
    lane_bits closed = rule_closed_faces(&sweep->layout, sweep->walls, x, y, z);
    struct neighbours potentials =
        neighbours_load(sweep_potentials(sweep) + index, offsets, closed);
    struct neighbours masses = neighbours_load(sweep->now.mass + index, offsets, closed);
    lanes root = lanes_load(sweep_roots(sweep) + index), velocity[3];
    rule_kick(&sweep->constants, own, root, &potentials, &masses, velocity);
    UNROLLED
    for (int axis = 0; axis < 3; axis++)
        lanes_store(sweep->now.momentum[axis] + index, velocity[axis]);
}

/* Adds to `sum` what comes in through one face. */
RULE struct fluid sweep_receive(const struct sweep *sweep, int index, lane_bits closed, int face,
                                struct fluid sum)
{
    const lane_bits open = 0;
    struct fluid donor = fluid_load(&sweep->now, index + sweep->layout.offsets[face]);
    donor.mass = lanes_select(face_is_closed(closed, face), lanes_of(0), donor.mass);
    if (!lanes_any(donor.mass > 0.0f))
        return sum;
    struct outflow out = rule_outflow(&sweep->constants, donor.mass, donor.momentum, open);
    return fluid_add(sum, rule_transfer(&out, face ^ 1));
}

RULE void sweep_gather(const struct sweep *sweep, int x, int y, int z)
{
    int index = layout_index(&sweep->layout, x, y, z);
    lane_bits closed = rule_closed_faces(&sweep->layout, sweep->walls, x, y, z);
    struct fluid sum = fluid_load(&sweep->now, index);
    if (lanes_any(sum.mass > 0.0f))
        sum = rule_outflow(&sweep->constants, sum.mass, sum.momentum, closed).kept;
    sum = sweep_receive(sweep, index, closed, FACE_BELOW, sum);
    sum = sweep_receive(sweep, index, closed, FACE_BEHIND, sum);
    sum = sweep_receive(sweep, index, closed, FACE_LEFT, sum);
    sum = sweep_receive(sweep, index, closed, FACE_RIGHT, sum);
    sum = sweep_receive(sweep, index, closed, FACE_FRONT, sum);
    sum = sweep_receive(sweep, index, closed, FACE_ABOVE, sum);
    fluid_store(&sweep->next, index, sum);
}

#endif
