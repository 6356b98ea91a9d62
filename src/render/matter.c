#include "render/matter.h"

#include "render/aura.h"
#include "render/color.h"

#include <math.h>

enum {
    GRAIN_SHADES = 4,
    LIGHT_STEPS = 12, /* between a material's colour and black */
    HEAT_STEPS = 6,
};

static const float grain_contrast = 0.6F; /* lightest less darkest, at grain=1 */
static const float edge_light = 0.17F;    /* on what faces the sky */
static const float sparse = 0.4F; /* in a reduced picture, a tile with less holds only spray */

/* Where a tile is, for those who colour it. */
struct site {
    const struct tiles *tiles;
    const struct tile *tile;
    const struct appearance *appearance;
    int x, y; /* the places of its column and row */
};

static struct site site_at(const struct tiles *tiles, int column, int row)
{
    const struct tile *tile = tiles_at(tiles, column, row);
    return (struct site){tiles, tile, &tiles->drawing->view->appearances[tile->material],
                         tiles->columns[column].place, tiles->rows[row].place};
}

float matter_depth_light(const struct drawing *drawing, float depth)
{
    const float at_surface = 0.25F;
    const float in_the_abyss = -0.65F;
    float halfway = 0.22F * (float)drawing->view->extent.size[AXIS_Y];
    return at_surface + (in_the_abyss - at_surface) * depth / (depth + halfway);
}

uint32_t matter_shade(const struct drawing *drawing, uint32_t color, float light)
{
    return color_shade(color, color_step(light, drawing->crisp ? 20 : 48));
}

static float grain_light(const struct site *site)
{
    int shade = (int)(noise_at(site->x, site->y, 0) * GRAIN_SHADES);
    return ((float)shade / (GRAIN_SHADES - 1) - 0.5F) * grain_contrast * site->appearance->grain;
}

static bool faces_sky(const struct site *site)
{
    return tile_is_open(site->tile - site->tiles->pitch);
}

static uint32_t fixed_color(const struct site *site)
{
    bool top = site->tile[-site->tiles->pitch].kind != KIND_FIXED;
    bool underside = site->tile[site->tiles->pitch].kind != KIND_FIXED;
    float bevel = top == underside ? 0 : top ? edge_light : -edge_light;
    return color_shade(site->appearance->color, grain_light(site) + bevel);
}

static uint32_t powder_color(const struct site *site)
{
    return color_shade(site->appearance->color, faces_sky(site) ? edge_light : grain_light(site));
}

static uint32_t liquid_color(const struct site *site)
{
    float light = matter_depth_light(site->tiles->drawing, site->tile->depth);
    if (faces_sky(site)) {
        light = matter_depth_light(site->tiles->drawing, 0);
        light += site->tile[site->tiles->pitch].kind == KIND_LIQUID ? edge_light / 2 : 0;
    } else { /* long flat patches, like the play of light in water */
        light += (noise_smooth((float)site->x / 7, (float)site->y / 1.5F, 1) - 0.5F) *
                 (1.0F / LIGHT_STEPS + grain_contrast * site->appearance->grain / 2);
    }
    return color_shade(site->appearance->color, color_step(light, LIGHT_STEPS));
}

/* Embers are speckled, and a melt has bright veins between plates of crust. */
static uint32_t glowing_color(const struct site *site)
{
    float speck = noise_at(site->x, site->y, 3) - 0.5F;
    float heat = 1.3F * speck;
    if (site->tile->kind == KIND_LIQUID) {
        float from_vein = fabsf(noise_smooth((float)site->x / 7, (float)site->y / 4, 4) - 0.5F);
        heat = faces_sky(site) ? 0.7F + 0.5F * speck : 0.5F - 3 * from_vein + 0.3F * speck;
    }
    return color_heat(site->appearance->color,
                      color_step(heat * site->appearance->glow, HEAT_STEPS));
}

static uint32_t site_color(const struct site *site)
{
    if (site->tiles->drawing->framing->flat)
        return site->appearance->color;
    if (aura_shines(site->appearance))
        return glowing_color(site);
    if (site->tile->kind == KIND_FIXED)
        return fixed_color(site);
    if (site->tile->amount < sparse)
        return color_shade(site->appearance->color, -0.25F);
    return site->tile->kind == KIND_LIQUID ? liquid_color(site) : powder_color(site);
}

static void draw_tile(const struct tiles *tiles, int column, int row)
{
    struct site site = site_at(tiles, column, row);
    tiles_paint(tiles, column, row, pixel_solid(site_color(&site), site.tile->material));
}

void matter_draw_fixed(const struct tiles *tiles)
{
    for (int row = 0; row < tiles->height; row++)
        for (int column = 0; column < tiles->width; column++)
            if (tiles_at(tiles, column, row)->kind == KIND_FIXED)
                draw_tile(tiles, column, row);
}

bool matter_draw_grains(struct tiles *tiles)
{
    bool flat = tiles->drawing->framing->flat;
    if (!flat) {
        tiles_measure_depth(tiles);
        if (!aura_draw(tiles))
            return false;
    }
    for (int row = 0; row < tiles->height; row++) {
        for (int column = 0; column < tiles->width; column++) {
            const struct tile *tile = tiles_at(tiles, column, row);
            if (!tile_is_open(tile) || (flat && tile->kind == KIND_GAS && tile->amount >= sparse))
                draw_tile(tiles, column, row);
        }
    }
    return true;
}
