/* What passes between the fluid and the rigid bodies. The touches are listed by particle and then
 * by body. The work-item of a particle's first touch acts for all of them, so no two write one
 * particle; and a work-group sums the load on each body, in a fixed order. */
#include "sph_context.cl"

RULE bool touch_body(struct sph_touch *touch, const struct sph_rules *rules,
                     const struct sph_fields *fields, int at, GLOBAL const struct sph_body *body,
                     GLOBAL const struct sph_part *parts)
{
    touch->particle = at;
    touch->arm = sph_offset(rules, arrow_load(fields->position, at, DIMENSIONS), body->centre);
    return sph_touch_find(touch, body, parts, DIMENSIONS);
}

__kernel void count_touches(ARGUMENTS)
{
    int at = item_number(), count = 0;
    if (at >= rules.count)
        return;
    struct sph_fields fields = FIELDS;
    struct sph_touch touch;
    for (int body = 0; body < plan.body_count; body++)
        count += touch_body(&touch, &rules, &fields, at, &bodies[body], parts);
    touch_starts[at] = count;
}

__kernel void list_touches(ARGUMENTS)
{
    int at = item_number();
    if (at >= rules.count)
        return;
    struct sph_fields fields = FIELDS;
    struct sph_body_touch found;
    int place = touch_starts[at], end = touch_starts[at + 1];
    for (found.body = 0; place < end && found.body < plan.body_count; found.body++) {
        if (touch_body(&found.touch, &rules, &fields, at, &bodies[found.body], parts)) {
            sph_touch_add(found.touch, &bodies[found.body], &fields, DIMENSIONS);
            touches[place++] = found;
        }
    }
}

/* The particle whose first touch is this work-item's, or -1. */
RULE int touched_particle(const struct sph_plan *plan, GLOBAL const struct sph_body_touch *touches,
                          GLOBAL const int *touch_starts)
{
    if (item_number() >= plan->touch_count)
        return -1;
    int at = touches[item_number()].touch.particle;
    return touch_starts[at] == item_number() ? at : -1;
}

#define EACH_TOUCH(one, at)                                                                        \
    for (GLOBAL const struct sph_body_touch *one = touches + touch_starts[at];                     \
         one < touches + touch_starts[at + 1]; one++)

__kernel void set_rates(ARGUMENTS)
{
    int at = touched_particle(&plan, touches, touch_starts);
    if (at < 0 || !is_solving(&plan, status))
        return;
    float rate = 0;
    EACH_TOUCH (one, at)
        rate += sph_touch_rate(one->touch, &bodies[one->body]);
    FIELDS.solid_rate[at] = rate;
}

__kernel void set_grips(ARGUMENTS)
{
    int at = touched_particle(&plan, touches, touch_starts);
    if (at < 0)
        return;
    struct arrow grip = arrow_zero();
    EACH_TOUCH (one, at)
        grip = arrow_add(grip, sph_touch_grip(one->touch, &bodies[one->body]));
    arrow_store(FIELDS.grip_velocity, at, grip, DIMENSIONS);
}

/* The work-group with a body's number finds the loads of a batch of touches side by side, and then
 * adds them one after another, as the CPU does. The sum is in the first of `loads`, and the batch
 * follows it. Every work-item of the group must call this. */
RULE void add_batch(__local struct sph_load *loads, struct sph_load own, bool is_first)
{
    __local float *numbers = (__local float *)loads;
    size_t size = get_local_size(0), number = get_local_id(0);
    loads[1 + get_local_id(0)] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (number < SPH_LOAD_NUMBERS) {
        float sum = is_first ? 0 : numbers[number];
        for (size_t i = 1; i <= size; i++)
            sum += numbers[i * SPH_LOAD_NUMBERS + number];
        numbers[number] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

/* Gives each body the opposite of the pressure's impulse, or of the viscous one. */
__kernel void load_bodies(ARGUMENTS)
{
    __local struct sph_load loads[1 + SPH_BODY_GROUP];
    GLOBAL struct sph_body *body = &bodies[get_group_id(0)];
    struct sph_fields fields = FIELDS;
    /* There is always a batch. PoCL 3.1 needs the barriers in so plain a loop. */
    for (int first = 0; first <= plan.touch_count; first += (int)get_local_size(0)) {
        int i = first + (int)get_local_id(0);
        struct sph_load load = {0};
        if (i < plan.touch_count && touches[i].body == (int)get_group_id(0))
            load = plan.solve == SPH_VISCOUS_SOLVE
                       ? sph_viscous_load(touches[i].touch, body, &rules, &fields,
                                          VELOCITIES(plan.from), DIMENSIONS)
                       : sph_pressure_load(touches[i].touch, &fields);
        add_batch(loads, load, first == 0);
    }
    if (get_local_id(0) == 0 && is_due(&plan, status))
        sph_body_take(body, loads[0]);
}

/* For one work-item. */
__kernel void solve_contacts(ARGUMENTS)
{
    if (is_due(&plan, status))
        sph_contacts_solve(contacts, plan.contact_count, bodies, SPH_CONTACT_SWEEPS);
}

__kernel void guard(ARGUMENTS)
{
    int at = touched_particle(&plan, touches, touch_starts);
    if (at < 0)
        return;
    struct sph_fields fields = FIELDS;
    EACH_TOUCH (one, at)
        sph_touch_guard(one->touch, &bodies[one->body], parts, &rules, &fields, DIMENSIONS);
}

__kernel void crush(ARGUMENTS)
{
    int at = touched_particle(&plan, touches, touch_starts);
    if (at < 0)
        return;
    struct arrow moved = sph_offset(&rules, arrow_load(COLUMNS(SPH_X), at, DIMENSIONS),
                                    arrow_load(FIELDS.position, at, DIMENSIONS));
    EACH_TOUCH (one, at) {
        if (sph_touch_is_crushed(one->touch, &bodies[one->body], parts, &rules, moved,
                                 DIMENSIONS)) {
            materials[at] = SPH_CRUSHED;
            atomic_inc(&status->crushed);
            return;
        }
    }
}
