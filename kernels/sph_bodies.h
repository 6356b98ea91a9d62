/* Rigid bodies during a substep: how they touch the fluid, and how they answer it. Their velocities
 * are unknowns of the fluid's solves, and their contacts are solved in the same iterations, so a
 * light cup can carry heavy water and stand on a floor. All of it is in 3D, with z = 0 in a 2D
 * world. */
#ifndef SILT_KERNELS_SPH_BODIES_H
#define SILT_KERNELS_SPH_BODIES_H

#include "sph_one_lane.h"

#include "sph_arrow.h"

/* A particle farther than this from a body cannot reach it within a substep. */
#define SPH_BODY_REACH 1.4f

/* How near a particle may come where its pressure does not hold it off. */
#define SPH_BODY_CLEARANCE 0.15f

/* No part is thinner than a cell, so a particle any deeper could come out at the far side. */
#define SPH_CRUSH_DEPTH 0.45f

/* The share of an overlap that a substep undoes. */
#define SPH_RECOVERY 0.2f

/* The strength of sph_touch_shake(), as a share of the force of the pressure on one face. */
#define SPH_SHAKING 0.35f
#define SPH_MOST_SHAKE 0.045f /* cells in a substep */

enum { SPH_NO_BODY = -1, SPH_CONTACT_SWEEPS = 2 };

/* A box with rounded edges, placed from its body's centre. */
struct sph_part {
    struct arrow centre;
    struct arrow axes[3];
    struct arrow half_size;
    float radius;
};

/* What the fluid gives a body: the sum of one such from each touch. */
struct sph_load {
    struct arrow push;
    struct arrow twist;
    float drag; /* how much less the push would be for each unit of it that the body took up */
    float rim, rim_impulse; /* Σw and Σw·impulse, of the fluid in corners between it and a wall */
    float film;             /* the impulse from fluid in a gap between it and a wall */
};

struct sph_body {
    struct arrow centre;
    struct arrow velocity;
    struct arrow spin;
    float lightness;         /* 1 / mass; 0 if nothing can move it */
    struct arrow turning[3]; /* the inverse of the inertia */
    float area;              /* of its surface */
    struct arrow low, high;  /* a box around its parts, from the centre */
    int32_t first_part, end_part;
    float density;
    int32_t is_free, is_propped;      /* it is not driven; something lies under it */
    float dry_area;                   /* that lies too near a wall for particles to flow there */
    struct arrow dry_push, dry_twist; /* what unit pressure there would give */
    struct sph_load taken;            /* so far in this solve */
};

/* A point where the first body meets the second, or a wall. */
struct sph_contact {
    int32_t first, second;
    struct arrow first_arm, second_arm;
    struct arrow normal; /* toward the first */
    float least_speed;   /* at which they must part */
    float friction;
    float push; /* so far */
    struct arrow rub;
};

struct sph_nearest {
    float distance; /* negative inside */
    struct arrow normal;
};

/* A particle within reach of a body. */
struct sph_touch {
    int32_t particle;
    float density;
    struct arrow arm; /* from the body's centre */
    struct arrow gradient;
    float grip;
};

RULE struct arrow sph_apply(GLOBAL const struct arrow *rows, struct arrow a)
{
    return arrow_of(arrow_dot(rows[0], a, 3), arrow_dot(rows[1], a, 3), arrow_dot(rows[2], a, 3));
}

RULE struct sph_nearest sph_part_nearest(GLOBAL const struct sph_part *part, struct arrow arm,
                                         int dimensions)
{
    struct arrow own = sph_apply(part->axes, arrow_subtract(arm, part->centre));
    struct arrow beyond =
        arrow_subtract(arrow_of(fabsf(own.x), fabsf(own.y), fabsf(own.z)), part->half_size);
    struct arrow out = arrow_of(real_max(beyond.x, 0), real_max(beyond.y, 0),
                                dimensions == 3 ? real_max(beyond.z, 0) : 0);
    float distance = sqrtf(arrow_square(out, 3));
    if (distance > 0) {
        out = arrow_scale(out, 1 / distance);
    } else {
        distance = real_max(real_max(beyond.x, beyond.y), dimensions == 3 ? beyond.z : beyond.y);
        out = distance == beyond.y   ? arrow_of(0, 1, 0)
              : distance == beyond.x ? arrow_of(1, 0, 0)
                                     : arrow_of(0, 0, 1);
    }
    struct arrow normal = arrow_scale(part->axes[0], own.x < 0 ? -out.x : out.x);
    normal = arrow_advance(normal, part->axes[1], own.y < 0 ? -out.y : out.y);
    normal = arrow_advance(normal, part->axes[2], own.z < 0 ? -out.z : out.z);
    struct sph_nearest nearest = {distance - part->radius, normal};
    return nearest;
}

RULE struct sph_nearest sph_body_nearest(GLOBAL const struct sph_body *body,
                                         GLOBAL const struct sph_part *parts, struct arrow arm,
                                         int dimensions)
{
    struct sph_nearest best = sph_part_nearest(&parts[body->first_part], arm, dimensions);
    for (int part = body->first_part + 1; part < body->end_part; part++) {
        struct sph_nearest nearest = sph_part_nearest(&parts[part], arm, dimensions);
        if (nearest.distance < best.distance)
            best = nearest;
    }
    return best;
}

RULE bool sph_body_is_near(GLOBAL const struct sph_body *body, struct arrow arm, float reach)
{
    return arm.x > body->low.x - reach && arm.x < body->high.x + reach &&
           arm.y > body->low.y - reach && arm.y < body->high.y + reach &&
           arm.z > body->low.z - reach && arm.z < body->high.z + reach;
}

RULE struct arrow sph_body_velocity(GLOBAL const struct sph_body *body, struct arrow arm)
{
    return arrow_add(body->velocity, arrow_cross(body->spin, arm));
}

/* The speed that a unit of impulse along `direction`, at `arm`, gives that point. */
RULE float sph_body_give(GLOBAL const struct sph_body *body, struct arrow arm,
                         struct arrow direction)
{
    struct arrow lever = arrow_cross(arm, direction);
    return body->lightness * arrow_square(direction, 3) +
           arrow_dot(lever, sph_apply(body->turning, lever), 3);
}

RULE void sph_body_kick(GLOBAL struct sph_body *body, struct arrow push, struct arrow twist)
{
    body->velocity = arrow_advance(body->velocity, push, body->lightness);
    body->spin = arrow_add(body->spin, sph_apply(body->turning, twist));
}

/* A face adds the density of the particle's own layer, mirrored in it: 1.2·(1 − distance)³. Half a
 * cell away that is what the next layer of a lattice would add. */
RULE void sph_touch_face(struct sph_touch *touch, struct sph_nearest face, float share)
{
    float depth = real_min(real_max(1 - face.distance, 0), 1);
    float steepness = 3.6f * depth * depth * share;
    touch->density += steepness * depth / 3;
    touch->gradient = arrow_advance(touch->gradient, face.normal, -steepness);
    touch->grip += 4 * depth * share; /* as sph_grip() */
}

/* Fills in a touch from its `arm`, or returns false if the body is out of reach. Parts that face
 * the same way as the nearest are the same surface, or lie behind it. */
RULE bool sph_touch_find(struct sph_touch *touch, GLOBAL const struct sph_body *body,
                         GLOBAL const struct sph_part *parts, int dimensions)
{
    if (!sph_body_is_near(body, touch->arm, SPH_BODY_REACH))
        return false;
    struct sph_nearest best = sph_body_nearest(body, parts, touch->arm, dimensions);
    if (best.distance >= SPH_BODY_REACH)
        return false;
    touch->density = touch->grip = 0;
    touch->gradient = arrow_zero();
    sph_touch_face(touch, best, 1);
    if (best.distance >= 1 || body->end_part - body->first_part == 1)
        return true;
    for (int part = body->first_part; part < body->end_part; part++) {
        struct sph_nearest other = sph_part_nearest(&parts[part], touch->arm, dimensions);
        float overlap = real_max(arrow_dot(other.normal, best.normal, 3), 0);
        sph_touch_face(touch, other, real_max(1 - overlap, 0));
    }
    return true;
}

/* Adds a touch to what sph_sense_walls() found. All of a body's surface may push it at once, so
 * each particle counts on only its share of the body's mass. */
RULE void sph_touch_add(struct sph_touch touch, GLOBAL const struct sph_body *body,
                        const struct sph_fields *fields, int dimensions)
{
    int at = touch.particle;
    float size = sqrtf(arrow_square(touch.gradient, 3));
    fields->density[at] += touch.density;
    fields->grip[at] += touch.grip;
    arrow_store(fields->solid_gradient, at,
                arrow_add(arrow_load(fields->solid_gradient, at, dimensions), touch.gradient),
                dimensions);
    if (size > 0)
        fields->factor[at] +=
            0.5f * body->area * sph_body_give(body, touch.arm, touch.gradient) / size;
}

/* A touch's term of `solid_rate`. */
RULE float sph_touch_rate(struct sph_touch touch, GLOBAL const struct sph_body *body)
{
    return arrow_dot(touch.gradient, sph_body_velocity(body, touch.arm), 3);
}

/* A touch's term of `grip_velocity`. */
RULE struct arrow sph_touch_grip(struct sph_touch touch, GLOBAL const struct sph_body *body)
{
    return arrow_scale(sph_body_velocity(body, touch.arm), touch.grip);
}

RULE struct sph_load sph_load_add(struct sph_load a, struct sph_load b)
{
    struct sph_load sum = {arrow_add(a.push, b.push),
                           arrow_add(a.twist, b.twist),
                           a.drag + b.drag,
                           a.rim + b.rim,
                           a.rim_impulse + b.rim_impulse,
                           a.film + b.film};
    return sum;
}

/* The opposite of what sph_push() gives the particle. */
RULE struct sph_load sph_pressure_load(struct sph_touch touch, const struct sph_fields *fields)
{
    struct arrow push = arrow_scale(touch.gradient, fields->impulse[touch.particle]);
    struct sph_load load = {push, arrow_cross(touch.arm, push), 0};
    return load;
}

/* Real water seeps under a box that lies on the bottom, and lifts it. Particles cannot, so the
 * pressure around the dry area is noted here, and sph_body_take() applies it there. */
RULE struct sph_load sph_note_seepage(struct sph_load load, struct sph_touch touch,
                                      const struct sph_rules *rules,
                                      const struct sph_fields *fields, int dimensions)
{
    struct arrow wall = arrow_load(fields->wall_gradient, touch.particle, dimensions);
    float size = sqrtf(arrow_square(touch.gradient, 3));
    float impulse = fields->pressure[touch.particle] * rules->dt;
    if (-2 * arrow_dot(wall, touch.gradient, 3) > size * sqrtf(arrow_square(wall, 3))) {
        load.film = size * impulse;
    } else {
        load.rim = fields->wall_density[touch.particle];
        load.rim_impulse = load.rim * impulse;
    }
    return load;
}

/* The opposite of what sph_diffuse() gives a particle that has the velocity in `from`. */
RULE struct sph_load sph_viscous_load(struct sph_touch touch, GLOBAL const struct sph_body *body,
                                      const struct sph_rules *rules,
                                      const struct sph_fields *fields, struct sph_vectors from,
                                      int dimensions)
{
    float coupling =
        touch.grip * fields->viscosity[touch.particle] * rules->wall_friction * rules->dt;
    struct arrow push = arrow_scale(arrow_subtract(arrow_load(from, touch.particle, dimensions),
                                                   sph_body_velocity(body, touch.arm)),
                                    coupling);
    float give = sph_body_give(body, touch.arm, arrow_of(1, 0, 0)) +
                 sph_body_give(body, touch.arm, arrow_of(0, 1, 0));
    struct sph_load load = {push, arrow_cross(touch.arm, push), coupling * give};
    return body->dry_area > 0 ? sph_note_seepage(load, touch, rules, fields, dimensions) : load;
}

/* Begins a solve, in which the body has so far taken nothing. */
RULE void sph_body_begin(GLOBAL struct sph_body *body)
{
    struct sph_load nothing = {arrow_zero(), arrow_zero(), 0};
    body->taken = nothing;
}

/* Takes the latest estimate of a solve's load, in place of the one before. */
RULE void sph_body_take(GLOBAL struct sph_body *body, struct sph_load load)
{
    if (load.rim > 0) {
        float impulse = real_max(load.rim_impulse / load.rim - load.film / body->dry_area, 0);
        load.push = arrow_advance(load.push, body->dry_push, impulse);
        load.twist = arrow_advance(load.twist, body->dry_twist, impulse);
    }
    float share = 1 / (1 + load.drag);
    struct arrow push = arrow_scale(arrow_subtract(load.push, body->taken.push), share);
    struct arrow twist = arrow_scale(arrow_subtract(load.twist, body->taken.twist), share);
    sph_body_kick(body, push, twist);
    body->taken.push = arrow_add(body->taken.push, push);
    body->taken.twist = arrow_add(body->taken.twist, twist);
}

RULE struct arrow sph_contact_velocity(GLOBAL const struct sph_contact *contact,
                                       GLOBAL const struct sph_body *bodies)
{
    struct arrow velocity = sph_body_velocity(&bodies[contact->first], contact->first_arm);
    if (contact->second == SPH_NO_BODY)
        return velocity;
    return arrow_subtract(velocity,
                          sph_body_velocity(&bodies[contact->second], contact->second_arm));
}

RULE float sph_contact_give(GLOBAL const struct sph_contact *contact,
                            GLOBAL const struct sph_body *bodies, struct arrow direction)
{
    float give = sph_body_give(&bodies[contact->first], contact->first_arm, direction);
    if (contact->second == SPH_NO_BODY)
        return give;
    return give + sph_body_give(&bodies[contact->second], contact->second_arm, direction);
}

RULE void sph_contact_kick(GLOBAL const struct sph_contact *contact, GLOBAL struct sph_body *bodies,
                           struct arrow push)
{
    sph_body_kick(&bodies[contact->first], push, arrow_cross(contact->first_arm, push));
    if (contact->second != SPH_NO_BODY)
        sph_body_kick(&bodies[contact->second], arrow_scale(push, -1),
                      arrow_cross(push, contact->second_arm));
}

/* Coulomb friction: opposes the slip, with at most `friction` times the push. */
RULE void sph_contact_rub(GLOBAL struct sph_contact *contact, GLOBAL struct sph_body *bodies)
{
    struct arrow velocity = sph_contact_velocity(contact, bodies);
    struct arrow slip =
        arrow_advance(velocity, contact->normal, -arrow_dot(velocity, contact->normal, 3));
    float give = sph_contact_give(contact, bodies, slip);
    float most = contact->friction * contact->push;
    struct arrow rub = contact->rub;
    if (give > 0)
        rub = arrow_advance(rub, slip, -arrow_square(slip, 3) / give);
    rub = most > 0 ? arrow_limit(rub, most, 3) : arrow_zero();
    sph_contact_kick(contact, bodies, arrow_subtract(rub, contact->rub));
    contact->rub = rub;
}

/* Sequential impulses (Catto, 2005). */
RULE void sph_contacts_solve(GLOBAL struct sph_contact *contacts, int count,
                             GLOBAL struct sph_body *bodies, int sweeps)
{
    for (int sweep = 0; sweep < sweeps; sweep++) {
        for (int i = 0; i < count; i++) {
            GLOBAL struct sph_contact *contact = &contacts[i];
            float lack = contact->least_speed -
                         arrow_dot(sph_contact_velocity(contact, bodies), contact->normal, 3);
            if (lack <= 0 && contact->push <= 0)
                continue;
            float push = real_max(
                contact->push + lack / sph_contact_give(contact, bodies, contact->normal), 0);
            sph_contact_kick(contact, bodies, arrow_scale(contact->normal, push - contact->push));
            contact->push = push;
            sph_contact_rub(contact, bodies);
        }
    }
}

/* The speed at which two things a `gap` apart may part, at the least. */
RULE float sph_least_speed(float gap, float dt)
{
    return (gap > 0 ? -gap : SPH_RECOVERY * real_min(-gap, 0.5f)) / dt;
}

/* Under pressure, particles pack into a crystal that can bear a load, and would hold a body of
 * nearly their own density in mid-water. So those around a free body are shaken, unless it has sunk
 * as far as it can. */
RULE struct arrow sph_touch_shake(struct sph_touch touch, GLOBAL const struct sph_body *body,
                                  const struct sph_rules *rules, const struct sph_fields *fields,
                                  int dimensions)
{
    float lightness = fields->lightness[touch.particle];
    if (!body->is_free || (body->is_propped && body->density * lightness > 1))
        return arrow_zero();
    uint32_t dice = sph_dice(rules, touch.particle);
    struct arrow way = arrow_of((float)(dice & 1023) - 511.5f, (float)(dice >> 10 & 1023) - 511.5f,
                                dimensions == 3 ? (float)(dice >> 20 & 1023) - 511.5f : 0);
    float speed = SPH_SHAKING * fields->pressure[touch.particle] * lightness * rules->dt;
    return arrow_scale(way, real_min(speed, SPH_MOST_SHAKE / rules->dt) / 512);
}

/* The last resort against leaks, before sph_move(): changes the `trial` velocity so that the
 * particle stays on its side of each part. Parts are convex, so one plane for each is enough. */
RULE void sph_touch_guard(struct sph_touch touch, GLOBAL const struct sph_body *body,
                          GLOBAL const struct sph_part *parts, const struct sph_rules *rules,
                          const struct sph_fields *fields, int dimensions)
{
    struct arrow carried = sph_body_velocity(body, touch.arm);
    struct arrow velocity = arrow_add(arrow_load(fields->trial, touch.particle, dimensions),
                                      sph_touch_shake(touch, body, rules, fields, dimensions));
    velocity = arrow_limit(velocity, rules->speed_limit, 3);
    bool changed = true;
    for (int round = 0; round < 3 && changed; round++) {
        changed = false;
        for (int part = body->first_part; part < body->end_part; part++) {
            struct sph_nearest face = sph_part_nearest(&parts[part], touch.arm, dimensions);
            float lack = sph_least_speed(face.distance - SPH_BODY_CLEARANCE, rules->dt) -
                         arrow_dot(arrow_subtract(velocity, carried), face.normal, 3);
            if (lack > 0) {
                velocity = arrow_advance(velocity, face.normal, lack);
                changed = true;
            }
        }
    }
    arrow_store(fields->trial, touch.particle, velocity, dimensions);
}

/* After sph_move(): whether a wall or another body has forced the particle so deep that it must be
 * removed. */
RULE bool sph_touch_is_crushed(struct sph_touch touch, GLOBAL const struct sph_body *body,
                               GLOBAL const struct sph_part *parts, const struct sph_rules *rules,
                               struct arrow moved, int dimensions)
{
    struct arrow relative = arrow_advance(moved, sph_body_velocity(body, touch.arm), -rules->dt);
    for (int part = body->first_part; part < body->end_part; part++) {
        struct sph_nearest face = sph_part_nearest(&parts[part], touch.arm, dimensions);
        if (face.distance + arrow_dot(relative, face.normal, 3) < -SPH_CRUSH_DEPTH)
            return true;
    }
    return false;
}

#endif
