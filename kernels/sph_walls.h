/* What walls do to the particles at `at`. Each wall cell is a boundary particle (Akinci and others,
 * 2012) of volume 1, so a lattice painted beside a wall has density 1. The cells are read from the
 * masks around the particle, and walls that no fluid is near cost nothing. */
#ifndef SILT_KERNELS_SPH_WALLS_H
#define SILT_KERNELS_SPH_WALLS_H

#include "sph_arrow.h"
#include "sph_smoothing.h"

/* A wall acts as a mirror: its particles push back with the fluid's own pressure, and come nearer
 * as the fluid does. With 1, the first layer of a pool sinks into the floor. */
#define SPH_MIRROR 2.0f

/* How far from a wall's face a particle stops that would have entered it. */
#define SPH_WALL_CLEARANCE 0.05f

/* A flat wall's gradient is about 0.5. Below this, walls lie on both sides. */
#define SPH_ONE_SIDED 0.3f

/* The most, in cells, that a substep lifts a particle off a wall that it lies on. */
#define SPH_WALL_LIFT 0.02f

struct sph_wall_sums {
    real weight;
    struct arrow gradient;
    real diffusion;
};

/* Adds the cells of one layer's mask. `offset` is from the centre of its first cell. */
RULE void sph_sum_layer(const struct sph_rules *rules, struct sph_wall_sums *sums, whole mask,
                        struct arrow offset, int dimensions)
{
    for (; whole_any(mask); mask &= mask - 1) {
        whole bit = whole_lowest_bit(mask);
        struct arrow apart = arrow_of(offset.x - real_from_whole(bit & (SPH_MASK_SIDE - 1)),
                                      offset.y - real_from_whole(bit >> 2), offset.z);
        real square = arrow_square(apart, dimensions);
        real r = real_select(mask != 0, real_min(real_sqrt(square), real_of(SPH_SUPPORT)),
                             real_of(SPH_SUPPORT));
        real slope = sph_slope(rules->kernel, r, dimensions);
        sums->weight += sph_weight(rules->kernel, r, dimensions);
        sums->gradient = arrow_advance(sums->gradient, apart, slope);
        sums->diffusion += sph_diffusion(rules->kernel, slope, square, dimensions);
    }
}

RULE struct sph_wall_sums sph_sum_walls(const struct sph_rules *rules, GLOBAL const uint16_t *masks,
                                        struct arrow here, int dimensions)
{
    struct sph_wall_sums sums = {real_of(0), arrow_zero(), real_of(0)};
    whole x = whole_from_real(here.x + 0.5f);
    whole y = whole_from_real(here.y + 0.5f);
    whole z = whole_from_real(here.z + 0.5f);
    float to_first = SPH_MASK_REACH - 0.5f;
    struct arrow offset =
        arrow_of(here.x - real_from_whole(x) + to_first, here.y - real_from_whole(y) + to_first,
                 here.z - real_from_whole(z) + to_first);
    for (int layer = 0; layer < (dimensions == 3 ? SPH_MASK_SIDE : 1); layer++) {
        whole index = SPH_MASK_INDEX(rules->size, dimensions, x, y, z + (layer - SPH_MASK_REACH));
        sph_sum_layer(rules, &sums, whole_gather_masks(masks, index), offset, dimensions);
        offset.z -= 1;
    }
    return sums;
}

/* Starts the fields that describe the solids around a particle. */
RULE void sph_sense_walls(const struct sph_rules *rules, const struct sph_fields *fields, int at,
                          int dimensions)
{
    struct sph_wall_sums sums = sph_sum_walls(
        rules, fields->wall_masks, arrow_load(fields->position, at, dimensions), dimensions);
    real density = sums.weight * rules->weight_scale;
    real_store(fields->wall_density, at, density);
    real_store(fields->density, at, density);
    arrow_store(fields->wall_gradient, at, sums.gradient, dimensions);
    arrow_store(fields->solid_gradient, at, arrow_scale(sums.gradient, real_of(SPH_MIRROR)),
                dimensions);
    real_store(fields->grip, at, sums.diffusion * SPH_MIRROR);
    arrow_store(fields->grip_velocity, at, arrow_zero(), dimensions);
    real_store(fields->solid_rate, at, real_of(0));
    real_store(fields->factor, at, real_of(0));
}

/* The cell that holds a coordinate above -1. */
RULE whole sph_cell(real coordinate)
{
    whole toward_zero = whole_from_real(coordinate);
    return whole_from_real(real_select(coordinate < 0, real_of(-1), real_from_whole(toward_zero)));
}

RULE whole sph_in_wall(const struct sph_rules *rules, GLOBAL const uint16_t *masks,
                       struct arrow point, int dimensions)
{
    whole index = SPH_MASK_INDEX(rules->size, dimensions, sph_cell(point.x), sph_cell(point.y),
                                 sph_cell(point.z));
    return (whole_gather_masks(masks, index) & SPH_MASK_OWN_BIT) != 0;
}

/* Where a move along one axis ends, if `blocked` says that `to` is in a wall. */
RULE real sph_stop(whole blocked, real from, real to)
{
    real cell = real_from_whole(sph_cell(from));
    real inside =
        real_min(real_max(to, cell + SPH_WALL_CLEARANCE), cell + (1 - SPH_WALL_CLEARANCE));
    return real_select(blocked, inside, to);
}

/* Moves by less than a cell, one axis at a time, and never into a wall. So a particle only ever
 * passes from a cell to one that shares a face with it, and no wall can leak. */
RULE struct arrow sph_slide(const struct sph_rules *rules, GLOBAL const uint16_t *masks,
                            struct arrow from, struct arrow to, struct arrow *velocity,
                            int dimensions)
{
    whole blocked = sph_in_wall(rules, masks, arrow_of(to.x, from.y, from.z), dimensions);
    to.x = sph_stop(blocked, from.x, to.x);
    velocity->x = real_select(blocked, real_of(0), velocity->x);
    blocked = sph_in_wall(rules, masks, arrow_of(to.x, to.y, from.z), dimensions);
    to.y = sph_stop(blocked, from.y, to.y);
    velocity->y = real_select(blocked, real_of(0), velocity->y);
    if (dimensions == 3) {
        blocked = sph_in_wall(rules, masks, to, dimensions);
        to.z = sph_stop(blocked, from.z, to.z);
        velocity->z = real_select(blocked, real_of(0), velocity->z);
    }
    return to;
}

/* A drop or a film has no pressure to hold it off a wall, and would lie on the treads of a drawn
 * slope. It rides instead on a contour of the wall's density, which is smooth. Returns the move. */
RULE struct arrow sph_glide(const struct sph_rules *rules, const struct sph_fields *fields, int at,
                            struct arrow *velocity, int dimensions)
{
    struct arrow gradient = arrow_load(fields->wall_gradient, at, dimensions);
    real square = arrow_square(gradient, dimensions);
    whole riding = (real_load(fields->impulse, at) <= 0) & (square > SPH_ONE_SIDED * SPH_ONE_SIDED);
    struct arrow back = arrow_scale(
        gradient, real_select(riding, -1 / real_max(square, real_of(SPH_NEAREST)), real_of(0)));
    real room = rules->wall_touch - real_load(fields->wall_density, at);
    real approach = arrow_dot(gradient, *velocity, dimensions);
    real too_fast = real_max(approach - real_max(room, real_of(0)) / rules->dt, real_of(0));
    real too_deep = real_min(real_max(-room, real_of(0)), real_of(SPH_WALL_LIFT * SPH_ONE_SIDED));
    *velocity = arrow_advance(*velocity, back, too_fast);
    return arrow_advance(arrow_scale(*velocity, real_of(rules->dt)), back, too_deep);
}

RULE real sph_wrap(const struct sph_rules *rules, int axis, real coordinate)
{
    /* A sum that rounds up to the period stays in the last cell, which it was checked against. */
    float period = (float)rules->size[axis];
    real from_below = real_min(coordinate + period, real_of(period * (1 - 0x1p-23f)));
    return real_select(coordinate < 0, from_below,
                       real_select(coordinate >= period, coordinate - period, coordinate));
}

RULE real sph_flush(real value)
{
    return real_select((value < SPH_NEGLIGIBLE) & (value > -SPH_NEGLIGIBLE), real_of(0), value);
}

/* The pressure that a substep leaves for the next. */
RULE real sph_pressure(const struct sph_rules *rules, const struct sph_fields *fields, int at)
{
    return sph_flush(real_load(fields->impulse, at) / rules->dt);
}

/* Ends a substep: moves with the `trial` velocity, into the arrays given. A velocity that is not
 * finite is kept for the survey to find, and moves nothing. */
RULE void sph_move(const struct sph_rules *rules, const struct sph_fields *fields, int at,
                   struct sph_vectors positions, struct sph_vectors velocities, int dimensions)
{
    struct arrow from = arrow_load(fields->position, at, dimensions);
    struct arrow velocity =
        arrow_limit(arrow_load(fields->trial, at, dimensions), rules->speed_limit, dimensions);
    struct arrow move = sph_glide(rules, fields, at, &velocity, dimensions);
    whole sound = arrow_square(move, dimensions) < 1;
    struct arrow to = arrow_of(real_select(sound, from.x + move.x, from.x),
                               real_select(sound, from.y + move.y, from.y),
                               real_select(sound, from.z + move.z, from.z));
    if (whole_any(real_load(fields->wall_density, at) > 0))
        to = sph_slide(rules, fields->wall_masks, from, to, &velocity, dimensions);
    if (rules->wraps)
        to = arrow_of(sph_wrap(rules, 0, to.x), sph_wrap(rules, 1, to.y), sph_wrap(rules, 2, to.z));
    arrow_store(positions, at, to, dimensions);
    arrow_store(velocities, at,
                arrow_of(sph_flush(velocity.x), sph_flush(velocity.y), sph_flush(velocity.z)),
                dimensions);
}

#endif
