#include "render/trace.h"

#include "render/color.h"
#include "render/solids.h"

static const uint32_t floor_colors[2] = {0x585858, 0x3a3a3a};
static const uint32_t side_colors[AXIS_COUNT] = {0x1c1c1c, 0x1c1c1c, 0x262626};
static const uint32_t sky_color = 0xafd7ff;
static const float floor_luma = 0.18F; /* between those of its squares, in shadow */

static const float refractive_index = 1.33F;

/* Something that light does not pass. */
struct obstacle {
    float distance;
    enum { OBSTACLE_BOX, OBSTACLE_WALL, OBSTACLE_SOLID } kind;
    int axis; /* of the face of the box */
    const struct posed_part *part;
};

static inline struct triple to_samples(const struct tracer *tracer, struct triple cells)
{
    return triple_add(tracer->low, 1 / tracer->stride, cells);
}

static struct triple to_cells(const struct tracer *tracer, struct triple samples)
{
    return triple_scale(triple_add(samples, -1, tracer->low), tracer->stride);
}

bool tracer_prepare(struct tracer *tracer, const struct drawing *drawing, struct triple right,
                    struct triple forward)
{
    const struct view *view = drawing->view;
    const int *size = view->extent.size;
    *tracer = (struct tracer){.drawing = drawing, .stride = (float)view->request.stride};
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        tracer->low.at[axis] = (float)-view->request.region.low[axis] / tracer->stride;
    tracer->high =
        to_samples(tracer, (struct triple){{(float)size[0], (float)size[1], (float)size[2]}});
    struct triple sun = triple_add((struct triple){{0, 1, 0}}, -0.75F, right);
    tracer->sun = triple_unit(triple_add(sun, -0.3F, forward));
    float breadth = sqrtf((float)size[AXIS_X] * (float)size[AXIS_Z]) / tracer->stride;
    tracer->clarity = breadth / 9;
    tracer->tile = breadth / (drawing->crisp ? 4 : 6);
    tracer->beads = view->request.extras & VIEW_PARTICLES &&
                    look_choice(&drawing->framing->look, LOOK_STYLE) == STYLE_PARTICLES;
    return volume_build(drawing, &tracer->volume);
}

bool tracer_is_submerged(const struct tracer *tracer, struct triple point)
{
    const struct field *liquid = &tracer->volume.liquid;
    return field_value(liquid, to_samples(tracer, point)) >= liquid->surface;
}

/* Steps along the ray by the distance to the part, within the ball that holds it. In cells. */
static float find_solid(const struct posed_part *part, const struct ray *ray, float far)
{
    enum { STEP_LIMIT = 48 };
    const float touching = 0.02F;
    struct triple centre = {{part->centre[0], part->centre[1], part->centre[2]}};
    struct triple offset = triple_add(centre, -1, ray->origin);
    float nearest = triple_dot(offset, ray->direction);
    float reach = solid_reach(part) + touching;
    float spare = reach * reach - triple_dot(offset, offset) + nearest * nearest;
    if (spare < 0)
        return far;
    float end = min_float(nearest + sqrtf(spare), far);
    float distance = max_float(nearest - sqrtf(spare), 0);
    for (int step = 0; step < STEP_LIMIT && distance < end; step++) {
        float gap = posed_part_distance(part, ray_at(ray, distance).at, 3);
        if (gap < touching)
            return distance;
        distance += gap;
    }
    return far;
}

/* For a ray that starts within the box. */
static struct obstacle find_obstacle(const struct tracer *tracer, const struct ray *ray)
{
    const struct view *view = tracer->drawing->view;
    struct passage box = ray_through_box(ray, tracer->low, tracer->high);
    struct obstacle obstacle = {max_float(box.far, 0), OBSTACLE_BOX, box.far_axis};
    float wall = field_enter(&tracer->volume.walls, ray, obstacle.distance);
    if (wall < obstacle.distance)
        obstacle = (struct obstacle){wall, OBSTACLE_WALL};
    struct ray in_cells = {to_cells(tracer, ray->origin), ray->direction};
    for (size_t i = 0; i < view->part_count; i++) {
        float far = obstacle.distance * tracer->stride;
        float distance = find_solid(&view->parts[i], &in_cells, far);
        if (distance < far)
            obstacle =
                (struct obstacle){distance / tracer->stride, OBSTACLE_SOLID, 0, &view->parts[i]};
    }
    return obstacle;
}

static struct triple solid_normal(const struct posed_part *part, struct triple point)
{
    const float step = 0.05F;
    float here = posed_part_distance(part, point.at, 3);
    struct triple rise;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        struct triple beside = point;
        beside.at[axis] += step;
        rise.at[axis] = posed_part_distance(part, beside.at, 3) - here;
    }
    return triple_unit(rise);
}

/* For color_shade(): about -0.55 away from the light and 0.25 toward it. */
static float sunlight(const struct tracer *tracer, struct triple normal)
{
    return 0.55F * max_float(triple_dot(normal, tracer->sun), -0.5F) - 0.27F;
}

static uint32_t box_color(const struct tracer *tracer, const struct ray *ray, struct triple point,
                          int axis)
{
    if (axis != AXIS_Y || ray->direction.at[AXIS_Y] > 0)
        return side_colors[axis];
    struct triple place = triple_add(point, -1, tracer->low);
    int square = (int)(place.at[AXIS_X] / tracer->tile) + (int)(place.at[AXIS_Z] / tracer->tile);
    float cover = field_value(&tracer->volume.cover, point);
    return color_mix(floor_colors[square & 1], COLOR_BLACK, 0.5F * cover / (cover + 2));
}

/* The normal of the face of the box by which a ray enters. */
static struct triple entry_normal(const struct ray *ray, int axis)
{
    struct triple normal = {{0, 0, 0}};
    normal.at[axis] = ray->direction.at[axis] > 0 ? -1 : 1;
    return normal;
}

/* `cut` is the normal of anything that is met at once, because the ray starts inside it. */
static uint32_t obstacle_color(const struct tracer *tracer, const struct ray *ray,
                               const struct obstacle *obstacle, struct triple cut)
{
    struct triple point = ray_at(ray, obstacle->distance);
    if (obstacle->kind == OBSTACLE_BOX)
        return box_color(tracer, ray, point, obstacle->axis);
    if (obstacle->kind == OBSTACLE_WALL) {
        struct triple normal =
            obstacle->distance > 0 ? field_normal(&tracer->volume.walls, point) : cut;
        return color_shade(tracer->drawing->view->appearances[MATERIAL_WALL].color,
                           1.2F * sunlight(tracer, normal) + 0.2F);
    }
    point = to_cells(tracer, point);
    return color_shade(solid_color_at(obstacle->part, point.at, 3),
                       sunlight(tracer, solid_normal(obstacle->part, point)) + 0.1F);
}

/* The fullest sample of liquid among the eight around a point. */
static size_t find_sample(const struct view *view, struct triple point)
{
    int around[AXIS_COUNT][2];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        for (int side = 0; side < 2; side++)
            around[axis][side] = (int)clamp_float(point.at[axis] + (float)side - 0.5F, 0,
                                                  (float)max_int(view->size[axis] - 1, 0));
    size_t best = 0;
    float most = -1;
    for (int corner = 0; corner < 8; corner++) {
        size_t sample = view_index(view, around[AXIS_X][corner & 1],
                                   around[AXIS_Y][corner >> 1 & 1], around[AXIS_Z][corner >> 2]);
        if (view->amount[sample] > most &&
            view->appearances[view->material[sample]].kind != KIND_FIXED) {
            most = view->amount[sample];
            best = sample;
        }
    }
    return best;
}

size_t tracer_sample_at(const struct tracer *tracer, struct triple point)
{
    return find_sample(tracer->drawing->view, to_samples(tracer, point));
}

static uint32_t liquid_color(const struct tracer *tracer, struct triple point)
{
    const struct drawing *drawing = tracer->drawing;
    size_t sample = find_sample(drawing->view, point);
    if (drawing->map.kind != MAP_MATERIAL)
        return map_sample_color(&drawing->map, drawing->view, sample);
    return drawing->view->appearances[drawing->view->material[sample]].color;
}

/* Snell's law. */
static struct triple refract(struct triple direction, struct triple normal)
{
    float ratio = 1 / refractive_index;
    float cosine = max_float(-triple_dot(direction, normal), 0);
    float inner = sqrtf(1 - ratio * ratio * (1 - cosine * cosine));
    return triple_unit(triple_add(triple_scale(direction, ratio), ratio * cosine - inner, normal));
}

/* The sky, which is mirrored more at a grazing angle, and the glint of the sun. */
static uint32_t add_gloss(const struct tracer *tracer, uint32_t color, struct triple direction,
                          struct triple normal)
{
    float cosine = clamp_float(-triple_dot(direction, normal), 0, 1);
    float grazing = (1 - cosine) * (1 - cosine);
    struct triple mirrored = triple_add(direction, 2 * cosine, normal);
    float sky = clamp_float(0.6F + mirrored.at[AXIS_Y], 0.2F, 1);
    float glint = max_float(triple_dot(mirrored, tracer->sun), 0);
    for (int i = 0; i < 4; i++)
        glint *= glint;
    int steps = tracer->drawing->crisp ? 8 : 128;
    color = color_mix(color, sky_color, color_step(0.7F * sky * grazing * grazing, steps));
    return color_mix(color, COLOR_WHITE, color_step(0.85F * glint, steps));
}

/* The samples of liquid over a point, if the column under it is full: the depth of a point in a
 * pool, and the shadow that a drop casts on the surface. */
static float overhead(const struct tracer *tracer, struct triple point)
{
    return max_float(field_value(&tracer->volume.cover, point) - point.at[AXIS_Y], 0);
}

/* Through the side of the box, liquid is seen as in an aquarium: darker with depth. */
static float liquid_light(const struct tracer *tracer, struct triple point, struct triple normal,
                          bool open)
{
    float above = overhead(tracer, point);
    if (!open)
        return 0.45F * sunlight(tracer, normal) - 0.3F -
               0.25F * above / (above + 1.5F * tracer->clarity);
    float shadow = max_float(above - 1, 0);
    return max_float(1.5F * sunlight(tracer, normal) - 0.2F - 0.4F * shadow / (shadow + 3), -0.55F);
}

static uint32_t shade_liquid(const struct tracer *tracer, const struct ray *ray, float distance,
                             struct triple cut)
{
    const struct field *liquid = &tracer->volume.liquid;
    struct triple point = ray_at(ray, distance);
    bool open = distance > 0;
    struct triple normal = open ? field_normal(liquid, point) : cut;
    uint32_t own = liquid_color(tracer, triple_add(point, -0.5F, normal));
    if (tracer->drawing->map.kind != MAP_MATERIAL)
        return color_shade(own, 0.5F * sunlight(tracer, normal));

    struct ray inward = {point, open ? refract(ray->direction, normal) : ray->direction};
    struct obstacle obstacle = find_obstacle(tracer, &inward);
    float thickness = field_leave(liquid, &inward, obstacle.distance);
    float through = tracer->clarity / (tracer->clarity + thickness);

    /* Thin liquid is pale. Of the box only the pattern shows through; of a body, the colour. */
    uint32_t behind = obstacle_color(tracer, &inward, &obstacle, normal);
    float light = liquid_light(tracer, point, normal, open) + (open ? 0.4F : 0.25F) * through;
    if (tracer->drawing->crisp) /* where pixels are few, the pattern would hide the waves */
        light = color_step(light, tracer->drawing->framing->flat ? 4 : 16);
    else
        light += through * clamp_float(5 * (color_luma(behind) - floor_luma), -0.3F, 0.3F);
    uint32_t color = color_shade(own, light);
    if (obstacle.kind != OBSTACLE_BOX)
        color = color_mix(color, behind, 0.7F * through);
    return open ? add_gloss(tracer, color, ray->direction, normal) : color;
}

struct sighting tracer_follow(const struct tracer *tracer, struct ray ray)
{
    ray.origin = to_samples(tracer, ray.origin);
    struct passage box = ray_through_box(&ray, tracer->low, tracer->high);
    if (!(box.near < box.far))
        return (struct sighting){tracer->drawing->air, INFINITY};
    ray.origin = ray_at(&ray, box.near);
    struct triple cut = entry_normal(&ray, box.near_axis);
    struct obstacle obstacle = find_obstacle(tracer, &ray);
    float wet = tracer->beads ? obstacle.distance
                              : field_enter(&tracer->volume.liquid, &ray, obstacle.distance);
    uint32_t color = wet < obstacle.distance ? shade_liquid(tracer, &ray, wet, cut)
                                             : obstacle_color(tracer, &ray, &obstacle, cut);
    return (struct sighting){color, (box.near + wet) * tracer->stride,
                             wet < obstacle.distance || obstacle.kind != OBSTACLE_BOX};
}
