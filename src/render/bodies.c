#include "render/bodies.h"

#include "render/color.h"

#include <math.h>

enum { EDGE_STEPS = 3, BEVEL_STEPS = 8 };

float bodies_part_radius(const struct posed_part *part)
{
    const float *half = part->half;
    return sqrtf(half[0] * half[0] + half[1] * half[1] + half[2] * half[2]) + part->radius;
}

/* A ball is chequered in quarters. Any other shape shows its rotation by its outline. */
uint32_t bodies_part_color(const struct posed_part *part, const float point[3], int dimensions)
{
    if (part->half[0] > 0 || part->half[1] > 0)
        return part->color;
    bool dark = (posed_part_along(part, point, 0, dimensions) < 0) !=
                (posed_part_along(part, point, 1, dimensions) < 0);
    return dark ? color_shade(part->color, -0.25F) : part->color;
}

static float min_half_width(const struct posed_part *part, int dimensions)
{
    float half = min_float(part->half[0], part->half[1]);
    return (dimensions == 3 ? min_float(half, part->half[2]) : half) + part->radius;
}

/* The distance to the nearest part of the same body, so that parts join without a seam. */
static float body_distance(const struct view *view, const struct posed_part *part,
                           const float point[3])
{
    float nearest = INFINITY;
    for (size_t i = 0; i < view->part_count; i++)
        if (view->parts[i].body == part->body)
            nearest = min_float(
                nearest, posed_part_distance(&view->parts[i], point, view->extent.dimensions));
    return nearest;
}

/* Lit from above and to the left. `width` is in cells. */
static float bevel_light(const struct view *view, const struct ortho *ortho,
                         const struct posed_part *part, const float point[3], float width)
{
    float light = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        float beside[3] = {point[0], point[1], point[2]};
        beside[ortho->axes[ACROSS]] -= (float)sign * 0.6F * width;
        beside[ortho->axes[UP]] += (float)sign * width;
        light +=
            (float)sign * clamp_float(0.5F + 2 * body_distance(view, part, beside) / width, 0, 1);
    }
    return color_quantise(0.28F * light, BEVEL_STEPS);
}

static void draw_part(const struct render_context *context, const struct posed_part *part)
{
    const float min_half_pixels = 0.6F;
    const struct ortho *ortho = &context->ortho;
    int dimensions = context->view->extent.dimensions;
    float scale = (float)ortho->scale[UP];
    float dilation = max_float(min_half_pixels - min_half_width(part, dimensions) * scale, 0);
    float bevel = max_float(1 / scale, 0.5F);
    struct rectangle area = ortho_around(ortho, part->centre, bodies_part_radius(part) * scale + 2);
    float point[3];
    point[ortho->axes[BEHIND]] = (float)ortho->slice + 0.5F;
    for (int y = area.top; y < area.bottom; y++) {
        point[ortho->axes[UP]] = (float)ortho_up(ortho, y + 0.5);
        for (int x = area.left; x < area.right; x++) {
            point[ortho->axes[ACROSS]] = (float)ortho_across(ortho, x + 0.5);
            float distance = posed_part_distance(part, point, dimensions);
            float cover = color_quantise(clamp_float(0.5F + dilation - distance * scale, 0, 1),
                                         context->hard_edges ? 1 : EDGE_STEPS);
            if (cover <= 0)
                continue;
            uint32_t color = bodies_part_color(part, point, dimensions);
            if (distance > -2 * bevel && !context->framing->flat)
                color = color_shade(color, bevel_light(context->view, ortho, part, point, bevel));
            struct pixel *pixel = canvas_at(context->canvas, x, y);
            *pixel = pixel_solid(color_mix(pixel_blend(*pixel), color, cover),
                                 cover > 0.5F ? MATERIAL_WALL : pixel->material);
        }
    }
}

void bodies_draw(const struct render_context *context)
{
    for (size_t i = 0; i < context->view->part_count; i++)
        draw_part(context, &context->view->parts[i]);
}
