/* The colour seen along a ray into a 3D world: liquid that shines, bends and absorbs light, over
 * walls, bodies and the floor of the box. */
#ifndef SILT_RENDER_TRACE_H
#define SILT_RENDER_TRACE_H

#include "render/volume.h"

struct tracer {
    const struct drawing *drawing;
    struct volume volume;
    struct triple low, high; /* the world's corners, in the volume's units */
    struct triple sun;       /* toward the light */
    float stride;            /* cells to a sample */
    float clarity;           /* samples of liquid that hide half of what is behind them */
    float tile;              /* samples across a square of the floor */
    bool beads;              /* the liquid is left out, since its particles are drawn */
};

struct sighting {
    uint32_t color;
    float distance; /* in cells, to the first thing met; infinite if the ray misses the box */
    bool matter;    /* it was more than the box */
};

/* The light stands above the eye's left shoulder, wherever the eye is. */
bool tracer_prepare(struct tracer *tracer, const struct drawing *drawing, struct triple right,
                    struct triple forward);

/* The ray and the point are in cells. */
struct sighting tracer_follow(const struct tracer *tracer, struct ray ray);
size_t tracer_sample_at(const struct tracer *tracer, struct triple point);
bool tracer_is_submerged(const struct tracer *tracer, struct triple point);

#endif
