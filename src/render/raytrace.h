/* Shades one ray into a 3D world: liquid that reflects, refracts and absorbs light, over walls,
 * bodies and the floor of the box. */
#ifndef SILT_RENDER_RAYTRACE_H
#define SILT_RENDER_RAYTRACE_H

#include "render/context.h"
#include "render/volume.h"

struct raytracer {
    const struct render_context *context;
    struct volume volume;
    struct float3 low, high; /* the world's corners, in the volume's units */
    struct float3 sun;       /* toward the light */
    float stride;            /* cells to a sample */
    float half_depth;        /* samples of liquid that hide half of what is behind them */
    float square_side;       /* samples across a square of the floor */
    bool draws_particles;    /* the liquid is left out, since its particles are drawn */
};

struct ray_hit {
    uint32_t color;
    float distance; /* in cells, to the first thing met; infinite if the ray misses the box */
    bool is_object; /* liquid, a wall or a body, and not just the box */
};

/* The light is fixed to the camera, above it and to its left. */
bool raytrace_prepare(struct raytracer *tracer, const struct render_context *context,
                      struct float3 right, struct float3 forward);

/* The ray and the point are in cells. */
struct ray_hit raytrace_hit(const struct raytracer *tracer, struct ray ray);
size_t raytrace_sample_at(const struct raytracer *tracer, struct float3 point);
bool raytrace_is_submerged(const struct raytracer *tracer, struct float3 point);

#endif
