/* A 3D view as smooth fields whose surfaces rays can find. Places and distances are in samples,
 * from the view's lowest corner. */
#ifndef SILT_RENDER_VOLUME_H
#define SILT_RENDER_VOLUME_H

#include "render/drawing.h"
#include "render/ray.h"

/* A value at the centre of each sample, interpolated between them. */
struct field {
    int size[3];
    float surface; /* the value that bounds what it stands for */
    float *values; /* NULL if it is empty */
    int brick_counts[3];
    uint8_t *bricks; /* for each small cube: has it an inside, and has it an outside? */
};

struct volume {
    struct field liquid, walls;
    struct field cover; /* one layer high: the samples of matter above the floor */
};

bool volume_build(const struct drawing *drawing, struct volume *volume);

float field_value(const struct field *field, struct triple point);

/* The direction, of unit length, in which the field falls. */
struct triple field_normal(const struct field *field, struct triple point);

/* The first distance from `near` at which the ray is inside, or is not; `far` if there is none. */
float field_find(const struct field *field, const struct ray *ray, float near, float far,
                 bool inside);

#endif
