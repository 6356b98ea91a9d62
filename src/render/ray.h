/* Points, directions and rays in three dimensions. */
#ifndef SILT_RENDER_RAY_H
#define SILT_RENDER_RAY_H

#include "base/arithmetic.h"

#include <math.h>
#include <stdbool.h>

struct triple {
    float at[3];
};

struct ray {
    struct triple origin;
    struct triple direction; /* of unit length */
};

/* The distances along a ray between which it is inside something. */
struct passage {
    float near, far;
    int near_axis, far_axis; /* of the faces by which it enters and leaves a box */
};

static inline float triple_dot(struct triple a, struct triple b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline struct triple triple_scale(struct triple a, float factor)
{
    return (struct triple){{a.at[0] * factor, a.at[1] * factor, a.at[2] * factor}};
}

/* a + factor·b */
static inline struct triple triple_add(struct triple a, float factor, struct triple b)
{
    return (struct triple){
        {a.at[0] + factor * b.at[0], a.at[1] + factor * b.at[1], a.at[2] + factor * b.at[2]}};
}

/* Zero stays zero. */
static inline struct triple triple_unit(struct triple a)
{
    return triple_scale(a, 1 / sqrtf(triple_dot(a, a) + 1e-20F));
}

static inline struct triple ray_at(const struct ray *ray, float distance)
{
    return triple_add(ray->origin, distance, ray->direction);
}

/* The inverse of a component of a direction; huge but finite for zero. */
static inline float ray_slowness(float component)
{
    return 1 / (fabsf(component) < 1e-12F ? 1e-12F : component);
}

/* The ray misses the box if `near` is not below `far`. */
static inline struct passage ray_through_box(const struct ray *ray, struct triple low,
                                             struct triple high)
{
    struct passage passage = {-INFINITY, INFINITY, 0, 0};
    for (int axis = 0; axis < 3; axis++) {
        float slowness = ray_slowness(ray->direction.at[axis]);
        float to_low = (low.at[axis] - ray->origin.at[axis]) * slowness;
        float to_high = (high.at[axis] - ray->origin.at[axis]) * slowness;
        if (min_float(to_low, to_high) > passage.near) {
            passage.near = min_float(to_low, to_high);
            passage.near_axis = axis;
        }
        if (max_float(to_low, to_high) < passage.far) {
            passage.far = max_float(to_low, to_high);
            passage.far_axis = axis;
        }
    }
    return passage;
}

#endif
