#include "render/glow.h"

#include "render/blur.h"
#include "render/color.h"
#include "render/noise.h"

enum { HALO_STEPS = 4, HAZE_STEPS = 8, HEAT_STEPS = 6, HUE_STEPS = 16 };

/* The lanes of a float4: a colour premultiplied by its weight, and the weight. */
enum { RED, GREEN, BLUE, WEIGHT };

enum layer { LAYER_HALO, LAYER_HAZE, LAYER_FLAME, LAYER_COUNT };

struct glow {
    float4 emissions[LAYER_COUNT][MATERIAL_LIMIT];
    float4 *planes[LAYER_COUNT]; /* NULL where no tile emits */
};

static float4 premultiply(uint32_t color, float weight)
{
    struct rgb rgb = color_unpack(color);
    return (float4){rgb.red, rgb.green, rgb.blue, 1} * weight;
}

/* Rounded, so that a region of one material has one colour. */
static uint32_t mean_color(float4 sum)
{
    float4 mean = sum / (255 * sum[WEIGHT]);
    return color_pack((struct rgb){255 * color_quantise(mean[RED], HUE_STEPS),
                                   255 * color_quantise(mean[GREEN], HUE_STEPS),
                                   255 * color_quantise(mean[BLUE], HUE_STEPS)});
}

static float4 emission_of(const struct tiles *tiles, const struct tile *tile,
                          const struct glow *glow, enum layer layer)
{
    const uint32_t hot_halo = 0xff3000;
    float4 own = glow->emissions[layer][tile->material];
    if (layer != LAYER_HALO || own[WEIGHT] > 0 || !tiles->context->view->has_incandescence)
        return own;
    return premultiply(hot_halo, tiles_incandescence(tiles, tile));
}

/* Fills a plane with what each tile emits. `*plane` is left NULL if none emits anything. */
static bool gather_emissions(const struct tiles *tiles, const struct glow *glow, enum layer layer,
                             float4 **plane)
{
    for (int row = 0; row < tiles->height; row++) {
        for (int column = 0; column < tiles->width; column++) {
            const struct tile *tile = tiles_at(tiles, column, row);
            float4 emission = emission_of(tiles, tile, glow, layer);
            if (emission[WEIGHT] <= 0)
                continue;
            if (!*plane)
                *plane = scratch_alloc(tiles->context->scratch, tiles->width, tiles->height,
                                       sizeof(float4));
            if (!*plane)
                return false;
            (*plane)[(size_t)row * (size_t)tiles->width + (size_t)column] = emission * tile->amount;
        }
    }
    return true;
}

/* A halo is wide. Gas is blurred a tile at a time and masked between the two passes, so that it
 * does not seem to pass a thin wall. */
static bool blur_layer(const struct tiles *tiles, enum layer layer, float4 *plane)
{
    int radius = layer == LAYER_HALO ? clamp_int(tiles->height / 16, 3, 8) : 1;
    if (!blur(tiles->context->scratch, plane, tiles->width, tiles->height, radius, 0))
        return false;
    if (layer == LAYER_HALO)
        return true;
    float4 *value = plane;
    for (int row = 0; row < tiles->height; row++)
        for (int column = 0; column < tiles->width; column++, value++)
            if (tiles_at(tiles, column, row)->kind == KIND_FIXED)
                *value = (float4){0};
    return blur(tiles->context->scratch, plane, tiles->width, tiles->height, radius, 0);
}

static uint32_t add_halo(uint32_t color, float4 light)
{
    const float strongest = 0.42F;
    float share = color_quantise(min_float(3.2F * light[WEIGHT], 1), HALO_STEPS);
    return share > 0 ? color_mix(color, mean_color(light), strongest * share) : color;
}

/* Opacity saturates with density: a lone cell of gas stays visible, and many close into a cloud. */
static uint32_t add_haze(uint32_t color, float4 haze, bool gas, float turbulence)
{
    float density = haze[WEIGHT];
    float opacity = (gas ? 0.2F : -0.14F) + (gas ? 0.95F : 1.5F) * density / (0.6F + density);
    opacity = color_quantise(opacity * (0.8F + 0.4F * turbulence), HAZE_STEPS);
    return opacity > 0 ? color_mix(color, mean_color(haze), opacity) : color;
}

/* Flames are hottest where they are densest, and their fringe is dull red. */
static uint32_t add_flame(uint32_t color, float4 flame, bool burning, float turbulence)
{
    const float coolest = -0.55F;
    float density = flame[WEIGHT] * (0.6F + 0.8F * turbulence);
    float heat = 2.3F * density / (density + 0.45F) - (burning ? 0.7F : 1);
    if (heat < coolest && !burning)
        return color;
    return color_heat(mean_color(flame), color_quantise(min_float(heat, 1), HEAT_STEPS));
}

static void list_emissions(const struct appearance *appearances, struct glow *glow)
{
    for (int material = MATERIAL_WALL; material < MATERIAL_LIMIT; material++) {
        const struct appearance *appearance = &appearances[material];
        if (appearance->glow > 0)
            glow->emissions[LAYER_HALO][material] =
                premultiply(color_heat(appearance->color, -0.35F), appearance->glow);
        if (appearance->kind == KIND_GAS)
            glow->emissions[glow_is_bright(appearance) ? LAYER_FLAME : LAYER_HAZE][material] =
                premultiply(appearance->color, 1);
    }
}

static uint32_t open_tile_color(const struct tiles *tiles, const struct glow *glow, int column,
                                int row)
{
    const float faint = 0.03F;
    int material = tiles_at(tiles, column, row)->material;
    float4 here[LAYER_COUNT] = {{0}};
    bool own[LAYER_COUNT];
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        own[layer] = glow->emissions[layer][material][WEIGHT] > 0;
        if (glow->planes[layer])
            here[layer] = glow->planes[layer][(size_t)row * (size_t)tiles->width + (size_t)column];
        if (own[layer] && here[layer][WEIGHT] <= faint)
            here[layer] = 2 * faint * glow->emissions[layer][material];
    }
    uint32_t color = add_halo(tiles->context->air, here[LAYER_HALO]);
    if (here[LAYER_HAZE][WEIGHT] <= faint && here[LAYER_FLAME][WEIGHT] <= faint)
        return color;
    float turbulence =
        noise_smooth((float)tiles->columns[column].texel / 3, (float)tiles->rows[row].texel / 4, 2);
    if (here[LAYER_HAZE][WEIGHT] > faint)
        color = add_haze(color, here[LAYER_HAZE], own[LAYER_HAZE], turbulence);
    if (here[LAYER_FLAME][WEIGHT] > faint)
        color = add_flame(color, here[LAYER_FLAME], own[LAYER_FLAME], turbulence);
    return color;
}

bool glow_draw(const struct tiles *tiles)
{
    struct glow glow = {0};
    list_emissions(tiles->context->view->appearances, &glow);
    bool any = false;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (!gather_emissions(tiles, &glow, (enum layer)layer, &glow.planes[layer]) ||
            (glow.planes[layer] && !blur_layer(tiles, (enum layer)layer, glow.planes[layer])))
            return false;
        any = any || glow.planes[layer];
    }
    for (int row = 0; any && row < tiles->height; row++) {
        for (int column = 0; column < tiles->width; column++) {
            const struct tile *tile = tiles_at(tiles, column, row);
            if (!tile_is_open(tile))
                continue;
            uint32_t color = open_tile_color(tiles, &glow, column, row);
            if (tile->kind == KIND_GAS || color != tiles->context->air)
                tiles_paint(tiles, column, row, pixel_solid(color, tile->material));
        }
    }
    return true;
}
