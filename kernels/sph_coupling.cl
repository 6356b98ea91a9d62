/* What passes between the fluid and the rigid bodies. The couplings are listed by particle and then
 * by body. The work-item of a particle's first coupling acts for all of them, so no two write one
 * particle; and a work-group sums the load on each body, in a fixed order. */
#include "sph_context.cl"

RULE bool find_coupling(struct sph_coupling *coupling, const struct sph_constants *constants,
                        const struct sph_fields *fields, int at, GLOBAL const struct sph_body *body,
                        GLOBAL const struct sph_part *parts)
{
    coupling->particle = at;
    coupling->arm =
        sph_offset(constants, vec3_load(fields->position, at, DIMENSIONS), body->centre);
    return sph_coupling_find(coupling, body, parts, DIMENSIONS);
}

__kernel void count_couplings(ARGUMENTS)
{
    int at = item_number(), count = 0;
    if (at >= constants.count)
        return;
    struct sph_fields fields = FIELDS;
    struct sph_coupling coupling;
    for (int body = 0; body < plan.body_count; body++)
        count += find_coupling(&coupling, &constants, &fields, at, &bodies[body], parts);
    coupling_starts[at] = count;
}

__kernel void list_couplings(ARGUMENTS)
{
    int at = item_number();
    if (at >= constants.count)
        return;
    struct sph_fields fields = FIELDS;
    struct sph_body_coupling found;
    int place = coupling_starts[at], end = coupling_starts[at + 1];
    for (found.body = 0; place < end && found.body < plan.body_count; found.body++) {
        if (find_coupling(&found.coupling, &constants, &fields, at, &bodies[found.body], parts)) {
            sph_coupling_add(found.coupling, &bodies[found.body], &constants, &fields, DIMENSIONS);
            couplings[place++] = found;
        }
    }
}

/* The particle whose first coupling is this work-item's, or -1. */
RULE int coupled_particle(const struct sph_plan *plan,
                          GLOBAL const struct sph_body_coupling *couplings,
                          GLOBAL const int *coupling_starts)
{
    if (item_number() >= plan->coupling_count)
        return -1;
    int at = couplings[item_number()].coupling.particle;
    return coupling_starts[at] == item_number() ? at : -1;
}

#define EACH_COUPLING(one, at)                                                                     \
    for (GLOBAL const struct sph_body_coupling *one = couplings + coupling_starts[at];             \
         one < couplings + coupling_starts[at + 1]; one++)

__kernel void set_rates(ARGUMENTS)
{
    int at = coupled_particle(&plan, couplings, coupling_starts);
    if (at < 0 || !is_solving(&plan, status))
        return;
    struct sph_fields fields = FIELDS;
    float rate = 0;
    EACH_COUPLING(one, at)
    rate += sph_coupling_rate(one->coupling, &bodies[one->body], &constants, &fields, DIMENSIONS);
    fields.solid_rate[at] = rate;
}

__kernel void set_drag(ARGUMENTS)
{
    int at = coupled_particle(&plan, couplings, coupling_starts);
    if (at < 0)
        return;
    struct vec3 drag = vec3_zero();
    EACH_COUPLING(one, at)
    drag = vec3_add(drag, sph_coupling_drag(one->coupling, &bodies[one->body]));
    vec3_store(FIELDS.drag_velocity, at, drag, DIMENSIONS);
}

/* The work-group with a body's number finds the loads of a batch of couplings side by side, and
 * then adds them one after another, as the CPU does. The sum is in the first of `loads`, and the
 * batch follows it. Every work-item of the group must call this. */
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

/* Gives each body the opposite of the pressure's impulse, or of the viscous one. Its panels follow
 * its couplings in the sum. */
__kernel void load_bodies(ARGUMENTS)
{
    __local struct sph_load loads[1 + SPH_BODY_GROUP];
    GLOBAL struct sph_body *body = &bodies[get_group_id(0)];
    struct sph_fields fields = FIELDS;
    int terms = plan.coupling_count;
    if (plan.solve != SPH_VISCOUS_SOLVE)
        terms += body->end_panel - body->first_panel;
    /* There is always a batch. PoCL 3.1 needs the barriers in so plain a loop. */
    for (int first = 0; first <= terms; first += (int)get_local_size(0)) {
        int i = first + (int)get_local_id(0);
        struct sph_load load = {0};
        if (i < plan.coupling_count && couplings[i].body == (int)get_group_id(0))
            load = plan.solve == SPH_VISCOUS_SOLVE
                       ? sph_viscous_load(couplings[i].coupling, body, &constants, &fields,
                                          VELOCITIES(plan.from), DIMENSIONS)
                       : sph_pressure_load(couplings[i].coupling, &constants, &fields);
        else if (i >= plan.coupling_count && i < terms)
            load = sph_panel_load(&panels[body->first_panel + i - plan.coupling_count], &constants,
                                  &fields);
        add_batch(loads, load, first == 0);
    }
    if (get_local_id(0) == 0 && is_due(&plan, status))
        sph_body_apply_load(body, loads[0]);
}

/* For one work-item. */
__kernel void solve_contacts(ARGUMENTS)
{
    if (is_due(&plan, status))
        sph_contacts_solve(contacts, plan.contact_count, bodies, SPH_CONTACT_SWEEPS);
}

__kernel void prevent_penetration(ARGUMENTS)
{
    int at = coupled_particle(&plan, couplings, coupling_starts);
    if (at < 0)
        return;
    struct sph_fields fields = FIELDS;
    EACH_COUPLING(one, at)
    sph_coupling_prevent_penetration(one->coupling, &bodies[one->body], parts, &constants, &fields,
                                     DIMENSIONS);
}

__kernel void remove_crushed(ARGUMENTS)
{
    int at = coupled_particle(&plan, couplings, coupling_starts);
    if (at < 0)
        return;
    struct vec3 moved = sph_offset(&constants, vec3_load(COLUMNS(SPH_X), at, DIMENSIONS),
                                   vec3_load(FIELDS.position, at, DIMENSIONS));
    EACH_COUPLING(one, at)
    {
        if (sph_coupling_is_crushed(one->coupling, &bodies[one->body], parts, &constants, moved,
                                    DIMENSIONS)) {
            materials[at] = SPH_CRUSHED;
            atomic_inc(&status->crushed);
            return;
        }
    }
}
