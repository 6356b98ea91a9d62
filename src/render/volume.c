#include "render/volume.h"

#include <string.h>

/* Rays cross a brick that lies wholly on one side of the surface in a single stride. */
enum { BRICK_SIDE = 4, BRICK_INSIDE = 1, BRICK_OUTSIDE = 2 };

static const float liquid_surface = 0.4F;
static const float wall_surface = 0.5F;

/* Smoothing keeps this share of each sample, or it would wipe out drops and thin sheets. */
static const float detail_kept = 0.7F;

/* In samples. A longer one would step over walls. */
static const float ray_step = 0.7F;

static size_t field_index(const struct field *field, int x, int y, int z)
{
    return ((size_t)z * (size_t)field->size[1] + (size_t)y) * (size_t)field->size[0] + (size_t)x;
}

/* Interpolation at the far faces reads, with no weight, a layer and a row beyond the end, and a
 * loop over quads may run past the end of a row. */
static bool allocate(const struct drawing *drawing, const int size[3], float surface,
                     struct field *field)
{
    *field = (struct field){{size[0], size[1], size[2]}, surface};
    field->values =
        drawing_borrow(drawing, field_index(field, QUAD, 1, size[2] + 1), sizeof(float));
    return field->values != NULL;
}

/* Gives a wall the mean of the open samples beside it, so that liquid meets it squarely. */
static float beside_wall(const struct view *view, const struct field *walls, const int place[3])
{
    float sum = 0;
    float count = 0;
    for (int face = 0; face < 6; face++) {
        int next[3] = {place[0], place[1], place[2]};
        next[face / 2] += face % 2 ? 1 : -1;
        if (next[face / 2] < 0 || next[face / 2] >= view->size[face / 2])
            continue;
        size_t sample = view_index(view, next[0], next[1], next[2]);
        if (walls->values[sample] <= 0) {
            sum += min_float(view->amount[sample], 1);
            count++;
        }
    }
    return count > 0 ? sum / count : 0;
}

static bool separate_walls(const struct drawing *drawing, struct volume *volume)
{
    const struct view *view = drawing->view;
    size_t count = view_index(view, 0, 0, view->size[2]);
    bool walled = false;
    for (int material = MATERIAL_WALL; material < MATERIAL_LIMIT && !walled; material++)
        walled = view->appearances[material].kind == KIND_FIXED &&
                 memchr(view->material, material, count);
    if (!walled)
        return true;
    if (!allocate(drawing, view->size, wall_surface, &volume->walls))
        return false;
    float *walls = volume->walls.values;
    for (size_t i = 0; i < count; i++)
        walls[i] = view->appearances[view->material[i]].kind == KIND_FIXED;
    size_t sample = 0;
    int place[3];
    for (place[2] = 0; place[2] < view->size[2]; place[2]++)
        for (place[1] = 0; place[1] < view->size[1]; place[1]++)
            for (place[0] = 0; place[0] < view->size[0]; place[0]++, sample++)
                if (walls[sample] > 0)
                    volume->liquid.values[sample] = beside_wall(view, &volume->walls, place);
    return true;
}

/* The binomial filter (1 2 1)/4. */
static void blend_rows(float *out, const float *before, const float *middle, const float *after,
                       int count)
{
    for (int x = 0; x < count; x += QUAD)
        *(quad *)(out + x) = 0.25F * (*(const quad *)(before + x) + *(const quad *)(after + x)) +
                             0.5F * *(const quad *)(middle + x);
}

/* Filters along each axis in turn, repeating the edges. `layer` and `row` are scratch. */
static void smooth(const struct field *raw, struct field *field, float *layer, float *row)
{
    const int *size = raw->size;
    for (int z = 0; z < size[2]; z++) {
        blend_rows(layer, raw->values + field_index(raw, 0, 0, max_int(z - 1, 0)),
                   raw->values + field_index(raw, 0, 0, z),
                   raw->values + field_index(raw, 0, 0, min_int(z + 1, size[2] - 1)),
                   size[0] * size[1]);
        for (int y = 0; y < size[1]; y++) {
            blend_rows(row + 1, layer + field_index(raw, 0, max_int(y - 1, 0), 0),
                       layer + field_index(raw, 0, y, 0),
                       layer + field_index(raw, 0, min_int(y + 1, size[1] - 1), 0), size[0]);
            row[0] = row[1];
            row[size[0] + 1] = row[size[0]];
            float *out = field->values + field_index(raw, 0, y, z);
            const float *own = raw->values + field_index(raw, 0, y, z);
            blend_rows(out, row, row + 1, row + 2, size[0]);
            for (int x = 0; x < size[0]; x += QUAD)
                *(quad *)(out + x) =
                    quad_max(*(quad *)(out + x), detail_kept * *(const quad *)(own + x));
        }
    }
}

static bool smooth_liquid(const struct drawing *drawing, struct field *liquid)
{
    struct field raw = *liquid;
    float *layer = drawing_borrow(drawing, field_index(&raw, QUAD, 0, 1), sizeof *layer);
    float *row = drawing_borrow(drawing, (size_t)raw.size[0] + 2 + QUAD, sizeof *row);
    if (!layer || !row || !allocate(drawing, raw.size, raw.surface, liquid))
        return false;
    smooth(&raw, liquid, layer, row);
    return true;
}

/* Brick b holds the points from the centre of sample 4b to that of sample 4b + 4, inclusive. */
static void mark_row_of_bricks(struct field *field, int y, int z, uint8_t *bricks, float *highs,
                               float *lows)
{
    const int *size = field->size;
    const float *first = field->values + field_index(field, 0, y, z);
    for (int x = 0; x < size[0]; x += QUAD) {
        quad high = *(const quad *)(first + x);
        quad negated_low = -high;
        for (int k = z; k <= min_int(z + BRICK_SIDE, size[2] - 1); k++) {
            for (int j = y; j <= min_int(y + BRICK_SIDE, size[1] - 1); j++) {
                quad value = *(const quad *)(field->values + field_index(field, x, j, k));
                high = quad_max(high, value);
                negated_low = quad_max(negated_low, -value);
            }
        }
        *(quad *)(highs + x) = high;
        *(quad *)(lows + x) = -negated_low;
    }
    for (int x = 0; x < size[0]; x += BRICK_SIDE, bricks++)
        for (int i = x; i <= min_int(x + BRICK_SIDE, size[0] - 1); i++)
            *bricks |= (uint8_t)((highs[i] >= field->surface ? BRICK_INSIDE : 0) |
                                 (lows[i] < field->surface ? BRICK_OUTSIDE : 0));
}

static bool mark_bricks(const struct drawing *drawing, struct field *field)
{
    if (!field->values)
        return true;
    size_t count = 1;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        field->brick_counts[axis] = divide_up(field->size[axis], BRICK_SIDE);
        count *= (size_t)field->brick_counts[axis];
    }
    size_t length = (size_t)field->size[0] + QUAD;
    float *extremes = drawing_borrow(drawing, 2 * length, sizeof *extremes);
    uint8_t *bricks = field->bricks = drawing_borrow(drawing, count, 1);
    if (!extremes || !bricks)
        return false;
    for (int z = 0; z < field->size[2]; z += BRICK_SIDE)
        for (int y = 0; y < field->size[1]; y += BRICK_SIDE, bricks += field->brick_counts[0])
            mark_row_of_bricks(field, y, z, bricks, extremes, extremes + length);
    return true;
}

static bool measure_cover(const struct drawing *drawing, struct volume *volume)
{
    const struct field *liquid = &volume->liquid;
    const int size[3] = {liquid->size[0], 1, liquid->size[2]};
    if (!allocate(drawing, size, 0, &volume->cover))
        return false;
    for (int z = 0; z < size[2]; z++) {
        for (int x = 0; x < size[0]; x += QUAD) {
            quad sum = {0};
            for (int y = 0; y < liquid->size[1]; y++)
                sum += *(const quad *)(liquid->values + field_index(liquid, x, y, z));
            *(quad *)(volume->cover.values + field_index(&volume->cover, x, 0, z)) = sum;
        }
    }
    return true;
}

bool volume_build(const struct drawing *drawing, struct volume *volume)
{
    const struct view *view = drawing->view;
    size_t count = view_index(view, 0, 0, view->size[2]);
    *volume = (struct volume){0};
    if (count == 0)
        return true;
    if (!allocate(drawing, view->size, liquid_surface, &volume->liquid))
        return false;
    memcpy(volume->liquid.values, view->amount, count * sizeof(float));
    return separate_walls(drawing, volume) && smooth_liquid(drawing, &volume->liquid) &&
           mark_bricks(drawing, &volume->liquid) && mark_bricks(drawing, &volume->walls) &&
           measure_cover(drawing, volume);
}

/* A coordinate counted from the centre of the first sample, within the centres. */
static float between_centres(const struct field *field, struct triple point, int axis)
{
    return clamp_float(point.at[axis] - 0.5F, 0, (float)(field->size[axis] - 1));
}

float field_value(const struct field *field, struct triple point)
{
    if (!field->values)
        return 0;
    float x = between_centres(field, point, AXIS_X);
    float y = between_centres(field, point, AXIS_Y);
    float z = between_centres(field, point, AXIS_Z);
    const float *front = field->values + field_index(field, (int)x, (int)y, (int)z);
    const float *back = front + field_index(field, 0, 0, 1);
    int row = field->size[0];
    quad near = {front[0], front[1], front[row], front[row + 1]};
    quad far = {back[0], back[1], back[row], back[row + 1]};
    quad face = near + (far - near) * (z - (float)(int)z);
    float left = face[0] + (face[2] - face[0]) * (y - (float)(int)y);
    float right = face[1] + (face[3] - face[1]) * (y - (float)(int)y);
    return left + (right - left) * (x - (float)(int)x);
}

struct triple field_normal(const struct field *field, struct triple point)
{
    struct triple fall;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        struct triple before = point;
        struct triple after = point;
        before.at[axis] -= 1;
        after.at[axis] += 1;
        fall.at[axis] = field_value(field, before) - field_value(field, after);
    }
    return triple_unit(fall);
}

/* How far the ray can go from a point, at most, without meeting the side that it seeks. */
static float clear_distance(const struct field *field, struct triple point, const float slowness[3],
                            int sought)
{
    int brick[3];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        brick[axis] = (int)between_centres(field, point, axis) / BRICK_SIDE;
    const int *counts = field->brick_counts;
    if (field
            ->bricks[((size_t)brick[2] * (size_t)counts[1] + (size_t)brick[1]) * (size_t)counts[0] +
                     (size_t)brick[0]] &
        sought)
        return 0;
    float clear = INFINITY;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int face = brick[axis] + (slowness[axis] > 0);
        if (face > 0 && face < counts[axis])
            clear = min_float(clear, ((float)(face * BRICK_SIDE) + 0.5F - point.at[axis]) *
                                         slowness[axis]);
    }
    const float nudge = 0.02F; /* into the next brick */
    return max_float(clear, 0) + nudge;
}

/* Closes in on the surface between two distances on either side of it, by false position. */
static float refine(const struct field *field, const struct ray *ray, float before, float after,
                    float excess_after)
{
    float excess_before = field_value(field, ray_at(ray, before)) - field->surface;
    if (excess_before * excess_after >= 0)
        return after;
    return before + (after - before) * excess_before / (excess_before - excess_after);
}

float field_find(const struct field *field, const struct ray *ray, float near, float far,
                 bool inside)
{
    if (!field->values)
        return inside ? far : near;
    float slowness[3];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        slowness[axis] = ray_slowness(ray->direction.at[axis]);
    /* Counted from `near`, so that a step is never lost to rounding far from the eye. */
    struct ray local = {ray_at(ray, near), ray->direction};
    float length = far - near;
    float distance = 0;
    while (distance < length + ray_step) {
        float here = min_float(distance, length);
        struct triple point = ray_at(&local, here);
        float clear = clear_distance(field, point, slowness, inside ? BRICK_INSIDE : BRICK_OUTSIDE);
        float excess = clear > 0 ? 0 : field_value(field, point) - field->surface;
        if (clear <= 0 && (excess >= 0) == inside)
            return near + refine(field, &local, max_float(here - ray_step, 0), here, excess);
        if (distance >= length)
            break;
        distance += clear > 0 ? clear : ray_step;
    }
    return far;
}
