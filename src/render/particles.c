#include "render/particles.h"

#include "render/color.h"
#include "render/sheet.h"

#include <math.h>

/* Particles lie about a cell apart. A wider kernel gives a smoother surface and blunter detail. */
static const float kernel_cells = 1.8F;
static const float least_kernel_pixels = 1.4F;

static const float droplet_cells = 0.5F; /* the radius of a particle that is alone */
static const float least_droplet_pixels = 0.6F;
static const float lonely_density = 0.5F;

/* Adds the kernel (1 - r²/h²)², scaled so that particles a cell apart sum to 1. */
static void splat(const struct sheet *sheet, const struct particle *particle, float reach)
{
    const struct pane *pane = sheet->pane;
    float scale = (float)pane->scale[UP];
    float height = 3 * scale * scale / ((float)PI * reach * reach);
    float centre_x = (float)pane_x(pane, particle->position[AXIS_X]) - 0.5F;
    float centre_y = (float)pane_y(pane, particle->position[AXIS_Y]) - 0.5F;
    struct rectangle area = pane_around(pane, particle->position, reach);
    float narrowness = 1 / (reach * reach);
    for (int y = area.top; y < area.bottom; y++) {
        float down = (float)y - centre_y;
        for (int x = area.left; x < area.right; x++) {
            float across = (float)x - centre_x;
            float nearness = 1 - (across * across + down * down) * narrowness;
            if (nearness <= 0)
                continue;
            struct wetness *wetness = sheet_at(sheet, x - pane->inside.left, y - pane->inside.top);
            wetness_add(wetness, height * nearness * nearness, particle->material,
                        particle->pressure, particle->velocity);
        }
    }
}

/* The way from a particle to the centre of a pixel, to the right and downward, and its length. */
static float offset_to(const struct pane *pane, const struct particle *particle, int x, int y,
                       float offset[2])
{
    offset[0] = (float)(x + 0.5 - pane_x(pane, particle->position[AXIS_X]));
    offset[1] = (float)(y + 0.5 - pane_y(pane, particle->position[AXIS_Y]));
    return sqrtf(offset[0] * offset[0] + offset[1] * offset[1]);
}

/* A particle with few neighbours is too faint for a surface, so it is given a disc of its own. */
static void add_droplet(const struct sheet *sheet, const struct particle *particle)
{
    const struct pane *pane = sheet->pane;
    const struct rectangle *inside = &pane->inside;
    struct rectangle own = pane_around(pane, particle->position, 0.5F);
    if (own.left == own.right || own.top == own.bottom ||
        sheet_at(sheet, own.left - inside->left, own.top - inside->top)->density > lonely_density)
        return;
    float scale = (float)pane->scale[UP];
    float reach = max_float(droplet_cells * scale, min_float(least_droplet_pixels, scale)) + 0.5F;
    struct rectangle area = pane_around(pane, particle->position, reach);
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            struct wetness *wetness = sheet_at(sheet, x - inside->left, y - inside->top);
            float offset[2];
            wetness->droplet =
                clamp_float(reach - offset_to(pane, particle, x, y, offset), wetness->droplet, 1);
        }
    }
}

static struct pixel bead_pixel(const struct drawing *drawing, const struct particle *particle)
{
    if (drawing->map.kind == MAP_MATERIAL)
        return pixel_solid(drawing->view->appearances[particle->material].color,
                           particle->material);
    return pixel_solid(map_color(&drawing->map, particle->pressure, particle->velocity),
                       PIXEL_SHADED);
}

/* A shaded disc, or one pixel where there is no room for more. Beads that share a pixel lighten it,
 * so that they can still be seen to move. */
static void draw_bead(const struct drawing *drawing, const struct pane *pane,
                      const struct particle *particle)
{
    const float least_disc = 1.1F;
    float radius = 0.42F * (float)pane->scale[UP];
    struct pixel bead = bead_pixel(drawing, particle);
    struct rectangle area =
        pane_around(pane, particle->position, radius < least_disc ? 0.5F : radius + 1);
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            struct pixel *pixel = canvas_at(drawing->canvas, x, y);
            if (radius < least_disc) {
                bool shared = pixel->material == bead.material && bead.material != PIXEL_SHADED;
                *pixel = pixel_solid(color_shade(bead.color, shared ? 0.4F : 0), bead.material);
                continue;
            }
            float offset[2];
            float cover = color_step(radius + 0.5F - offset_to(pane, particle, x, y, offset),
                                     drawing->crisp ? 1 : 3);
            uint32_t color =
                color_shade(bead.color, color_step(-0.25F * (offset[0] + offset[1]) / radius, 6));
            if (cover > 0)
                *pixel = pixel_solid(color_mix(pixel->color, color, cover),
                                     cover > 0.5F ? bead.material : pixel->material);
        }
    }
}

bool particles_draw(const struct drawing *drawing, const struct pane *pane)
{
    const struct view *view = drawing->view;
    enum look_style style = (enum look_style)look_choice(&drawing->framing->look, LOOK_STYLE);
    if (style == STYLE_PARTICLES) {
        for (size_t i = 0; i < view->particle_count; i++)
            draw_bead(drawing, pane, &view->particles[i]);
        return true;
    }
    struct sheet sheet;
    if (!sheet_create(drawing, pane, &sheet))
        return false;
    float reach = max_float(kernel_cells * (float)pane->scale[UP], least_kernel_pixels);
    for (size_t i = 0; i < view->particle_count; i++)
        splat(&sheet, &view->particles[i], reach);
    for (size_t i = 0; i < view->particle_count; i++)
        add_droplet(&sheet, &view->particles[i]);
    /* A triangle of this reach has the kernel's variance. */
    return sheet_draw(&sheet, style, 0.87F * reach);
}
