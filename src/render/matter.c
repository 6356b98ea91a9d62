#include "render/matter.h"

#include "render/color.h"

enum {
    GRAIN_SHADES = 4,
    LIGHT_STEPS = 12, /* between a material's colour and black */
    HEAT_STEPS = 6,
    HALO_STEPS = 4,
};

static const float grain_contrast = 0.6F; /* lightest less darkest, at grain=1 */
static const float edge_light = 0.17F;     /* on what faces the sky */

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

static float grain_light(const struct site *site)
{
    int shade = (int)(noise_at(site->x, site->y, 0) * GRAIN_SHADES);
    return ((float)shade / (GRAIN_SHADES - 1) - 0.5F) * grain_contrast * site->appearance->grain;
}

static bool faces_sky(const struct site *site)
{
    return tile_is_open(site->tile - site->tiles->pitch);
}

/* The share of the eight tiles around that are of the same material. */
static float crowding(const struct site *site)
{
    int count = -1;
    for (int row = -1; row <= 1; row++)
        for (int column = -1; column <= 1; column++)
            count += site->tile[row * site->tiles->pitch + column].material == site->tile->material;
    return (float)count / 8;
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
    if (faces_sky(site))
        light = matter_depth_light(site->tiles->drawing, 0) + edge_light;
    else /* long flat patches, like the play of light in water */
        light += (noise_smooth((float)site->x / 7, (float)site->y / 1.5F, 1) - 0.5F) *
                 (1.0F / LIGHT_STEPS + grain_contrast * site->appearance->grain / 2);
    return color_shade(site->appearance->color, color_step(light, LIGHT_STEPS));
}

/* A wisp is faint and a cloud is dense. */
static uint32_t gas_color(const struct site *site)
{
    float billow = noise_smooth((float)site->x / 4, (float)site->y / 3, 2) - 0.5F;
    float opacity = 0.4F + 0.45F * crowding(site) + 0.3F * billow;
    return color_mix(site->tiles->drawing->air, site->appearance->color, color_step(opacity, 6));
}

/* A flame is hottest in its midst, and flickers by rising through the noise. A melt has a crust. */
static uint32_t glowing_color(const struct site *site)
{
    float speck = noise_at(site->x, site->y, 3) - 0.5F;
    float heat;
    if (site->tile->kind == KIND_GAS) {
        heat = 1.35F * crowding(site) - 0.5F + 0.5F * speck;
    } else {
        float vein = noise_smooth((float)site->x / 5, (float)site->y / 3, 4) - 0.5F;
        heat = 1.1F * vein + 0.3F * speck + (faces_sky(site) ? 0.5F : 0);
    }
    return color_heat(site->appearance->color,
                      color_step(heat * site->appearance->glow, HEAT_STEPS));
}

static uint32_t site_color(const struct site *site)
{
    const float shining = 0.3F; /* a lesser glow gives a halo, but leaves the texture alone */
    if (site->tiles->drawing->framing->flat)
        return site->appearance->color;
    if (site->appearance->glow >= shining)
        return glowing_color(site);
    switch (site->appearance->kind) {
    case KIND_GAS:
        return gas_color(site);
    case KIND_LIQUID:
        return liquid_color(site);
    case KIND_POWDER:
        return powder_color(site);
    default:
        return fixed_color(site);
    }
}

static void draw_tile(const struct tiles *tiles, int column, int row)
{
    const float sparse = 0.4F; /* in a reduced picture, less than this is spray */
    struct site site = site_at(tiles, column, row);
    uint32_t color = site_color(&site);
    if (site.tile->amount < sparse && site.tile->kind != KIND_FIXED &&
        !tiles->drawing->framing->flat)
        color = color_mix(tiles->drawing->air, color, 0.6F);
    tiles_paint(tiles, column, row, pixel_solid(color, site.tile->material), 1);
}

void matter_draw_fixed(const struct tiles *tiles)
{
    for (int row = 0; row < tiles->height; row++)
        for (int column = 0; column < tiles->width; column++)
            if (tiles_at(tiles, column, row)->kind == KIND_FIXED)
                draw_tile(tiles, column, row);
}

/* Fills `light` with each tile's glow, and returns the material that gives most, or air. */
static int gather_glow(const struct tiles *tiles, float *light)
{
    const struct appearance *appearances = tiles->drawing->view->appearances;
    float totals[MATERIAL_LIMIT] = {0};
    for (int row = 0; row < tiles->height; row++) {
        for (int column = 0; column < tiles->width; column++, light++) {
            int material = tiles_at(tiles, column, row)->material;
            if (material != MATERIAL_AIR && appearances[material].glow > 0)
                totals[material] += *light = appearances[material].glow;
        }
    }
    int brightest = MATERIAL_AIR;
    for (int material = 0; material < MATERIAL_LIMIT; material++)
        if (totals[material] > totals[brightest])
            brightest = material;
    return brightest;
}

/* Lights the air around what glows. */
static bool draw_halo(const struct tiles *tiles)
{
    const struct drawing *drawing = tiles->drawing;
    const float strongest = 0.4F;
    float *light =
        drawing_borrow(drawing, (size_t)tiles->width * (size_t)tiles->height, sizeof *light);
    if (!light)
        return false;
    int source = gather_glow(tiles, light);
    if (source == MATERIAL_AIR)
        return true;
    int radius = clamp_int(tiles->height / 20, 2, 8);
    if (!drawing_blur(drawing, light, tiles->width, tiles->height, radius, 0))
        return false;
    uint32_t tint = color_heat(drawing->view->appearances[source].color, -0.35F);
    for (int row = 0; row < tiles->height; row++) {
        for (int column = 0; column < tiles->width; column++, light++) {
            float share = strongest * color_step(min_float(3 * *light, 1), HALO_STEPS);
            if (share > 0 && tiles_at(tiles, column, row)->kind == KIND_AIR)
                tiles_paint(tiles, column, row,
                            pixel_solid(color_mix(drawing->air, tint, share), MATERIAL_AIR), 1);
        }
    }
    return true;
}

bool matter_draw_grains(struct tiles *tiles)
{
    if (!tiles->drawing->framing->flat) {
        tiles_measure_depth(tiles);
        if (!draw_halo(tiles))
            return false;
    }
    for (int row = 0; row < tiles->height; row++)
        for (int column = 0; column < tiles->width; column++)
            if (tiles_at(tiles, column, row)->kind != KIND_AIR)
                draw_tile(tiles, column, row);
    return true;
}
