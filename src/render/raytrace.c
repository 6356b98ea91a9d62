#include "render/raytrace.h"

#include "render/bodies.h"
#include "render/color.h"

static const uint32_t floor_colors[2] = {0x585858, 0x3a3a3a};
static const uint32_t side_colors[AXIS_COUNT] = {0x1c1c1c, 0x1c1c1c, 0x262626};
static const uint32_t sky_color = 0xafd7ff;
static const float floor_luma = 0.18F; /* between those of its squares, in shadow */

static const float refractive_index = 1.33F;

/* The nearest opaque surface along a ray. */
struct obstacle {
    float distance;
    enum { OBSTACLE_BOX, OBSTACLE_WALL, OBSTACLE_BODY } kind;
    int axis; /* of the face of the box */
    const struct posed_part *part;
};

static inline struct float3 to_samples(const struct raytracer *tracer, struct float3 cells)
{
    return float3_add_scaled(tracer->low, 1 / tracer->stride, cells);
}

static struct float3 to_cells(const struct raytracer *tracer, struct float3 samples)
{
    return float3_scale(float3_add_scaled(samples, -1, tracer->low), tracer->stride);
}

bool raytrace_prepare(struct raytracer *tracer, const struct render_context *context,
                      struct float3 right, struct float3 forward)
{
    const struct view *view = context->view;
    const int *size = view->extent.size;
    *tracer = (struct raytracer){.context = context, .stride = (float)view->request.stride};
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        tracer->low.at[axis] = (float)-view->request.region.low[axis] / tracer->stride;
    tracer->high =
        to_samples(tracer, (struct float3){{(float)size[0], (float)size[1], (float)size[2]}});
    struct float3 sun = float3_add_scaled((struct float3){{0, 1, 0}}, -0.75F, right);
    tracer->sun = float3_normalise(float3_add_scaled(sun, -0.3F, forward));
    float breadth = sqrtf((float)size[AXIS_X] * (float)size[AXIS_Z]) / tracer->stride;
    tracer->half_depth = breadth / 9;
    tracer->square_side = breadth / (context->hard_edges ? 4 : 6);
    tracer->draws_particles = view->request.extras & VIEW_PARTICLES &&
                              look_choice(&context->framing->look, LOOK_STYLE) == STYLE_PARTICLES;
    return volume_build(context->scratch, view, &tracer->volume);
}

bool raytrace_is_submerged(const struct raytracer *tracer, struct float3 point)
{
    const struct voxel_grid *liquid = &tracer->volume.liquid;
    return voxel_grid_value(liquid, to_samples(tracer, point)) >= liquid->iso_value;
}

/* Sphere tracing, within the part's bounding sphere. In cells. */
static float intersect_part(const struct posed_part *part, const struct ray *ray, float far)
{
    enum { STEP_LIMIT = 48 };
    const float touching = 0.02F;
    struct float3 centre = {{part->centre[0], part->centre[1], part->centre[2]}};
    struct float3 offset = float3_add_scaled(centre, -1, ray->origin);
    float nearest = float3_dot(offset, ray->direction);
    float reach = bodies_part_radius(part) + touching;
    float spare = reach * reach - float3_dot(offset, offset) + nearest * nearest;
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
static struct obstacle find_obstacle(const struct raytracer *tracer, const struct ray *ray)
{
    const struct view *view = tracer->context->view;
    struct ray_interval box = ray_intersect_box(ray, tracer->low, tracer->high);
    struct obstacle obstacle = {max_float(box.far, 0), OBSTACLE_BOX, box.far_axis};
    float wall = voxel_grid_enter(&tracer->volume.walls, ray, obstacle.distance);
    if (wall < obstacle.distance)
        obstacle = (struct obstacle){wall, OBSTACLE_WALL};
    struct ray in_cells = {to_cells(tracer, ray->origin), ray->direction};
    for (size_t i = 0; i < view->part_count; i++) {
        float far = obstacle.distance * tracer->stride;
        float distance = intersect_part(&view->parts[i], &in_cells, far);
        if (distance < far)
            obstacle =
                (struct obstacle){distance / tracer->stride, OBSTACLE_BODY, 0, &view->parts[i]};
    }
    return obstacle;
}

static struct float3 part_normal(const struct posed_part *part, struct float3 point)
{
    const float step = 0.05F;
    float here = posed_part_distance(part, point.at, 3);
    struct float3 rise;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        struct float3 beside = point;
        beside.at[axis] += step;
        rise.at[axis] = posed_part_distance(part, beside.at, 3) - here;
    }
    return float3_normalise(rise);
}

/* For color_shade(): about -0.55 away from the light and 0.25 toward it. */
static float diffuse_light(const struct raytracer *tracer, struct float3 normal)
{
    return 0.55F * max_float(float3_dot(normal, tracer->sun), -0.5F) - 0.27F;
}

static uint32_t box_color(const struct raytracer *tracer, const struct ray *ray,
                          struct float3 point, int axis)
{
    if (axis != AXIS_Y || ray->direction.at[AXIS_Y] > 0)
        return side_colors[axis];
    struct float3 place = float3_add_scaled(point, -1, tracer->low);
    int square = (int)(place.at[AXIS_X] / tracer->square_side) +
                 (int)(place.at[AXIS_Z] / tracer->square_side);
    float depth = voxel_grid_value(&tracer->volume.floor_depth, point);
    return color_mix(floor_colors[square & 1], COLOR_BLACK, 0.5F * depth / (depth + 2));
}

/* The normal of the face of the box by which a ray enters. */
static struct float3 entry_normal(const struct ray *ray, int axis)
{
    struct float3 normal = {{0, 0, 0}};
    normal.at[axis] = ray->direction.at[axis] > 0 ? -1 : 1;
    return normal;
}

/* `entry` is the normal of anything that is met at once, because the ray starts inside it. */
static uint32_t obstacle_color(const struct raytracer *tracer, const struct ray *ray,
                               const struct obstacle *obstacle, struct float3 entry)
{
    struct float3 point = ray_at(ray, obstacle->distance);
    if (obstacle->kind == OBSTACLE_BOX)
        return box_color(tracer, ray, point, obstacle->axis);
    if (obstacle->kind == OBSTACLE_WALL) {
        struct float3 normal =
            obstacle->distance > 0 ? voxel_grid_normal(&tracer->volume.walls, point) : entry;
        return color_shade(tracer->context->view->appearances[MATERIAL_WALL].color,
                           1.2F * diffuse_light(tracer, normal) + 0.2F);
    }
    point = to_cells(tracer, point);
    return color_shade(bodies_part_color(obstacle->part, point.at, 3),
                       diffuse_light(tracer, part_normal(obstacle->part, point)) + 0.1F);
}

/* The fullest sample of liquid among the eight around a point. */
static size_t find_sample(const struct view *view, struct float3 point)
{
    int around[AXIS_COUNT][2];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        for (int side = 0; side < 2; side++)
            around[axis][side] = (int)clamp_float(point.at[axis] + (float)side - 0.5F, 0,
                                                  (float)max_int(view->size[axis] - 1, 0));
    size_t best = 0;
    float best_amount = -1;
    for (int corner = 0; corner < 8; corner++) {
        size_t sample = view_index(view, around[AXIS_X][corner & 1],
                                   around[AXIS_Y][corner >> 1 & 1], around[AXIS_Z][corner >> 2]);
        if (view->amount[sample] > best_amount &&
            view->appearances[view->material[sample]].kind != KIND_FIXED) {
            best_amount = view->amount[sample];
            best = sample;
        }
    }
    return best;
}

size_t raytrace_sample_at(const struct raytracer *tracer, struct float3 point)
{
    return find_sample(tracer->context->view, to_samples(tracer, point));
}

static uint32_t liquid_color(const struct raytracer *tracer, struct float3 point)
{
    const struct render_context *context = tracer->context;
    size_t sample = find_sample(context->view, point);
    if (context->map.field)
        return color_map_lookup(&context->map, view_value(context->view, sample));
    return context->view->appearances[context->view->material[sample]].color;
}

/* Snell's law. */
static struct float3 refract(struct float3 direction, struct float3 normal)
{
    float ratio = 1 / refractive_index;
    float cosine = max_float(-float3_dot(direction, normal), 0);
    float inner = sqrtf(1 - ratio * ratio * (1 - cosine * cosine));
    return float3_normalise(
        float3_add_scaled(float3_scale(direction, ratio), ratio * cosine - inner, normal));
}

/* The reflection of the sky, stronger at a grazing angle, and a Phong highlight. */
static uint32_t add_reflections(const struct raytracer *tracer, uint32_t color,
                                struct float3 direction, struct float3 normal)
{
    float cosine = clamp_float(-float3_dot(direction, normal), 0, 1);
    float grazing = (1 - cosine) * (1 - cosine);
    struct float3 mirrored = float3_add_scaled(direction, 2 * cosine, normal);
    float sky = clamp_float(0.6F + mirrored.at[AXIS_Y], 0.2F, 1);
    float specular = max_float(float3_dot(mirrored, tracer->sun), 0);
    for (int i = 0; i < 4; i++)
        specular *= specular;
    int steps = tracer->context->hard_edges ? 8 : 128;
    color = color_mix(color, sky_color, color_quantise(0.7F * sky * grazing * grazing, steps));
    return color_mix(color, COLOR_WHITE, color_quantise(0.85F * specular, steps));
}

/* The samples of liquid over a point, if the column under it is full: the depth of a point in a
 * pool, and the shadow that a drop casts on the surface. */
static float overhead(const struct raytracer *tracer, struct float3 point)
{
    return max_float(voxel_grid_value(&tracer->volume.floor_depth, point) - point.at[AXIS_Y], 0);
}

/* Through the side of the box, liquid is seen as in an aquarium: darker with depth. */
static float liquid_light(const struct raytracer *tracer, struct float3 point, struct float3 normal,
                          bool open)
{
    float above = overhead(tracer, point);
    if (!open)
        return 0.45F * diffuse_light(tracer, normal) - 0.3F -
               0.25F * above / (above + 1.5F * tracer->half_depth);
    float shadow = max_float(above - 1, 0);
    return max_float(1.5F * diffuse_light(tracer, normal) - 0.2F - 0.4F * shadow / (shadow + 3),
                     -0.55F);
}

static uint32_t shade_liquid(const struct raytracer *tracer, const struct ray *ray, float distance,
                             struct float3 entry)
{
    const struct voxel_grid *liquid = &tracer->volume.liquid;
    struct float3 point = ray_at(ray, distance);
    bool open = distance > 0;
    struct float3 normal = open ? voxel_grid_normal(liquid, point) : entry;
    uint32_t own = liquid_color(tracer, float3_add_scaled(point, -0.5F, normal));
    if (tracer->context->map.field)
        return color_shade(own, 0.5F * diffuse_light(tracer, normal));

    struct ray inward = {point, open ? refract(ray->direction, normal) : ray->direction};
    struct obstacle obstacle = find_obstacle(tracer, &inward);
    float thickness = voxel_grid_leave(liquid, &inward, obstacle.distance);
    float through = tracer->half_depth / (tracer->half_depth + thickness);

    /* Thin liquid is pale. Of the box only the pattern shows through; of a body, the colour. */
    uint32_t behind = obstacle_color(tracer, &inward, &obstacle, normal);
    float light = liquid_light(tracer, point, normal, open) + (open ? 0.4F : 0.25F) * through;
    if (tracer->context->hard_edges) /* where pixels are few, the pattern would hide the waves */
        light = color_quantise(light, tracer->context->framing->flat ? 4 : 16);
    else
        light += through * clamp_float(5 * (color_luma(behind) - floor_luma), -0.3F, 0.3F);
    uint32_t color = color_shade(own, light);
    if (obstacle.kind != OBSTACLE_BOX)
        color = color_mix(color, behind, 0.7F * through);
    return open ? add_reflections(tracer, color, ray->direction, normal) : color;
}

struct ray_hit raytrace_hit(const struct raytracer *tracer, struct ray ray)
{
    ray.origin = to_samples(tracer, ray.origin);
    struct ray_interval box = ray_intersect_box(&ray, tracer->low, tracer->high);
    if (!(box.near < box.far))
        return (struct ray_hit){tracer->context->air, INFINITY};
    ray.origin = ray_at(&ray, box.near);
    struct float3 entry = entry_normal(&ray, box.near_axis);
    struct obstacle obstacle = find_obstacle(tracer, &ray);
    float to_liquid = tracer->draws_particles
                          ? obstacle.distance
                          : voxel_grid_enter(&tracer->volume.liquid, &ray, obstacle.distance);
    uint32_t color = to_liquid < obstacle.distance ? shade_liquid(tracer, &ray, to_liquid, entry)
                                                   : obstacle_color(tracer, &ray, &obstacle, entry);
    return (struct ray_hit){color, (box.near + to_liquid) * tracer->stride,
                            to_liquid < obstacle.distance || obstacle.kind != OBSTACLE_BOX};
}
