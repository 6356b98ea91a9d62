#include "render/xterm.h"

#include "base/arithmetic.h"
#include "base/memory.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { CUBE_FIRST = 16, CUBE_SIDE = 6, GREY_FIRST = 232 };

/* The palette of 256 is coarse, and its nearest colour is often grey or of another hue: brown turns
 * olive. A material is known by its hue, so an error there counts for more than one in lightness.
 */
static const float hue_weight = 6;
static const float chroma_weight = 1;
static const float faded_weight = 3; /* in place of chroma_weight, when chroma would be lost */

/* A colour with more chroma and lightness than these never becomes grey. */
static const float vivid_chroma = 0.055F, vivid_lightness = 0.3F;

/* Among 8 colours: what is darker is black, and what has less chroma is white. */
static const float black_lightness = 0.36F;
static const float grey_chroma = 0.04F;

static const float light_lightness = 0.55F;

static float linear_channel(uint32_t rgb, int shift)
{
    float value = (float)(rgb >> shift & 0xff) / 255;
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

struct oklab oklab_of(uint32_t rgb)
{
    float red = linear_channel(rgb, 16);
    float green = linear_channel(rgb, 8);
    float blue = linear_channel(rgb, 0);
    float l = cbrtf(0.41222147F * red + 0.53633254F * green + 0.05144599F * blue);
    float m = cbrtf(0.21190350F * red + 0.68069955F * green + 0.10739696F * blue);
    float s = cbrtf(0.08830246F * red + 0.28171884F * green + 0.62997870F * blue);
    float a = 1.97799850F * l - 2.42859221F * m + 0.45059371F * s;
    float b = 0.02590404F * l + 0.78277177F * m - 0.80867577F * s;
    return (struct oklab){0.21045426F * l + 0.79361779F * m - 0.00407205F * s, a, b,
                          sqrtf(a * a + b * b)};
}

uint32_t xterm_color(int index)
{
    static const uint32_t intensities[CUBE_SIDE] = {0, 95, 135, 175, 215, 255};
    assert(index >= CUBE_FIRST && index < XTERM_INDEX_COUNT);
    if (index >= GREY_FIRST)
        return (uint32_t)(8 + 10 * (index - GREY_FIRST)) * 0x010101;
    int cube = index - CUBE_FIRST;
    return intensities[cube / (CUBE_SIDE * CUBE_SIDE)] << 16 |
           intensities[cube / CUBE_SIDE % CUBE_SIDE] << 8 | intensities[cube % CUBE_SIDE];
}

static float squared_error(struct oklab wanted, struct oklab offered)
{
    float lightness = offered.lightness - wanted.lightness;
    float chroma = offered.chroma - wanted.chroma;
    float hue_squared =
        2 * (offered.chroma * wanted.chroma - offered.a * wanted.a - offered.b * wanted.b);
    return lightness * lightness + (chroma < 0 ? faded_weight : chroma_weight) * chroma * chroma +
           hue_weight * hue_squared;
}

static uint32_t nearest_of_256(const struct xterm_map *map, struct oklab color)
{
    uint32_t nearest = CUBE_FIRST;
    float min_error = INFINITY;
    bool vivid = color.chroma > vivid_chroma && color.lightness > vivid_lightness;
    for (uint32_t index = CUBE_FIRST; index < XTERM_INDEX_COUNT; index++) {
        float error = squared_error(color, map->palette[index]);
        if (error < min_error && !(vivid && map->palette[index].chroma < grey_chroma / 2)) {
            min_error = error;
            nearest = index;
        }
    }
    return nearest;
}

/* Themes agree on the names of the eight and on little else, so hue alone decides. */
uint32_t xterm_nearest_of_8(uint32_t rgb)
{
    static const struct {
        float last_degree;
        uint32_t index;
    } hues[] = {{5, 5}, {58, 1}, {118, 3}, {170, 2}, {232, 6}, {292, 4}, {360, 5}};
    struct oklab color = oklab_of(rgb);
    if (color.lightness < black_lightness)
        return XTERM_BLACK;
    if (color.chroma < grey_chroma)
        return XTERM_WHITE;
    float degree = 180 + atan2f(-color.b, -color.a) * (float)(180 / PI);
    size_t i = 0;
    while (i + 1 < COUNT_OF(hues) && degree > hues[i].last_degree)
        i++;
    return hues[i].index;
}

static uint32_t nearest(const struct xterm_map *map, uint32_t rgb)
{
    if (map->depth == COLOR_DEPTH_256)
        return nearest_of_256(map, oklab_of(rgb));
    if (map->depth == COLOR_DEPTH_8)
        return xterm_nearest_of_8(rgb);
    return oklab_of(rgb).lightness >= light_lightness ? XTERM_WHITE : XTERM_BLACK;
}

void xterm_map_reset(struct xterm_map *map, enum color_depth depth)
{
    map->depth = depth;
    for (int index = CUBE_FIRST; index < XTERM_INDEX_COUNT; index++)
        map->palette[index] = oklab_of(xterm_color(index));
    /* An empty entry stands for black, which only the first can be asked for. */
    memset(map->cache, 0, sizeof map->cache);
    map->cache[0] = nearest(map, 0);
}

uint32_t xterm_map_find(struct xterm_map *map, uint32_t rgb)
{
    const uint32_t golden_ratio = 0x9e3779b1;
    rgb &= XTERM_DIRECT - 1;
    if (map->depth == COLOR_DEPTH_TRUE)
        return XTERM_DIRECT + rgb;
    uint32_t *entry = &map->cache[rgb * golden_ratio >> (32 - XTERM_CACHE_BITS)];
    if (*entry >> 8 != rgb)
        *entry = rgb << 8 | nearest(map, rgb);
    return *entry & 0xff;
}
