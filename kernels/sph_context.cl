/* What every SPH kernel starts from: its arguments, the neighbour lists that sph_fluid.h walks, and
 * sums over a work-group. The host defines DIMENSIONS and INTERLEAVE. */
#include "sph_device.h"

/* The lists of INTERLEAVE consecutive particles alternate entry by entry, so that work-items which
 * run in step read consecutive addresses. A pair's offset is measured again at each use: the
 * positions are in the cache, and keeping it would more than double the lists. */
struct pairs {
    GLOBAL int *neighbours;
    GLOBAL float *slopes;
    GLOBAL int *counts;
    int slots;
};

struct pair {
    GLOBAL int *neighbour;
    GLOBAL float *slope;
    int left;
};

RULE size_t pairs_start(const struct pairs *pairs, int at)
{
    uint lane = (uint)at % INTERLEAVE;
    return (size_t)((uint)at - lane) * (uint)pairs->slots + lane;
}

RULE struct pair pair_first(const struct pairs *pairs, int at)
{
    size_t first = pairs_start(pairs, at);
    struct pair pair = {pairs->neighbours + first, pairs->slopes + first, pairs->counts[at]};
    return pair;
}

#define EACH_PAIR(cursor, pairs, at)                                                               \
    for (struct pair cursor = pair_first(pairs, at); (cursor).left > 0;                            \
         (cursor).left--, (cursor).neighbour += INTERLEAVE, (cursor).slope += INTERLEAVE)

RULE real pair_gather(struct pair pair, GLOBAL const float *array)
{
    return array[*pair.neighbour];
}

RULE real pair_index(struct pair pair)
{
    return real_from_integer(*pair.neighbour);
}

RULE integer pair_exists(struct pair pair)
{
    return true;
}

RULE void pair_store(struct pair pair, struct vec3 offset, real slope, int dimensions)
{
    *pair.slope = slope;
}

RULE real pair_slope(struct pair pair)
{
    return *pair.slope;
}

RULE struct vec3 pair_offset(struct pair pair, const struct sph_constants *constants,
                             struct sph_vectors positions, struct vec3 here, int dimensions)
{
    return sph_offset(constants, here, vec3_load(positions, *pair.neighbour, dimensions));
}

/* All kernels but those of the prefix sum take the same arguments. */
#define ARGUMENTS                                                                                  \
    struct sph_constants constants, struct sph_plan plan, GLOBAL struct sph_status *status,        \
        GLOBAL float *columns, GLOBAL uint8_t *materials, GLOBAL float *arrays,                    \
        GLOBAL int *indices, GLOBAL int *neighbours, GLOBAL float *slopes, GLOBAL int *bin_starts, \
        GLOBAL const int32_t *wall_masks, GLOBAL const struct sph_fluid *fluids,                   \
        GLOBAL struct sph_body *bodies, GLOBAL const struct sph_part *parts,                       \
        GLOBAL struct sph_contact *contacts, GLOBAL int *coupling_starts,                          \
        GLOBAL struct sph_body_coupling *couplings, GLOBAL struct sph_panel *panels

/* These name parts of the arguments. */
#define INDICES(which) (indices + (size_t)(which)*plan.stride)
#define COLUMN(which) (columns + (size_t)(which)*plan.stride)
#define COLUMNS(first) ((struct sph_vectors){COLUMN(first), COLUMN(first + 1), COLUMN(first + 2)})
#define PAIRS ((struct pairs){neighbours, slopes, INDICES(SPH_NEIGHBOUR_COUNTS), plan.slots})
#define VELOCITIES(role) velocities_of(arrays, plan.stride, role)
#define FIELDS fields_of(&plan, arrays, wall_masks)

/* Chooses among pointers. A choice among structures would put all the fields in memory. */
RULE struct sph_vectors velocities_of(GLOBAL float *arrays, int stride, int which)
{
    struct sph_fields fields = sph_fields_in(arrays, stride, 0);
    GLOBAL float *first = fields.velocity.x, *second = fields.trial.x, *spare = fields.spare.x;
    return sph_vectors_in(which == SPH_FIRST_VELOCITIES    ? first
                          : which == SPH_SECOND_VELOCITIES ? second
                                                           : spare,
                          stride);
}

RULE struct sph_fields fields_of(const struct sph_plan *plan, GLOBAL float *arrays,
                                 GLOBAL const int32_t *wall_masks)
{
    struct sph_fields fields = sph_fields_in(arrays, plan->stride, wall_masks);
    fields.velocity = velocities_of(arrays, plan->stride, plan->velocity);
    fields.trial = velocities_of(arrays, plan->stride, plan->trial);
    return fields;
}

RULE int item_number(void)
{
    return (int)get_global_id(0);
}

/* The host queues iterations without knowing how many the solve will need. Those after its end find
 * that it is not their turn, and do nothing. */
RULE bool is_due(const struct sph_plan *plan, GLOBAL const struct sph_status *status)
{
    return plan->iteration == SPH_ALWAYS || plan->iteration == status->solve.iterations;
}

RULE bool is_solving(const struct sph_plan *plan, GLOBAL const struct sph_status *status)
{
    return is_due(plan, status) && !status->solve.done;
}

/* Every work-item of a group must call this. Integer sums do not depend on their order. */
RULE void sum_add(GLOBAL struct sph_sum *sum, __local uint *group_sum, uint term)
{
    if (get_local_id(0) == 0)
        *group_sum = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (term > 0)
        atomic_add(group_sum, term);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0 && *group_sum > 0) {
        uint before = atomic_add(&sum->low, *group_sum);
        if (before > UINT_MAX - *group_sum)
            atomic_inc(&sum->high);
    }
}
