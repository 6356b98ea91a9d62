#include "render/depth.h"

#include "render/blur.h"
#include "render/color.h"

#include <math.h>

/* Limits how fast depth can grow sideways, so that what floats on a pool or pours into it casts no
 * streak down to the floor. */
static void spread_depths(struct tile *line, int count, int step, float slope)
{
    const float full = 0.9F; /* down an edge that is less, depth hardly grows */
    for (int i = 1; i < count; i++) {
        struct tile *tile = line + (ptrdiff_t)i * step;
        if (tile->kind == KIND_LIQUID && tile[-step].kind == KIND_LIQUID &&
            tile[-step].amount >= full)
            tile->depth = min_float(tile->depth, tile[-step].depth + slope);
    }
}

static float depth_from_above(const struct tiles *tiles, const struct tile *tile)
{
    const struct tile *above = tile - tiles->pitch;
    return above->depth +
           (above->kind == KIND_AIR ? 0 : min_float(above->amount, 1) * tiles->cells);
}

void depth_measure(struct tiles *tiles)
{
    const float slope = 0.2F * tiles->cells;
    /* Depth decays in air, or each bubble would lighten what lies below it. */
    const float kept = 1 / (1 + 0.2F * tiles->cells);
    for (int row = 0; row < tiles->height; row++) {
        struct tile *line = tiles_at(tiles, 0, row);
        for (struct tile *tile = line; tile < line + tiles->width; tile++) {
            /* Under a roof, depth is taken from the liquid beside. */
            if (tile_is_open(tile))
                tile->depth = max_float(tile[-tiles->pitch].depth * kept - tiles->cells, 0);
            else if (tile->kind == KIND_LIQUID && tile[-tiles->pitch].kind == KIND_FIXED)
                tile->depth = INFINITY;
            else
                tile->depth = depth_from_above(tiles, tile);
        }
        spread_depths(line, tiles->width, 1, slope);
        spread_depths(line + tiles->width - 1, tiles->width, -1, slope);
        for (struct tile *tile = line; tile < line + tiles->width; tile++)
            if (isinf(tile->depth))
                tile->depth = depth_from_above(tiles, tile);
    }
}

bool depth_smooth(struct tiles *tiles)
{
    const float reach_cells = 4;
    float4 *sums =
        scratch_alloc(tiles->context->scratch, tiles->width, tiles->height, sizeof *sums);
    if (!sums)
        return false;
    float4 *sum = sums;
    for (int y = 0; y < tiles->height; y++)
        for (int x = 0; x < tiles->width; x++, sum++)
            if (tiles_at(tiles, x, y)->kind == KIND_LIQUID)
                *sum = (float4){tiles_at(tiles, x, y)->depth, 1};
    int radius = (int)clamp_float(reach_cells / tiles->cells, 1, (float)tiles->height);
    if (!blur(tiles->context->scratch, sums, tiles->width, tiles->height, radius, 0))
        return false;
    /* At a surface the mean is taken from below only, which makes it this much too deep. */
    float bias = (float)radius * tiles->cells / 3;
    sum = sums;
    for (int y = 0; y < tiles->height; y++)
        for (int x = 0; x < tiles->width; x++, sum++)
            if (tiles_at(tiles, x, y)->kind == KIND_LIQUID)
                tiles_at(tiles, x, y)->depth = max_float((*sum)[0] / (*sum)[1] - bias, 0);
    return true;
}

float depth_light(const struct render_context *context, float depth)
{
    const float surface_light = 0.25F;
    const float deep_light = -0.65F;
    float halfway = 0.22F * (float)context->view->extent.size[AXIS_Y];
    return surface_light + (deep_light - surface_light) * depth / (depth + halfway);
}

uint32_t depth_shade(const struct render_context *context, uint32_t color, float light)
{
    return color_shade(color, color_quantise(light, context->hard_edges ? 20 : 48));
}
