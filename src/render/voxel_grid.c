#include "render/voxel_grid.h"

#include "model/geometry.h"

/* Rays cross a brick that lies wholly on one side of the surface in a single stride. */
enum { BRICK_SHIFT = 2, BRICK_SIDE = 1 << BRICK_SHIFT };
enum { BRICK_INSIDE = 1, BRICK_OUTSIDE = 2 };

/* In samples. A longer step inward would pass over thin walls. The way out matters less. */
static const float inward_step = 0.8F;
static const float outward_step = 2;

/* Interpolation at the far faces reads, with no weight, a layer and a row beyond the end, and a
 * loop over vectors may run past the end of a row. */
bool voxel_grid_create(struct scratch *scratch, const int size[3], float iso_value,
                       struct voxel_grid *grid)
{
    *grid = (struct voxel_grid){{size[0], size[1], size[2]}, iso_value};
    grid->last = (float4){(float)size[0], (float)size[1], (float)size[2], 1} - 1;
    grid->values = scratch_alloc(scratch, (int)voxel_grid_index(grid, FLOAT4_LANES, 1, size[2] + 1),
                                 1, sizeof(float));
    return grid->values != NULL;
}

/* Brick b holds the points from the centre of sample 4b to that of sample 4b + 4, inclusive. */
static void mark_row_of_bricks(struct voxel_grid *grid, int y, int z, uint8_t *bricks, float *highs,
                               float *lows)
{
    const int *size = grid->size;
    const float *first = grid->values + voxel_grid_index(grid, 0, y, z);
    for (int x = 0; x < size[0]; x += FLOAT4_LANES) {
        float4 high = *(const float4 *)(first + x);
        float4 negated_low = -high;
        for (int k = z; k <= min_int(z + BRICK_SIDE, size[2] - 1); k++) {
            for (int j = y; j <= min_int(y + BRICK_SIDE, size[1] - 1); j++) {
                float4 value = *(const float4 *)(grid->values + voxel_grid_index(grid, x, j, k));
                high = float4_max(high, value);
                negated_low = float4_max(negated_low, -value);
            }
        }
        *(float4 *)(highs + x) = high;
        *(float4 *)(lows + x) = -negated_low;
    }
    for (int x = 0; x < size[0]; x += BRICK_SIDE, bricks++)
        for (int i = x; i <= min_int(x + BRICK_SIDE, size[0] - 1); i++)
            *bricks |= (uint8_t)((highs[i] >= grid->iso_value ? BRICK_INSIDE : 0) |
                                 (lows[i] < grid->iso_value ? BRICK_OUTSIDE : 0));
}

/* Beyond the first and last samples the grid repeats them, so the box may be open there. */
static void bound_inside(struct voxel_grid *grid)
{
    const float open = 4.0F * EXTENT_SIDE_LIMIT;
    const int *counts = grid->brick_counts;
    int low[3] = {counts[0], counts[1], counts[2]};
    int high[3] = {0, 0, 0};
    const uint8_t *brick = grid->bricks;
    int at[3];
    for (at[2] = 0; at[2] < counts[2]; at[2]++) {
        for (at[1] = 0; at[1] < counts[1]; at[1]++) {
            for (at[0] = 0; at[0] < counts[0]; at[0]++, brick++) {
                for (int axis = 0; *brick & BRICK_INSIDE && axis < AXIS_COUNT; axis++) {
                    low[axis] = min_int(low[axis], at[axis]);
                    high[axis] = max_int(high[axis], at[axis] + 1);
                }
            }
        }
    }
    if (high[0] == 0)
        grid->values = NULL;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        grid->low.at[axis] = low[axis] > 0 ? (float)(low[axis] * BRICK_SIDE) : -open;
        grid->high.at[axis] =
            high[axis] < counts[axis] ? (float)(high[axis] * BRICK_SIDE + 1) : open;
    }
}

bool voxel_grid_build_bricks(struct scratch *scratch, struct voxel_grid *grid)
{
    if (!grid->values)
        return true;
    int count = 1;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        grid->brick_counts[axis] = divide_up(grid->size[axis], BRICK_SIDE);
        count *= grid->brick_counts[axis];
    }
    int length = grid->size[0] + FLOAT4_LANES;
    float *extremes = scratch_alloc(scratch, length, 2, sizeof *extremes);
    uint8_t *bricks = grid->bricks = scratch_alloc(scratch, count, 1, 1);
    if (!extremes || !bricks)
        return false;
    for (int z = 0; z < grid->size[2]; z += BRICK_SIDE)
        for (int y = 0; y < grid->size[1]; y += BRICK_SIDE, bricks += grid->brick_counts[0])
            mark_row_of_bricks(grid, y, z, bricks, extremes, extremes + length);
    bound_inside(grid);
    return true;
}

/* Counted from the centre of the first sample. */
static float4 position_of(struct float3 point)
{
    return (float4){point.at[0], point.at[1], point.at[2], 0} - 0.5F;
}

static inline float4 clamp_position(const struct voxel_grid *grid, float4 at)
{
    return float4_min(float4_max(at, (float4){0}), grid->last);
}

static inline float interpolate(const struct voxel_grid *grid, float4 at)
{
    at = clamp_position(grid, at);
    int4 sample = __builtin_convertvector(at, int4);
    float4 share = at - __builtin_convertvector(sample, float4);
    const float *front = grid->values + voxel_grid_index(grid, sample[0], sample[1], sample[2]);
    const float *back = front + voxel_grid_index(grid, 0, 0, 1);
    int row = grid->size[0];
    float4 near = {front[0], front[1], front[row], front[row + 1]};
    float4 far = {back[0], back[1], back[row], back[row + 1]};
    float4 face = near + (far - near) * share[2];
    float left = face[0] + (face[2] - face[0]) * share[1];
    float right = face[1] + (face[3] - face[1]) * share[1];
    return left + (right - left) * share[0];
}

float voxel_grid_value(const struct voxel_grid *grid, struct float3 point)
{
    return grid->values ? interpolate(grid, position_of(point)) : 0;
}

struct float3 voxel_grid_normal(const struct voxel_grid *grid, struct float3 point)
{
    static const float4 steps[AXIS_COUNT] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    float4 at = position_of(point);
    struct float3 fall;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        fall.at[axis] = interpolate(grid, at - steps[axis]) - interpolate(grid, at + steps[axis]);
    return float3_normalise(fall);
}

/* A ray, in the form that is quickest to follow. */
struct ray_march {
    float4 start, direction;
    float4 reciprocal;
    int4 forward; /* all bits set along the axes on which it rises */
};

/* How far the ray can go before it might reach `side`; 0 if it may be there already. */
static inline float clear_distance(const struct voxel_grid *grid, const struct ray_march *march,
                                   float4 at, int side)
{
    const float nudge = 0.02F; /* into the next brick */
    const int *counts = grid->brick_counts;
    int4 brick = __builtin_convertvector(clamp_position(grid, at), int4) >> BRICK_SHIFT;
    if (grid->bricks[(brick[2] * counts[1] + brick[1]) * counts[0] + brick[0]] & side)
        return 0;
    float4 face = __builtin_convertvector((brick - march->forward) << BRICK_SHIFT, float4);
    float4 ways = float4_select((face > 0) & (face <= grid->last), (face - at) * march->reciprocal,
                                (float4){INFINITY, INFINITY, INFINITY});
    return max_float(min_float(min_float(ways[0], ways[1]), ways[2]), 0) + nudge;
}

/* Closes in on the surface between two distances on either side of it, by false position. */
static float refine(const struct voxel_grid *grid, const struct ray_march *march, float before,
                    float after, float excess_after)
{
    float excess_before =
        interpolate(grid, march->start + before * march->direction) - grid->iso_value;
    if (excess_before * excess_after >= 0)
        return after;
    return before + (after - before) * excess_before / (excess_before - excess_after);
}

/* The first distance from `near` at which the ray is on that side of the surface, or INFINITY. */
static inline float march_ray(const struct voxel_grid *grid, const struct ray *ray, float near,
                              float far, int side, float step)
{
    const float *toward = ray->direction.at;
    struct ray_march march = {
        position_of(ray_at(ray, near)),
        {toward[0], toward[1], toward[2]},
        {ray_reciprocal(toward[0]), ray_reciprocal(toward[1]), ray_reciprocal(toward[2])}};
    march.forward = march.reciprocal > 0;
    float length = far - near;
    float distance = 0;
    while (distance <= length) {
        float4 at = march.start + distance * march.direction;
        float clear = clear_distance(grid, &march, at, side);
        if (clear <= 0) {
            float excess = interpolate(grid, at) - grid->iso_value;
            if ((excess >= 0) == (side == BRICK_INSIDE))
                return near + refine(grid, &march, max_float(distance - step, 0), distance, excess);
        }
        if (distance >= length)
            break;
        /* The last step is cut short, to find even a film that lies on the floor. */
        distance = clear > 0 ? distance + clear : min_float(distance + step, length);
    }
    return INFINITY;
}

float voxel_grid_enter(const struct voxel_grid *grid, const struct ray *ray, float far)
{
    if (!grid->values)
        return far;
    struct ray_interval bounds = ray_intersect_box(ray, grid->low, grid->high);
    return min_float(march_ray(grid, ray, max_float(bounds.near, 0), min_float(bounds.far, far),
                               BRICK_INSIDE, inward_step),
                     far);
}

float voxel_grid_leave(const struct voxel_grid *grid, const struct ray *ray, float far)
{
    const float skin = 0.5F; /* for a ray that starts on the surface */
    return grid->values
               ? min_float(march_ray(grid, ray, skin, far, BRICK_OUTSIDE, outward_step), far)
               : 0;
}
