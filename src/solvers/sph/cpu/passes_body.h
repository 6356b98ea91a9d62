/* The passes, for whichever lanes and neighbour lists were included before this file. PASSES names
 * their table. */
#include "base/arithmetic.h"
#include "solvers/sph/cpu/passes.h"
#include "sph_forces.h"
#include "sph_walls.h"

#include <float.h>
#include <string.h>

#define EACH_BLOCK(at, share) for (int(at) = (share)->first; (at) < (share)->end; (at) += SPH_LANES)

/* All ones in the lanes of a block that hold a particle. */
RULE whole lanes_in_use(const struct sph_share *share, int at)
{
    whole in_use = lane_numbers(at) < share->end;
    return SPH_LANES == 1 ? -in_use : in_use;
}

/* Sums integers of at most SPH_MOST_UNITS in lanes, which are emptied before they can overflow. */
struct tally {
    whole lanes;
    int terms;
    int64_t total;
};

RULE int64_t tally_total(struct tally *tally)
{
    int32_t lanes[SPH_LANES];
    memcpy(lanes, &tally->lanes, sizeof lanes);
    for (int lane = 0; lane < SPH_LANES; lane++)
        tally->total += lanes[lane];
    *tally = (struct tally){.total = tally->total};
    return tally->total;
}

RULE void tally_add(struct tally *tally, whole term)
{
    tally->lanes += term;
    if (++tally->terms == INT32_MAX / (int)SPH_MOST_UNITS)
        tally_total(tally);
}

/* Lanes after the last particle become copies of it, which have no neighbours. */
RULE void arrange(const struct sph_work *work, struct sph_share *share, int dimensions)
{
    const struct sph_fields fields = work->fields;
    const struct sph_particles particles = *work->particles;
    const int32_t *order = work->grid->order;
    int end = divide_up(share->end, SPH_LANES) * SPH_LANES;
    for (int at = share->first, last = share->end - 1; at < end; at++) {
        int from = order[min_int(at, last)];
        const struct sph_fluid *fluid = &work->fluids[particles.material[from]];
        fields.position.x[at] = particles.columns[SPH_X][from];
        fields.position.y[at] = particles.columns[SPH_Y][from];
        fields.velocity.x[at] = particles.columns[SPH_VX][from];
        fields.velocity.y[at] = particles.columns[SPH_VY][from];
        if (dimensions == 3) {
            fields.position.z[at] = particles.columns[SPH_Z][from];
            fields.velocity.z[at] = particles.columns[SPH_VZ][from];
        }
        fields.pressure[at] = particles.columns[SPH_PRESSURE][from];
        fields.lightness[at] = fluid->lightness;
        fields.viscosity[at] = fluid->viscosity;
        fields.tension[at] = fluid->tension;
        work->material[at] = particles.material[from];
    }
}

/* A bit for each of `count` particles from `window` on, in the lanes that it is near. */
RULE whole search_window(const struct sph_rules *rules, struct sph_vectors position,
                         struct arrow here, int window, int count, int dimensions)
{
    whole bits = {0};
    for (int place = 0; place < count; place++) {
        int i = window + place;
        struct arrow there = arrow_of(real_of(position.x[i]), real_of(position.y[i]),
                                      real_of(dimensions == 3 ? position.z[i] : 0));
        bits = lister_mark(bits, arrow_square(sph_offset(rules, here, there), dimensions), place);
    }
    return bits;
}

RULE bool list_block(const struct sph_work *work, const struct sph_share *share,
                     struct lister *lister, int dimensions)
{
    const struct sph_rules *rules = &work->rules;
    struct sph_vectors position = work->fields.position;
    struct arrow here = arrow_load(position, lister->at, dimensions);
    whole in_use = lanes_in_use(share, lister->at);
    struct sph_range ranges[SPH_MOST_RANGES];
    int count = sph_candidates(work->grid, position, (unsigned)rules->wraps, lister->at,
                               min_int(lister->at + SPH_LANES, share->end), ranges);
    for (const struct sph_range *range = ranges; range < ranges + count; range++) {
        for (int window = range->first; window < range->end; window += SPH_WINDOW) {
            whole bits = search_window(rules, position, here, window,
                                       min_int(range->end - window, SPH_WINDOW), dimensions);
            if (!lister_add(lister, window, bits & in_use))
                return false;
        }
    }
    lister_finish(lister);
    return true;
}

RULE void search(const struct sph_work *work, struct sph_share *share, int dimensions)
{
    struct pairs *pairs = &share->pairs;
    size_t blocks = (size_t)divide_up(share->end - share->first, SPH_LANES);
    share->failed = true;
    if (!sph_store_fit(&pairs->blocks, 0, (blocks + 1) * sizeof(struct sph_block)) ||
        !sph_store_fit(&pairs->runs, 0, 1) || !sph_store_fit(&pairs->names, 0, 1))
        return;
    pairs->first = share->first;
    struct sph_block *block = pairs->blocks.bytes;
    struct lister lister = {.pairs = pairs};
    EACH_BLOCK (at, share) {
        *block++ = lister.end;
        lister.at = at;
        if (lister.end.slot > INT32_MAX / 2 || !list_block(work, share, &lister, dimensions))
            return;
        sph_sense_walls(&work->rules, &work->fields, at, dimensions);
    }
    *block = lister.end;
    size_t measures = (size_t)lister.end.slot * (size_t)MEASURES_PER_SLOT(dimensions) + 1;
    share->failed = !sph_store_fit(&pairs->measures, 0, measures * sizeof(real));
}

RULE void weigh(const struct sph_work *work, struct sph_share *share, int dimensions)
{
    EACH_BLOCK (at, share)
        sph_weigh(&work->rules, &work->fields, &share->pairs, at, dimensions);
}

RULE void push(const struct sph_work *work, struct sph_share *share, int dimensions)
{
    EACH_BLOCK (at, share)
        sph_push(&work->rules, &work->fields, &share->pairs, at, dimensions);
}

RULE void relax(const struct sph_work *work, struct sph_share *share, int dimensions)
{
    struct tally errors = {0};
    EACH_BLOCK (at, share) {
        whole error = sph_relax(&work->rules, &work->fields, &share->pairs, at, work->from,
                                work->gain, work->carry, dimensions);
        tally_add(&errors, error & lanes_in_use(share, at));
    }
    share->total = tally_total(&errors);
}

RULE void diffuse(const struct sph_work *work, struct sph_share *share, int dimensions)
{
    EACH_BLOCK (at, share)
        sph_diffuse(&work->rules, &work->fields, &share->pairs, at, work->from, work->before,
                    work->to, work->weight, dimensions);
}

RULE void accelerate(const struct sph_work *work, struct sph_share *share, int dimensions)
{
    EACH_BLOCK (at, share)
        sph_accelerate(&work->rules, &work->fields, &share->pairs, at, work->from, dimensions);
}

RULE void move(const struct sph_work *work, struct sph_share *share, int dimensions)
{
    const struct sph_particles particles = *work->particles;
    EACH_BLOCK (at, share) {
        sph_move(&work->rules, &work->fields, at, sph_particles_vectors(&particles, SPH_X),
                 sph_particles_vectors(&particles, SPH_VX), dimensions);
        real_store(particles.columns[SPH_PRESSURE], at,
                   sph_pressure(&work->rules, &work->fields, at));
        real_store(particles.columns[SPH_DENSITY], at, real_load(work->fields.density, at));
    }
    memcpy(particles.material + share->first, work->material + share->first,
           (size_t)(share->end - share->first));
    for (int at = share->first; work->rules.settling > 0 && at < share->end; at++)
        particles.material[at] = work->material[sph_settle(&work->rules, &work->fields, at)];
}

RULE float greatest(real value)
{
    float lanes[SPH_LANES];
    memcpy(lanes, &value, sizeof lanes);
    for (int lane = 1; lane < SPH_LANES; lane++)
        lanes[0] = max_float(lanes[0], lanes[lane]);
    return lanes[0];
}

RULE void survey(const struct sph_work *work, struct sph_share *share, int dimensions)
{
    struct sph_vectors positions = sph_particles_vectors(work->particles, SPH_X);
    struct sph_vectors velocities = sph_particles_vectors(work->particles, SPH_VX);
    struct arrow up = arrow_of(real_of(work->up[0]), real_of(work->up[1]), real_of(work->up[2]));
    real fastest = real_of(0);
    real highest = real_of(-FLT_MAX);
    real deepest = real_of(-FLT_MAX);
    struct tally speeds = {0};
    EACH_BLOCK (at, share) {
        whole in_use = lanes_in_use(share, at);
        real square = arrow_square(arrow_load(velocities, at, dimensions), dimensions);
        real height = arrow_dot(arrow_load(positions, at, dimensions), up, dimensions);
        square = real_select(in_use, real_min(square, real_of(FLT_MAX)), real_of(0)); /* and NaN */
        fastest = real_max(fastest, square);
        highest = real_select(in_use, real_max(highest, height), highest);
        deepest = real_select(in_use, real_max(deepest, -height), deepest);
        tally_add(&speeds, whole_from_real(real_min(real_sqrt(square) * work->speed_units,
                                                    real_of(SPH_MOST_UNITS))));
    }
    share->fastest_square = greatest(fastest);
    share->failed = share->fastest_square == FLT_MAX;
    share->highest = greatest(highest);
    share->lowest = -greatest(deepest);
    share->total = tally_total(&speeds);
}

/* A pass works on its own copy of the work, which the compiler can keep in registers; and the usual
 * rules get their own copy of the pass, free of tests for the others. */
#define IN_DIMENSIONS(pass, dimensions)                                                            \
    static void pass##_##dimensions##d(const struct sph_work *work, struct sph_share *share)       \
    {                                                                                              \
        struct sph_work own = *work;                                                               \
        if (own.rules.wraps == 0 && own.rules.family == SPH_CUBIC) {                               \
            own.rules.wraps = 0;                                                                   \
            own.rules.family = SPH_CUBIC;                                                          \
            pass(&own, share, dimensions);                                                         \
        } else {                                                                                   \
            pass(&own, share, dimensions);                                                         \
        }                                                                                          \
    }
#define IN_BOTH_DIMENSIONS(pass) IN_DIMENSIONS(pass, 2) IN_DIMENSIONS(pass, 3)

IN_BOTH_DIMENSIONS(arrange)
IN_BOTH_DIMENSIONS(search)
IN_BOTH_DIMENSIONS(weigh)
IN_BOTH_DIMENSIONS(push)
IN_BOTH_DIMENSIONS(relax)
IN_BOTH_DIMENSIONS(diffuse)
IN_BOTH_DIMENSIONS(accelerate)
IN_BOTH_DIMENSIONS(move)
IN_BOTH_DIMENSIONS(survey)

const struct sph_passes PASSES = {
    {arrange_2d, search_2d, weigh_2d, push_2d, relax_2d, diffuse_2d, accelerate_2d, move_2d,
     survey_2d},
    {arrange_3d, search_3d, weigh_3d, push_3d, relax_3d, diffuse_3d, accelerate_3d, move_3d,
     survey_3d},
};
