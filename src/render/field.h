/* A value at the centre of each sample of a 3D view, interpolated between them, and the search for
 * its surface along a ray. Places and distances are in samples, from the view's lowest corner. */
#ifndef SILT_RENDER_FIELD_H
#define SILT_RENDER_FIELD_H

#include "render/drawing.h"
#include "render/ray.h"

struct field {
    int size[3];
    float surface; /* greater values are inside */
    float *values; /* NULL if it is empty */
    quad last;     /* the place of the last sample */

    /* From field_survey(). */
    int brick_counts[3];
    uint8_t *bricks;         /* for each small cube: has it an inside, and has it an outside? */
    struct triple low, high; /* a box that holds all that is inside */
};

bool field_create(const struct drawing *drawing, const int size[3], float surface,
                  struct field *field);

static inline size_t field_index(const struct field *field, int x, int y, int z)
{
    return ((size_t)z * (size_t)field->size[1] + (size_t)y) * (size_t)field->size[0] + (size_t)x;
}

/* Prepares for rays, once the values are final. */
bool field_survey(const struct drawing *drawing, struct field *field);

float field_value(const struct field *field, struct triple point);

/* The direction, of unit length, in which the field falls. */
struct triple field_normal(const struct field *field, struct triple point);

/* The distance at which a ray first is inside, or is outside; `far` if that is not before. */
float field_enter(const struct field *field, const struct ray *ray, float far);
float field_leave(const struct field *field, const struct ray *ray, float far);

#endif
