#include "render/aura.h"

#include "render/color.h"

enum { HALO_STEPS = 4, HAZE_STEPS = 8, HEAT_STEPS = 6, HUE_STEPS = 16 };

/* The lanes of a quad: a colour times its weight, and the weight. */
enum { RED, GREEN, BLUE, WEIGHT };

enum layer { LAYER_HALO, LAYER_HAZE, LAYER_FLAME, LAYER_COUNT };

struct aura {
    quad emissions[LAYER_COUNT][MATERIAL_LIMIT];
    quad *planes[LAYER_COUNT]; /* NULL where there is nothing to spread */
};

static quad weigh(uint32_t color, float weight)
{
    struct rgb rgb = color_split(color);
    return (quad){rgb.red, rgb.green, rgb.blue, 1} * weight;
}

/* Rounded, so that a region of one material has one colour. */
static uint32_t mean_color(quad sum)
{
    quad mean = sum / (255 * sum[WEIGHT]);
    return color_join((struct rgb){255 * color_step(mean[RED], HUE_STEPS),
                                   255 * color_step(mean[GREEN], HUE_STEPS),
                                   255 * color_step(mean[BLUE], HUE_STEPS)});
}

/* Lays out what each material gives off. `*plane` is left NULL if no tile gives off anything. */
static bool gather(const struct tiles *tiles, const quad emissions[MATERIAL_LIMIT], quad **plane)
{
    for (int row = 0; row < tiles->height; row++) {
        for (int column = 0; column < tiles->width; column++) {
            const struct tile *tile = tiles_at(tiles, column, row);
            if (emissions[tile->material][WEIGHT] <= 0)
                continue;
            if (!*plane)
                *plane = drawing_borrow(tiles->drawing,
                                        (size_t)tiles->width * (size_t)tiles->height, sizeof(quad));
            if (!*plane)
                return false;
            (*plane)[(size_t)row * (size_t)tiles->width + (size_t)column] =
                emissions[tile->material] * tile->amount;
        }
    }
    return true;
}

/* Light goes far. Gas goes a tile at a time, so that it does not seem to pass a thin wall. */
static bool spread(const struct tiles *tiles, enum layer layer, quad *plane)
{
    int radius = layer == LAYER_HALO ? clamp_int(tiles->height / 16, 3, 8) : 1;
    if (!drawing_blur(tiles->drawing, plane, tiles->width, tiles->height, radius, 0))
        return false;
    if (layer == LAYER_HALO)
        return true;
    quad *value = plane;
    for (int row = 0; row < tiles->height; row++)
        for (int column = 0; column < tiles->width; column++, value++)
            if (tiles_at(tiles, column, row)->kind == KIND_FIXED)
                *value = (quad){0};
    return drawing_blur(tiles->drawing, plane, tiles->width, tiles->height, radius, 0);
}

static uint32_t add_halo(uint32_t color, quad light)
{
    const float strongest = 0.42F;
    float share = color_step(min_float(3.2F * light[WEIGHT], 1), HALO_STEPS);
    return share > 0 ? color_mix(color, mean_color(light), strongest * share) : color;
}

/* A lone wisp stays visible, and a crowd of them closes into a cloud. */
static uint32_t add_haze(uint32_t color, quad haze, bool gas, float billow)
{
    float density = haze[WEIGHT];
    float opacity = (gas ? 0.2F : -0.14F) + (gas ? 0.95F : 1.5F) * density / (0.6F + density);
    opacity = color_step(opacity * (0.8F + 0.4F * billow), HAZE_STEPS);
    return opacity > 0 ? color_mix(color, mean_color(haze), opacity) : color;
}

/* Flames are hottest where they crowd, and their fringe is dull red. */
static uint32_t add_flame(uint32_t color, quad flame, bool burning, float billow)
{
    const float coolest = -0.55F;
    float density = flame[WEIGHT] * (0.6F + 0.8F * billow);
    float heat = 2.3F * density / (density + 0.45F) - (burning ? 0.7F : 1);
    if (heat < coolest && !burning)
        return color;
    return color_heat(mean_color(flame), color_step(min_float(heat, 1), HEAT_STEPS));
}

static void list_emissions(const struct appearance *appearances, struct aura *aura)
{
    for (int material = MATERIAL_WALL; material < MATERIAL_LIMIT; material++) {
        const struct appearance *appearance = &appearances[material];
        if (appearance->glow > 0)
            aura->emissions[LAYER_HALO][material] =
                weigh(color_heat(appearance->color, -0.35F), appearance->glow);
        if (appearance->kind == KIND_GAS)
            aura->emissions[aura_shines(appearance) ? LAYER_FLAME : LAYER_HAZE][material] =
                weigh(appearance->color, 1);
    }
}

static uint32_t aura_color(const struct tiles *tiles, const struct aura *aura, int column, int row)
{
    const float faint = 0.03F;
    int material = tiles_at(tiles, column, row)->material;
    quad here[LAYER_COUNT] = {{0}};
    bool own[LAYER_COUNT];
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        own[layer] = aura->emissions[layer][material][WEIGHT] > 0;
        if (aura->planes[layer])
            here[layer] = aura->planes[layer][(size_t)row * (size_t)tiles->width + (size_t)column];
        if (own[layer] && here[layer][WEIGHT] <= faint)
            here[layer] = 2 * faint * aura->emissions[layer][material];
    }
    uint32_t color = add_halo(tiles->drawing->air, here[LAYER_HALO]);
    if (here[LAYER_HAZE][WEIGHT] <= faint && here[LAYER_FLAME][WEIGHT] <= faint)
        return color;
    float billow =
        noise_smooth((float)tiles->columns[column].place / 3, (float)tiles->rows[row].place / 4, 2);
    if (here[LAYER_HAZE][WEIGHT] > faint)
        color = add_haze(color, here[LAYER_HAZE], own[LAYER_HAZE], billow);
    if (here[LAYER_FLAME][WEIGHT] > faint)
        color = add_flame(color, here[LAYER_FLAME], own[LAYER_FLAME], billow);
    return color;
}

bool aura_draw(const struct tiles *tiles)
{
    struct aura aura = {0};
    list_emissions(tiles->drawing->view->appearances, &aura);
    bool any = false;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (!gather(tiles, aura.emissions[layer], &aura.planes[layer]) ||
            (aura.planes[layer] && !spread(tiles, (enum layer)layer, aura.planes[layer])))
            return false;
        any = any || aura.planes[layer];
    }
    for (int row = 0; any && row < tiles->height; row++) {
        for (int column = 0; column < tiles->width; column++) {
            const struct tile *tile = tiles_at(tiles, column, row);
            if (!tile_is_open(tile))
                continue;
            uint32_t color = aura_color(tiles, &aura, column, row);
            if (tile->kind == KIND_GAS || color != tiles->drawing->air)
                tiles_paint(tiles, column, row, pixel_solid(color, tile->material));
        }
    }
    return true;
}
