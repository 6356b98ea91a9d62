/* A scalar at the centre of each sample of a 3D view, interpolated trilinearly, and ray marching to
 * its isosurface. Positions and distances are in samples, from the view's lowest corner. */
#ifndef SILT_RENDER_VOXEL_GRID_H
#define SILT_RENDER_VOXEL_GRID_H

#include "render/float4.h"
#include "render/ray.h"
#include "render/scratch.h"

struct voxel_grid {
    int size[3];
    float iso_value; /* greater values are inside */
    float *values;   /* NULL if it is empty */
    float4 last;     /* the position of the last sample */

    /* From voxel_grid_build_bricks(). */
    int brick_counts[3];
    uint8_t *bricks; /* for each small cube of samples: whether any is inside, and any outside */
    struct float3 low, high; /* the bounding box of the inside */
};

bool voxel_grid_create(struct scratch *scratch, const int size[3], float iso_value,
                       struct voxel_grid *grid);

static inline size_t voxel_grid_index(const struct voxel_grid *grid, int x, int y, int z)
{
    return ((size_t)z * (size_t)grid->size[1] + (size_t)y) * (size_t)grid->size[0] + (size_t)x;
}

/* Builds what lets rays skip empty space, once the values are final. */
bool voxel_grid_build_bricks(struct scratch *scratch, struct voxel_grid *grid);

float voxel_grid_value(const struct voxel_grid *grid, struct float3 point);

/* The negated gradient, of unit length. */
struct float3 voxel_grid_normal(const struct voxel_grid *grid, struct float3 point);

/* The distance at which a ray first is inside, or is outside; `far` if that is not before. */
float voxel_grid_enter(const struct voxel_grid *grid, const struct ray *ray, float far);
float voxel_grid_leave(const struct voxel_grid *grid, const struct ray *ray, float far);

#endif
