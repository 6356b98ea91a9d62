#include "support/field_values.h"

#include <string.h>

static const struct field *find_field(const struct solver *solver, const char *name)
{
    const struct field *fields[FIELD_LIMIT + 1];
    field_select(solver->fields, FIELD_IN_VTK, fields);
    for (int i = 0; fields[i]; i++)
        if (strcmp(fields[i]->name, name) == 0)
            return fields[i];
    check_failed("the solver exports no such field", __FILE__, __LINE__);
}

static void keep_particle(void *last, int particle)
{
    *(int *)last = particle;
}

double field_at_cell(struct trial *trial, const char *name, int axis, int x, int y, int z)
{
    struct sampler sampler = simulation_sampler(trial->simulation);
    const struct field *field = find_field(sampler.solver, name);
    float value[3] = {0};
    int last = -1;
    if (field->read_cell)
        sampler_read_cell(&sampler, field, (int[]){x, y, z}, trial_cell(trial, x, y, z).material,
                          value);
    else
        sampler.solver->particles->visit(sampler.state, span_region((struct span){x, y, z, 1}),
                                         keep_particle, &last);
    if (last >= 0)
        field->read_particle(sampler.state, last, value);
    return value[axis];
}

double field_at_particle(struct trial *trial, const char *name, size_t particle)
{
    struct sampler sampler = simulation_sampler(trial->simulation);
    float value[3] = {0};
    find_field(sampler.solver, name)->read_particle(sampler.state, (int)particle, value);
    return value[0];
}
