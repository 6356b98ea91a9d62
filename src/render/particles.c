#include "render/particles.h"

#include "render/color.h"
#include "render/density_field.h"

#include <math.h>

/* Particles lie about a cell apart. A wider kernel gives a smoother surface and blunter detail. */
static const float kernel_cells = 1.8F;
static const float min_kernel_pixels = 1.4F;

static const float droplet_cells = 0.5F; /* the radius of a particle that is alone */
static const float min_droplet_pixels = 0.6F;
static const float isolated_density = 0.5F;

/* Adds the kernel (1 - r²/h²)², scaled so that particles a cell apart sum to 1. */
static void splat(const struct density_field *liquid, const struct particle *particle,
                  float support)
{
    const struct ortho *ortho = &liquid->context->ortho;
    float scale = (float)ortho->scale[UP];
    float peak = 3 * scale * scale / ((float)PI * support * support);
    float centre_x = (float)ortho_x(ortho, particle->position[AXIS_X]) - 0.5F;
    float centre_y = (float)ortho_y(ortho, particle->position[AXIS_Y]) - 0.5F;
    struct rectangle area = ortho_around(ortho, particle->position, support);
    const float *value = liquid->context->map.field ? particle->value : particle->velocity;
    float inverse_square = 1 / (support * support);
    for (int y = area.top; y < area.bottom; y++) {
        float down = (float)y - centre_y;
        for (int x = area.left; x < area.right; x++) {
            float across = (float)x - centre_x;
            float falloff = 1 - (across * across + down * down) * inverse_square;
            if (falloff <= 0)
                continue;
            struct density_sample *sample =
                density_field_at(liquid, x - ortho->inside.left, y - ortho->inside.top);
            density_sample_add(sample, peak * falloff * falloff, particle->material, value);
        }
    }
}

/* The offset from a particle to the centre of a pixel, to the right and downward; returns its
 * length. */
static float offset_to(const struct ortho *ortho, const struct particle *particle, int x, int y,
                       float offset[2])
{
    offset[0] = (float)(x + 0.5 - ortho_x(ortho, particle->position[AXIS_X]));
    offset[1] = (float)(y + 0.5 - ortho_y(ortho, particle->position[AXIS_Y]));
    return sqrtf(offset[0] * offset[0] + offset[1] * offset[1]);
}

/* A particle with few neighbours is too faint for a surface, so it is given a disc of its own. */
static void add_droplet(const struct density_field *liquid, const struct particle *particle)
{
    const struct ortho *ortho = &liquid->context->ortho;
    const struct rectangle *inside = &ortho->inside;
    struct rectangle own = ortho_around(ortho, particle->position, 0.5F);
    if (rectangle_is_empty(own) ||
        density_field_at(liquid, own.left - inside->left, own.top - inside->top)->density >
            isolated_density)
        return;
    float scale = (float)ortho->scale[UP];
    float support = max_float(droplet_cells * scale, min_float(min_droplet_pixels, scale)) + 0.5F;
    struct rectangle area = ortho_around(ortho, particle->position, support);
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            struct density_sample *sample =
                density_field_at(liquid, x - inside->left, y - inside->top);
            float offset[2];
            sample->droplet =
                clamp_float(support - offset_to(ortho, particle, x, y, offset), sample->droplet, 1);
        }
    }
}

static struct pixel particle_pixel(const struct render_context *context,
                                   const struct particle *particle)
{
    if (!context->map.field)
        return pixel_solid(context->view->appearances[particle->material].color,
                           particle->material);
    return pixel_solid(color_map_lookup(&context->map, particle->value), PIXEL_SHADED);
}

/* A shaded disc, or one pixel where there is no room for more. Particles that share a pixel lighten
 * it, so that they can still be seen to move. */
static void draw_particle(const struct render_context *context, const struct particle *particle)
{
    const float min_disc_radius = 1.1F;
    const struct ortho *ortho = &context->ortho;
    float radius = 0.42F * (float)ortho->scale[UP];
    struct pixel own = particle_pixel(context, particle);
    struct rectangle area =
        ortho_around(ortho, particle->position, radius < min_disc_radius ? 0.5F : radius + 1);
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            struct pixel *pixel = canvas_at(context->canvas, x, y);
            if (radius < min_disc_radius) {
                bool shared = pixel->material == own.material && own.material != PIXEL_SHADED;
                *pixel = pixel_solid(color_shade(own.color, shared ? 0.4F : 0), own.material);
                continue;
            }
            float offset[2];
            float cover = color_quantise(radius + 0.5F - offset_to(ortho, particle, x, y, offset),
                                         context->hard_edges ? 1 : 3);
            uint32_t color = color_shade(
                own.color, color_quantise(-0.25F * (offset[0] + offset[1]) / radius, 6));
            if (cover > 0)
                *pixel = pixel_solid(color_mix(pixel->color, color, cover),
                                     cover > 0.5F ? own.material : pixel->material);
        }
    }
}

bool particles_draw(const struct render_context *context)
{
    const struct view *view = context->view;
    if (look_choice(&context->framing->look, LOOK_STYLE) == STYLE_PARTICLES) {
        for (size_t i = 0; i < view->particle_count; i++)
            draw_particle(context, &view->particles[i]);
        return true;
    }
    struct density_field liquid;
    if (!density_field_create(context, &liquid))
        return false;
    float support = max_float(kernel_cells * (float)context->ortho.scale[UP], min_kernel_pixels);
    for (size_t i = 0; i < view->particle_count; i++)
        splat(&liquid, &view->particles[i], support);
    for (size_t i = 0; i < view->particle_count; i++)
        add_droplet(&liquid, &view->particles[i]);
    /* A triangular kernel of this radius has the same variance. */
    return density_field_draw(&liquid, 0.87F * support);
}
