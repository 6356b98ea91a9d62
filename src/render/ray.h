/* Points, directions and rays in three dimensions. */
#ifndef SILT_RENDER_RAY_H
#define SILT_RENDER_RAY_H

#include "base/arithmetic.h"

#include <math.h>
#include <stdbool.h>

struct float3 {
    float at[3];
};

struct ray {
    struct float3 origin;
    struct float3 direction; /* of unit length */
};

/* The distances along a ray between which it is inside something. */
struct ray_interval {
    float near, far;
    int near_axis, far_axis; /* of the faces by which it enters and leaves a box */
};

static inline float float3_dot(struct float3 a, struct float3 b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline struct float3 float3_scale(struct float3 a, float factor)
{
    return (struct float3){{a.at[0] * factor, a.at[1] * factor, a.at[2] * factor}};
}

/* a + factor·b */
static inline struct float3 float3_add_scaled(struct float3 a, float factor, struct float3 b)
{
    return (struct float3){
        {a.at[0] + factor * b.at[0], a.at[1] + factor * b.at[1], a.at[2] + factor * b.at[2]}};
}

/* Zero stays zero. */
static inline struct float3 float3_normalise(struct float3 a)
{
    return float3_scale(a, 1 / sqrtf(float3_dot(a, a) + 1e-20F));
}

static inline struct float3 ray_at(const struct ray *ray, float distance)
{
    return float3_add_scaled(ray->origin, distance, ray->direction);
}

/* The reciprocal of a component of a direction; huge but finite for zero. */
static inline float ray_reciprocal(float component)
{
    return 1 / (fabsf(component) < 1e-12F ? 1e-12F : component);
}

/* The slab test. The ray misses the box if `near` is not below `far`. */
static inline struct ray_interval ray_intersect_box(const struct ray *ray, struct float3 low,
                                                    struct float3 high)
{
    struct ray_interval interval = {-INFINITY, INFINITY, 0, 0};
    for (int axis = 0; axis < 3; axis++) {
        float reciprocal = ray_reciprocal(ray->direction.at[axis]);
        float to_low = (low.at[axis] - ray->origin.at[axis]) * reciprocal;
        float to_high = (high.at[axis] - ray->origin.at[axis]) * reciprocal;
        if (min_float(to_low, to_high) > interval.near) {
            interval.near = min_float(to_low, to_high);
            interval.near_axis = axis;
        }
        if (max_float(to_low, to_high) < interval.far) {
            interval.far = max_float(to_low, to_high);
            interval.far_axis = axis;
        }
    }
    return interval;
}

#endif
