#include "render/field.h"

/* Rays cross a brick that lies wholly on one side of the surface in a single stride. */
enum { BRICK_SHIFT = 2, BRICK_SIDE = 1 << BRICK_SHIFT };
enum { BRICK_INSIDE = 1, BRICK_OUTSIDE = 2 };

/* In samples. A longer step inward would pass over thin walls. The way out matters less. */
static const float inward_step = 0.8F;
static const float outward_step = 2;

/* Interpolation at the far faces reads, with no weight, a layer and a row beyond the end, and a
 * loop over quads may run past the end of a row. */
bool field_create(const struct drawing *drawing, const int size[3], float surface,
                  struct field *field)
{
    *field = (struct field){{size[0], size[1], size[2]}, surface};
    field->last = (quad){(float)size[0], (float)size[1], (float)size[2], 1} - 1;
    field->values =
        drawing_borrow(drawing, field_index(field, QUAD, 1, size[2] + 1), sizeof(float));
    return field->values != NULL;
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

/* Beyond the first and last samples the field repeats them, so the box may be open there. */
static void bound_inside(struct field *field)
{
    const float open = 4.0F * EXTENT_SIDE_LIMIT;
    const int *counts = field->brick_counts;
    int low[3] = {counts[0], counts[1], counts[2]};
    int high[3] = {0, 0, 0};
    const uint8_t *brick = field->bricks;
    int place[3];
    for (place[2] = 0; place[2] < counts[2]; place[2]++) {
        for (place[1] = 0; place[1] < counts[1]; place[1]++) {
            for (place[0] = 0; place[0] < counts[0]; place[0]++, brick++) {
                for (int axis = 0; *brick & BRICK_INSIDE && axis < AXIS_COUNT; axis++) {
                    low[axis] = min_int(low[axis], place[axis]);
                    high[axis] = max_int(high[axis], place[axis] + 1);
                }
            }
        }
    }
    if (high[0] == 0)
        field->values = NULL;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        field->low.at[axis] = low[axis] > 0 ? (float)(low[axis] * BRICK_SIDE) : -open;
        field->high.at[axis] =
            high[axis] < counts[axis] ? (float)(high[axis] * BRICK_SIDE + 1) : open;
    }
}

bool field_survey(const struct drawing *drawing, struct field *field)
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
    bound_inside(field);
    return true;
}

/* Counted from the centre of the first sample. */
static quad place_of(struct triple point)
{
    return (quad){point.at[0], point.at[1], point.at[2], 0} - 0.5F;
}

static inline quad clamp_place(const struct field *field, quad place)
{
    return quad_min(quad_max(place, (quad){0}), field->last);
}

static inline float interpolate(const struct field *field, quad place)
{
    place = clamp_place(field, place);
    quad_int sample = __builtin_convertvector(place, quad_int);
    quad share = place - __builtin_convertvector(sample, quad);
    const float *front = field->values + field_index(field, sample[0], sample[1], sample[2]);
    const float *back = front + field_index(field, 0, 0, 1);
    int row = field->size[0];
    quad near = {front[0], front[1], front[row], front[row + 1]};
    quad far = {back[0], back[1], back[row], back[row + 1]};
    quad face = near + (far - near) * share[2];
    float left = face[0] + (face[2] - face[0]) * share[1];
    float right = face[1] + (face[3] - face[1]) * share[1];
    return left + (right - left) * share[0];
}

float field_value(const struct field *field, struct triple point)
{
    return field->values ? interpolate(field, place_of(point)) : 0;
}

struct triple field_normal(const struct field *field, struct triple point)
{
    static const quad steps[AXIS_COUNT] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    quad place = place_of(point);
    struct triple fall;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        fall.at[axis] =
            interpolate(field, place - steps[axis]) - interpolate(field, place + steps[axis]);
    return triple_unit(fall);
}

/* A ray, in the form that is quickest to follow. */
struct march {
    quad start, direction;
    quad slowness;
    quad_int forward; /* all bits set along the axes on which it rises */
};

/* How far the ray can go without meeting the side that it seeks; 0 if it may be there already. */
static inline float clear_distance(const struct field *field, const struct march *march, quad place,
                                   int sought)
{
    const float nudge = 0.02F; /* into the next brick */
    const int *counts = field->brick_counts;
    quad_int brick = __builtin_convertvector(clamp_place(field, place), quad_int) >> BRICK_SHIFT;
    if (field->bricks[(brick[2] * counts[1] + brick[1]) * counts[0] + brick[0]] & sought)
        return 0;
    quad face = __builtin_convertvector((brick - march->forward) << BRICK_SHIFT, quad);
    quad ways = quad_choose((face > 0) & (face <= field->last), (face - place) * march->slowness,
                            (quad){INFINITY, INFINITY, INFINITY});
    return max_float(min_float(min_float(ways[0], ways[1]), ways[2]), 0) + nudge;
}

/* Closes in on the surface between two distances on either side of it, by false position. */
static float refine(const struct field *field, const struct march *march, float before, float after,
                    float excess_after)
{
    float excess_before =
        interpolate(field, march->start + before * march->direction) - field->surface;
    if (excess_before * excess_after >= 0)
        return after;
    return before + (after - before) * excess_before / (excess_before - excess_after);
}

/* The first distance from `near` at which the ray is on the side that is sought, or INFINITY. */
static inline float seek(const struct field *field, const struct ray *ray, float near, float far,
                         int sought, float step)
{
    const float *toward = ray->direction.at;
    struct march march = {
        place_of(ray_at(ray, near)),
        {toward[0], toward[1], toward[2]},
        {ray_slowness(toward[0]), ray_slowness(toward[1]), ray_slowness(toward[2])}};
    march.forward = march.slowness > 0;
    float length = far - near;
    float distance = 0;
    while (distance <= length) {
        quad place = march.start + distance * march.direction;
        float clear = clear_distance(field, &march, place, sought);
        if (clear <= 0) {
            float excess = interpolate(field, place) - field->surface;
            if ((excess >= 0) == (sought == BRICK_INSIDE))
                return near +
                       refine(field, &march, max_float(distance - step, 0), distance, excess);
        }
        if (distance >= length)
            break;
        /* The last step is cut short, to find even a film that lies on the floor. */
        distance = clear > 0 ? distance + clear : min_float(distance + step, length);
    }
    return INFINITY;
}

float field_enter(const struct field *field, const struct ray *ray, float far)
{
    if (!field->values)
        return far;
    struct passage bounds = ray_through_box(ray, field->low, field->high);
    return min_float(seek(field, ray, max_float(bounds.near, 0), min_float(bounds.far, far),
                          BRICK_INSIDE, inward_step),
                     far);
}

float field_leave(const struct field *field, const struct ray *ray, float far)
{
    const float skin = 0.5F; /* for a ray that starts on the surface */
    return field->values ? min_float(seek(field, ray, skin, far, BRICK_OUTSIDE, outward_step), far)
                         : 0;
}
