/* What walls do to the particles at `at`. Wall cells add to the density as boundary particles do
 * (Akinci and others, 2012), and by as much: a lattice painted beside them has density 1. But their
 * weight is a product of one factor for each axis, and these sum to 1, so a flat wall has no bumps.
 * The cells come from one mask, and walls that no fluid is near cost nothing. */
#ifndef SILT_KERNELS_SPH_WALLS_H
#define SILT_KERNELS_SPH_WALLS_H

#include "sph_arrow.h"
#include "sph_smoothing.h"

/* The gradient of a wall's density, half a cell from its face. With 1 the wall pushes back with the
 * fluid's own pressure, as a mirror would. Boundary particles give half of that, and the first
 * layer of a pool then sinks into them. */
#define SPH_WALL_STEEPNESS 1.0f

/* Nearer than that a wall must stiffen, or single particles would be pressed against its face. */
#define SPH_CUSHION 10.0f

/* How far from a wall's face a particle stops that would have entered it. */
#define SPH_WALL_CLEARANCE 0.05f

/* A flat wall's gradient is about 1. Below this, walls lie on both sides. */
#define SPH_ONE_SIDED 0.4f

/* The most, in cells, that a substep lifts a particle off a wall that it lies on. */
#define SPH_WALL_LIFT 0.02f

/* A share of the density, and its derivative along an axis. */
struct sph_share_of_wall {
    real value, slope;
};

/* The density that a flat wall gives at `gap` from its face: two parabolas, from 1/2 at the face,
 * through `wall_touch` half a cell away, to nothing within a cell. */
RULE struct sph_share_of_wall sph_wall_profile(const struct sph_rules *rules, real gap)
{
    float touch = rules->wall_touch;
    real beyond = real_min(gap - 0.5f, real_of(2 * touch / SPH_WALL_STEEPNESS));
    real bend = real_select(beyond < 0, real_of(2 - 4 * touch - 2 * SPH_WALL_STEEPNESS),
                            real_of(SPH_WALL_STEEPNESS * SPH_WALL_STEEPNESS / (4 * touch)));
    whole felt = beyond < 2 * touch / SPH_WALL_STEEPNESS;
    struct sph_share_of_wall share = {
        real_select(felt, touch + (bend * beyond - SPH_WALL_STEEPNESS) * beyond, real_of(0)),
        real_select(felt, 2 * bend * beyond - SPH_WALL_STEEPNESS, real_of(0))};
    return share;
}

/* The shares of the cell before a particle's own, of that, and of the one after. */
RULE void sph_wall_shares(const struct sph_rules *rules, real coordinate,
                          struct sph_share_of_wall shares[3])
{
    real gap = coordinate - real_from_whole(whole_from_real(coordinate));
    shares[0] = sph_wall_profile(rules, gap);
    shares[2] = sph_wall_profile(rules, 1 - gap);
    shares[2].slope = -shares[2].slope;
    shares[1].value = 1 - (shares[0].value + shares[2].value);
    shares[1].slope = -(shares[0].slope + shares[2].slope);
}

struct sph_wall_sum {
    real density;
    struct arrow gradient;
};

/* Of the 3×3 cells at one z. */
RULE struct sph_wall_sum sph_sum_layer(whole mask, int dz, const struct sph_share_of_wall x[3],
                                       const struct sph_share_of_wall y[3])
{
    struct sph_wall_sum sum = {real_of(0), arrow_zero()};
    UNROLLED
    for (int j = 0; j < 3; j++) {
        struct sph_share_of_wall row = {real_of(0), real_of(0)};
        UNROLLED
        for (int i = 0; i < 3; i++) {
            int32_t bit = 1 << SPH_MASK_BIT(i - 1, j - 1, dz);
            whole wall = (mask & bit) != 0;
            row.value += real_select(wall, x[i].value, real_of(0));
            row.slope += real_select(wall, x[i].slope, real_of(0));
        }
        sum.density += row.value * y[j].value;
        sum.gradient.x += row.slope * y[j].value;
        sum.gradient.y += row.value * y[j].slope;
    }
    return sum;
}

RULE real sph_from_nearest(real coordinate)
{
    real past = coordinate - real_from_whole(whole_from_real(coordinate));
    return real_select(past < 0.5f, past, past - 1);
}

/* Adds a cushion, SPH_CUSHION·(1/4 − gap²)², for each face, edge or corner that is nearer than half
 * a cell. They belong to the cells around the nearest corner, one for each set of `axes`. */
RULE struct sph_wall_sum sph_cushion(struct sph_wall_sum sum, whole mask, struct arrow here,
                                     int dimensions)
{
    struct arrow gap =
        arrow_of(sph_from_nearest(here.x), sph_from_nearest(here.y), sph_from_nearest(here.z));
    whole step_x = whole_from_real(real_select(gap.x < 0, real_of(1), real_of(-1)));
    whole step_y = whole_from_real(real_select(gap.y < 0, real_of(1), real_of(-1)));
    whole step_z = whole_from_real(real_select(gap.z < 0, real_of(1), real_of(-1)));
    whole filled[8] = {mask & 0}; /* the cell, or one that covers it */
    UNROLLED
    for (int axes = 1; axes < 1 << dimensions; axes++) {
        int x = axes & 1, y = axes >> 1 & 1, z = axes >> 2;
        whole wall = mask >> SPH_MASK_BIT(step_x * x, step_y * y, step_z * z) & 1;
        whole covered =
            filled[x ? axes - 1 : 0] | filled[y ? axes - 2 : 0] | filled[z ? axes - 4 : 0];
        filled[axes] = wall | covered;
        struct arrow apart = arrow_of(gap.x * (float)x, gap.y * (float)y, gap.z * (float)z);
        real depth =
            real_select(wall > covered, 0.25f - arrow_square(apart, dimensions), real_of(0));
        depth = real_max(depth, real_of(0));
        sum.density += SPH_CUSHION * depth * depth;
        sum.gradient = arrow_advance(sum.gradient, apart, -4 * SPH_CUSHION * depth);
    }
    return sum;
}

RULE struct sph_wall_sum sph_sum_walls(const struct sph_rules *rules, whole mask, struct arrow here,
                                       int dimensions)
{
    struct sph_wall_sum sum = {real_of(0), arrow_zero()};
    if (!whole_any(mask))
        return sum;
    struct sph_share_of_wall x[3];
    struct sph_share_of_wall y[3];
    struct sph_share_of_wall z[3];
    sph_wall_shares(rules, here.x, x);
    sph_wall_shares(rules, here.y, y);
    if (dimensions == 2)
        return sph_cushion(sph_sum_layer(mask, 0, x, y), mask, here, dimensions);
    sph_wall_shares(rules, here.z, z);
    for (int k = 0; k < 3; k++) {
        struct sph_wall_sum layer = sph_sum_layer(mask, k - 1, x, y);
        sum.density += layer.density * z[k].value;
        sum.gradient = arrow_advance(sum.gradient, layer.gradient, z[k].value);
        sum.gradient.z += layer.density * z[k].slope;
    }
    return sph_cushion(sum, mask, here, dimensions);
}

RULE whole sph_wall_mask(const struct sph_rules *rules, const struct sph_fields *fields,
                         struct arrow here)
{
    return whole_gather(fields->wall_masks,
                        SPH_MASK_INDEX(rules->size, whole_from_real(here.x),
                                       whole_from_real(here.y), whole_from_real(here.z)));
}

/* Starts the fields that describe the solids around a particle. */
RULE void sph_sense_walls(const struct sph_rules *rules, const struct sph_fields *fields, int at,
                          int dimensions)
{
    struct arrow here = arrow_load(fields->position, at, dimensions);
    struct sph_wall_sum sum =
        sph_sum_walls(rules, sph_wall_mask(rules, fields, here), here, dimensions);
    real_store(fields->wall_density, at, sum.density);
    real_store(fields->density, at, sum.density);
    arrow_store(fields->wall_gradient, at, sum.gradient, dimensions);
    arrow_store(fields->solid_gradient, at, sum.gradient, dimensions);
    real_store(fields->grip, at, sph_grip(rules, sum.density));
    arrow_store(fields->grip_velocity, at, arrow_zero(), dimensions);
    real_store(fields->solid_rate, at, real_of(0));
    real_store(fields->factor, at, real_of(0));
}

/* Moves along one axis, unless that leads into a wall. `bit` is the place in the mask of the cell
 * that the particle has reached so far, and `stride` is how that changes along this axis. */
RULE real sph_slide_along(whole mask, real *bit, float stride, real from, real to, real *speed)
{
    real cell = real_from_whole(whole_from_real(from));
    real next = *bit + real_select(to < cell, real_of(-stride),
                                   real_select(to >= cell + 1, real_of(stride), real_of(0)));
    whole blocked = (mask >> whole_from_real(next) & 1) != 0;
    real inside =
        real_min(real_max(to, cell + SPH_WALL_CLEARANCE), cell + (1 - SPH_WALL_CLEARANCE));
    *bit = real_select(blocked, *bit, next);
    *speed = real_select(blocked, real_of(0), *speed);
    return real_select(blocked, inside, to);
}

/* Moves by less than a cell, one axis at a time, and never into a wall. So a particle only ever
 * passes from a cell to one that shares a face with it, and no wall can leak. */
RULE struct arrow sph_slide(whole mask, struct arrow from, struct arrow to, struct arrow *velocity,
                            int dimensions)
{
    if (!whole_any(mask))
        return to;
    real bit = real_of(SPH_MASK_BIT(0, 0, 0));
    to.x = sph_slide_along(mask, &bit, 1, from.x, to.x, &velocity->x);
    to.y = sph_slide_along(mask, &bit, 3, from.y, to.y, &velocity->y);
    if (dimensions == 3)
        to.z = sph_slide_along(mask, &bit, 9, from.z, to.z, &velocity->z);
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
    to = sph_slide(sph_wall_mask(rules, fields, from), from, to, &velocity, dimensions);
    if (rules->wraps)
        to = arrow_of(sph_wrap(rules, 0, to.x), sph_wrap(rules, 1, to.y), sph_wrap(rules, 2, to.z));
    arrow_store(positions, at, to, dimensions);
    arrow_store(velocities, at,
                arrow_of(sph_flush(velocity.x), sph_flush(velocity.y), sph_flush(velocity.z)),
                dimensions);
}

#endif
