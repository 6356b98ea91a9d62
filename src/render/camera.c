#include "render/camera.h"

/* In diagonals of the box. A nearer eye gives a stronger perspective. */
static const float eye_distance = 2.2F;

/* Cells on the plane through the middle of the world, to the right and downward. */
struct outline {
    float low[2], high[2];
};

/* A camera with one pixel to a cell, and the middle of the world at pixel (0, 0). */
static struct camera orbit(const struct extent *extent, const struct look *look)
{
    float yaw = (float)(look->values[LOOK_YAW] * PI / 180);
    float pitch = (float)(look->values[LOOK_PITCH] * PI / 180);
    struct triple size = {{(float)extent->size[0], (float)extent->size[1], (float)extent->size[2]}};
    struct camera camera = {
        .right = {{cosf(yaw), 0, sinf(yaw)}},
        .up = {{-sinf(yaw) * sinf(pitch), cosf(pitch), cosf(yaw) * sinf(pitch)}},
        .forward = {{-sinf(yaw) * cosf(pitch), -sinf(pitch), cosf(yaw) * cosf(pitch)}},
        .distance = eye_distance * sqrtf(triple_dot(size, size)),
        .scale = 1,
    };
    camera.eye = triple_add(triple_scale(size, 0.5F), -camera.distance, camera.forward);
    return camera;
}

static struct outline outline_box(const struct camera *camera, const struct extent *extent)
{
    struct outline outline = {{0, 0}, {0, 0}};
    for (int corner = 0; corner < 8; corner++) {
        struct triple point;
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            point.at[axis] = corner >> axis & 1 ? (float)extent->size[axis] : 0;
        point = camera_project(camera, point);
        for (int side = 0; side < 2; side++) {
            outline.low[side] = min_float(outline.low[side], point.at[side]);
            outline.high[side] = max_float(outline.high[side], point.at[side]);
        }
    }
    return outline;
}

struct camera camera_aim(const struct framing *framing)
{
    const float margin = 0.02F; /* of the picture, on each side */
    struct camera camera = orbit(&framing->extent, &framing->look);
    struct outline outline = outline_box(&camera, &framing->extent);
    const float room[2] = {(float)max_int(framing->width, 1), (float)max_int(framing->height, 1)};
    const float focus[2] = {(float)framing->look.values[LOOK_X],
                            1 - (float)framing->look.values[LOOK_Y]};
    float fit = min_float(room[0] / (outline.high[0] - outline.low[0]),
                          room[1] / (outline.high[1] - outline.low[1]));
    camera.scale = fit * (1 - 2 * margin) * (float)framing->look.values[LOOK_ZOOM];
    for (int side = 0; side < 2; side++) {
        float length = (outline.high[side] - outline.low[side]) * camera.scale;
        float slack = max_float(length - room[side], 0) / 2;
        float pan = clamp_float((0.5F - focus[side]) * length, -slack, slack);
        camera.centre[side] = (room[side] - length) / 2 - outline.low[side] * camera.scale + pan;
    }
    return camera;
}

void camera_natural_size(const struct extent *extent, const struct look *look, int size[2])
{
    struct camera camera = orbit(extent, look);
    struct outline outline = outline_box(&camera, extent);
    for (int side = 0; side < 2; side++)
        size[side] = (int)ceilf(outline.high[side] - outline.low[side]);
}

struct ray camera_ray(const struct camera *camera, float x, float y)
{
    float spread = 1 / (camera->scale * camera->distance);
    struct triple direction =
        triple_add(camera->forward, (x - camera->centre[0]) * spread, camera->right);
    direction = triple_add(direction, (camera->centre[1] - y) * spread, camera->up);
    return (struct ray){camera->eye, triple_unit(direction)};
}

struct triple camera_project(const struct camera *camera, struct triple point)
{
    struct triple offset = triple_add(point, -1, camera->eye);
    float ahead = max_float(triple_dot(offset, camera->forward), 1e-3F * camera->distance);
    float scale = camera->scale * camera->distance / ahead;
    return (struct triple){{camera->centre[0] + scale * triple_dot(offset, camera->right),
                            camera->centre[1] - scale * triple_dot(offset, camera->up),
                            sqrtf(triple_dot(offset, offset))}};
}
