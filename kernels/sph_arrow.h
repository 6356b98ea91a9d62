/* Vectors in space, of whichever `real` was defined before this header (see sph_one_lane.h).
 * `dimensions` is always a constant, so that the compiler drops z from 2D code. */
#ifndef SILT_KERNELS_SPH_ARROW_H
#define SILT_KERNELS_SPH_ARROW_H

#include "sph_types.h"

struct arrow {
    real x, y, z;
};

RULE struct arrow arrow_of(real x, real y, real z)
{
    struct arrow arrow = {x, y, z};
    return arrow;
}

RULE struct arrow arrow_zero(void)
{
    return arrow_of(real_of(0), real_of(0), real_of(0));
}

RULE struct arrow arrow_add(struct arrow a, struct arrow b)
{
    return arrow_of(a.x + b.x, a.y + b.y, a.z + b.z);
}

RULE struct arrow arrow_subtract(struct arrow a, struct arrow b)
{
    return arrow_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

RULE struct arrow arrow_scale(struct arrow a, real scale)
{
    return arrow_of(a.x * scale, a.y * scale, a.z * scale);
}

/* a + b·scale */
RULE struct arrow arrow_advance(struct arrow a, struct arrow b, real scale)
{
    return arrow_add(a, arrow_scale(b, scale));
}

RULE real arrow_dot(struct arrow a, struct arrow b, int dimensions)
{
    real flat = a.x * b.x + a.y * b.y;
    return dimensions == 3 ? flat + a.z * b.z : flat;
}

RULE real arrow_square(struct arrow a, int dimensions)
{
    return arrow_dot(a, a, dimensions);
}

RULE struct arrow arrow_cross(struct arrow a, struct arrow b)
{
    return arrow_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* The same direction, and no longer than `most`, which is positive. */
RULE struct arrow arrow_limit(struct arrow a, float most, int dimensions)
{
    return arrow_scale(a, most / real_max(real_sqrt(arrow_square(a, dimensions)), real_of(most)));
}

RULE struct arrow arrow_load(struct sph_vectors array, int at, int dimensions)
{
    return arrow_of(real_load(array.x, at), real_load(array.y, at),
                    dimensions == 3 ? real_load(array.z, at) : real_of(0));
}

RULE void arrow_store(struct sph_vectors array, int at, struct arrow value, int dimensions)
{
    real_store(array.x, at, value.x);
    real_store(array.y, at, value.y);
    if (dimensions == 3)
        real_store(array.z, at, value.z);
}

RULE real sph_shortest(const struct sph_rules *rules, int axis, real offset)
{
    if (!(rules->wraps >> axis & 1))
        return offset;
    float period = (float)rules->size[axis];
    return real_select(offset > 0.5f * period, offset - period,
                       real_select(offset < -0.5f * period, offset + period, offset));
}

/* From `there` to `here`, through a wrapped edge if that is shorter. */
RULE struct arrow sph_offset(const struct sph_rules *rules, struct arrow here, struct arrow there)
{
    struct arrow offset = arrow_subtract(here, there);
    if (!rules->wraps)
        return offset;
    return arrow_of(sph_shortest(rules, 0, offset.x), sph_shortest(rules, 1, offset.y),
                    sph_shortest(rules, 2, offset.z));
}

#endif
