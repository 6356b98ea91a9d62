/* What acts between the two solves of a substep: gravity, surface tension, and the drift of one
 * fluid through another. It needs the neighbour lists of sph_fluid.h. */
#ifndef SILT_KERNELS_SPH_FORCES_H
#define SILT_KERNELS_SPH_FORCES_H

#include "sph_fluid.h"

/* The terms of sph_tension() for unit tension, and their common scale, which is set so that drops
 * ring at Rayleigh's frequency. Particles repel each other when nearer than SPH_ELBOW_ROOM. */
#define SPH_STRESS 5.0f
#define SPH_CAPILLARITY 2.0f
#define SPH_SUCTION 7.0f
#define SPH_REPULSION 15.0f
#define SPH_ELBOW_ROOM 0.85f
#define SPH_TENSION_SCALE(dimensions) ((dimensions) == 3 ? 0.82f : 1.75f)

/* No wall or body can lie between particles that are nearer than this. */
#define SPH_PARTNER_REACH 1.25f

/* A pressure below zero, where density is missing. */
RULE real sph_suction(real density)
{
    return SPH_SUCTION * real_max(1 - density, real_of(0));
}

/* The stress |n|²·I − n·nᵀ, which lies in the surface, applied to an offset. */
RULE struct arrow sph_surface_stress(struct arrow normal, struct arrow offset, int dimensions)
{
    return arrow_advance(arrow_scale(offset, arrow_square(normal, dimensions)), normal,
                         -arrow_dot(normal, offset, dimensions));
}

/* Surface tension is the divergence of that stress (Hu and Adams, 2006). Alone it would tear the
 * surface apart, so three more forces each lower an energy: the square of the normal (He and
 * others, 2014) smooths the surface, that of the missing density holds it together, and a repulsion
 * keeps its particles from forming chains. None acts in the bulk, where the usual cohesion freezes
 * a drop before it is round. Fluids of unequal tension have a surface between them. */
RULE struct arrow sph_tension(const struct sph_rules *rules, const struct sph_fields *fields,
                              const struct pairs *pairs, int at, int dimensions)
{
    struct arrow here = arrow_load(fields->position, at, dimensions);
    struct arrow normal = arrow_load(fields->normal, at, dimensions);
    real tension = real_load(fields->tension, at);
    real suction = sph_suction(real_load(fields->density, at));
    struct arrow force = arrow_zero();
    EACH_PAIR (pair, pairs, at) {
        struct arrow offset = pair_offset(pair, rules, fields->position, here, dimensions);
        struct arrow other = pair_pick_arrow(pair, fields->normal, dimensions);
        struct arrow turn = arrow_subtract(other, normal);
        whole alike = pair_pick(pair, fields->tension) == tension;
        alike &= pair_slope(pair) < 0;
        real slope = real_select(alike, pair_slope(pair), real_of(0));
        real r = real_max(real_sqrt(arrow_square(offset, dimensions)), real_of(SPH_NEAREST));
        real inverse = 1 / r;
        real along = SPH_CAPILLARITY * sph_bend(rules->family, r, inverse, dimensions) *
                         arrow_dot(turn, offset, dimensions) +
                     SPH_REPULSION * real_max(SPH_ELBOW_ROOM * inverse - 1, real_of(0)) +
                     (suction + sph_suction(pair_pick(pair, fields->density))) * slope;
        struct arrow stress = arrow_add(sph_surface_stress(normal, offset, dimensions),
                                        sph_surface_stress(other, offset, dimensions));
        force = arrow_advance(force, offset, real_select(alike, along, real_of(0)));
        force = arrow_advance(force, turn, SPH_CAPILLARITY * slope);
        force = arrow_advance(force, stress, SPH_STRESS * slope);
    }
    force = arrow_advance(force, arrow_load(fields->wall_gradient, at, dimensions), suction);
    return arrow_scale(force,
                       tension * real_load(fields->lightness, at) * SPH_TENSION_SCALE(dimensions));
}

/* A crystal of particles under pressure can hold a small drop of another fluid for ever, whereas a
 * real one would drift through. So each particle names the near neighbour that it would most like
 * to change places with, a lighter one below or a heavier one above; see sph_settle(). */
RULE void sph_choose_partner(const struct sph_rules *rules, const struct sph_fields *fields,
                             const struct pairs *pairs, int at, struct arrow gravity,
                             int dimensions)
{
    struct arrow here = arrow_load(fields->position, at, dimensions);
    real lightness = real_load(fields->lightness, at);
    real best = real_of(0);
    real partner = real_of(-1);
    EACH_PAIR (pair, pairs, at) {
        struct arrow offset = pair_offset(pair, rules, fields->position, here, dimensions);
        real gain = (lightness - pair_pick(pair, fields->lightness)) *
                    arrow_dot(offset, gravity, dimensions);
        whole better = pair_exists(pair) & (gain > best) &
                       (arrow_square(offset, dimensions) < SPH_PARTNER_REACH * SPH_PARTNER_REACH);
        best = real_select(better, gain, best);
        partner = real_select(better, pair_name(pair), partner);
    }
    real_store(fields->partner, at, partner);
}

/* The particle whose material this one takes when the substep ends: itself or, by chance, a partner
 * that chose it too. They drift at the lesser of the speeds that inertia and viscosity allow a drop
 * one cell across, and not at all in free fall. */
RULE int sph_settle(const struct sph_rules *rules, const struct sph_fields *fields, int at)
{
    int partner = (int)fields->partner[at];
    if (partner < 0 || (int)fields->partner[partner] != at ||
        !(fields->impulse[at] + fields->impulse[partner] > 0))
        return at;
    float own = 1 / fields->lightness[at];
    float other = 1 / fields->lightness[partner];
    float weight = fabsf(own - other) * rules->gravity_strength;
    float inertial = sqrtf(weight / (own + other));
    float viscous = weight / (fields->viscosity[at] + fields->viscosity[partner] + SPH_NEGLIGIBLE);
    float chance = rules->settling * (inertial < viscous ? inertial : viscous) * rules->dt;
    return (float)(sph_dice(rules, at + partner) >> 8) * 0x1p-24f < chance ? partner : at;
}

/* Makes `velocity` from the `viscous` one and the other forces, and starts the density solve. */
RULE void sph_accelerate(const struct sph_rules *rules, const struct sph_fields *fields,
                         const struct pairs *pairs, int at, struct sph_vectors viscous,
                         int dimensions)
{
    struct arrow acceleration = sph_gravity(rules);
    struct arrow velocity = arrow_load(viscous, at, dimensions);
    if (rules->viscous_radius > 0)
        velocity = arrow_subtract(velocity, arrow_load(fields->foreseen, at, dimensions));
    if (rules->settling > 0)
        sph_choose_partner(rules, fields, pairs, at, acceleration, dimensions);
    if (rules->has_tension)
        acceleration = arrow_add(acceleration, sph_tension(rules, fields, pairs, at, dimensions));
    arrow_store(fields->velocity, at, arrow_advance(velocity, acceleration, real_of(rules->dt)),
                dimensions);
    real_store(fields->excess, at,
               real_min(real_load(fields->density, at) - 1, real_of(rules->excess_limit)));
    real_store(fields->impulse, at, real_load(fields->pressure, at) * (SPH_WARM_START * rules->dt));
    real_store(fields->change, at, real_of(0));
}

#endif
