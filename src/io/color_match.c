#include "io/color_match.h"

#include "base/arithmetic.h"
#include "io/formats/quantise.h"

#include <limits.h>
#include <stdio.h>

/* Distances in RGB: within which a colour is the background, with the noise of a scan; and within
 * which it is that of a material, as a colour picker gives it. */
enum { BACKGROUND_REACH = 40, MATERIAL_REACH = 8 };

/* Levels of a channel, from 0 to 255. Paper is lighter than the first. Ink is darker than the
 * second in every channel. Grey has channels that differ by less than the third. */
enum { PAPER_LIGHTNESS = 160, INK_LIGHTNESS = 136, GREY_SPREAD = 32 };

/* Ink that is not grey is darker than this on the whole. */
enum { COLORED_INK_LIGHTNESS = 64 };

/* So many leave room for the user's own materials. */
enum { OWN_COLORS = 32 };

/* A picture is in silt's materials if at most this share of its colours is foreign, or if so much
 * of it has the very colour of air, as in a picture that silt drew. */
#define STRAY_SHARE 0.1

/* About so many pixels are sampled to decide that. */
enum { SAMPLE_LIMIT = 1 << 18 };

/* In the place of a pixel whose cell is decided. */
#define PIXEL_WALL (UINT32_MAX - 1)
#define PIXEL_EDGE (UINT32_MAX - 2)

static bool is_color(uint32_t pixel)
{
    return pixel <= 0xffffff;
}

static int channel(uint32_t color, int index)
{
    return (int)(color >> 8 * index & 0xff);
}

static int distance_squared(uint32_t a, uint32_t b)
{
    int sum = 0;
    for (int i = 0; i < 3; i++)
        sum += (channel(a, i) - channel(b, i)) * (channel(a, i) - channel(b, i));
    return sum;
}

static bool is_near(uint32_t a, uint32_t b, int reach)
{
    return a == b || (is_color(a) && is_color(b) && distance_squared(a, b) <= reach * reach);
}

static int lightness(uint32_t color)
{
    return (channel(color, 0) + channel(color, 1) + channel(color, 2)) / 3;
}

static int highest_channel(uint32_t color)
{
    return max_int(channel(color, 0), max_int(channel(color, 1), channel(color, 2)));
}

static bool is_grey(uint32_t color)
{
    int lowest = min_int(channel(color, 0), min_int(channel(color, 1), channel(color, 2)));
    return highest_channel(color) - lowest < GREY_SPREAD;
}

static int nearest_material(const struct material_table *materials, uint32_t color)
{
    int nearest = MATERIAL_AIR, least = INT_MAX;
    for (int i = 0; i < materials->count; i++) {
        int distance = distance_squared(color, materials->items[i].appearance.color);
        nearest = distance < least ? i : nearest;
        least = min_int(distance, least);
    }
    return nearest;
}

static bool is_material(const struct material_table *materials, uint32_t color, int reach)
{
    int nearest = nearest_material(materials, color);
    return nearest != MATERIAL_AIR &&
           is_near(color, materials->items[nearest].appearance.color, reach);
}

/* Goes round the border; the corners count twice. */
static uint32_t border_pixel(const uint32_t *pixels, const struct material_image *image, int index)
{
    size_t width = (size_t)image->width, height = (size_t)image->height, place = (size_t)index / 2;
    return place < width ? pixels[(size_t)(index % 2) * (height - 1) * width + place]
                         : pixels[(place - width) * width + (size_t)(index % 2) * (width - 1)];
}

/* The colour that fills most of the border, by Boyer and Moore's majority vote. */
static bool find_background(const uint32_t *pixels, const struct material_image *image,
                            uint32_t *background)
{
    int length = 2 * (image->width + image->height), votes = 0;
    for (int i = 0; i < length; i++) {
        uint32_t pixel = border_pixel(pixels, image, i);
        *background = votes == 0 ? pixel : *background;
        votes += is_near(pixel, *background, BACKGROUND_REACH) ? 1 : -1;
    }
    votes = 0;
    for (int i = 0; i < length; i++)
        votes += is_near(border_pixel(pixels, image, i), *background, BACKGROUND_REACH);
    return 2 * votes > length;
}

static bool is_ink(uint32_t color)
{
    return highest_channel(color) < INK_LIGHTNESS &&
           (is_grey(color) || lightness(color) < COLORED_INK_LIGHTNESS);
}

static bool touches_air(const uint32_t *pixels, size_t index, size_t width, size_t count)
{
    return (index % width > 0 && pixels[index - 1] == PIXEL_TRANSPARENT) ||
           (index % width + 1 < width && pixels[index + 1] == PIXEL_TRANSPARENT) ||
           (index >= width && pixels[index - width] == PIXEL_TRANSPARENT) ||
           (index + width < count && pixels[index + width] == PIXEL_TRANSPARENT);
}

/* Clears the background and, if it is paper, marks the ink and the grey with which its edges are
 * smoothed. A dark colour that is exactly a material's is no ink. */
static void separate(uint32_t *pixels, const struct material_image *image, uint32_t background,
                     bool is_paper)
{
    size_t width = (size_t)image->width, count = width * (size_t)image->height;
    for (size_t i = 0; i < count; i++)
        if (is_near(pixels[i], background, BACKGROUND_REACH))
            pixels[i] = PIXEL_TRANSPARENT;
    for (size_t i = 0; is_paper && i < count; i++) {
        if (is_color(pixels[i]) && is_ink(pixels[i]))
            pixels[i] = is_grey(pixels[i]) || !is_material(image->materials, pixels[i], 0)
                            ? PIXEL_WALL
                            : pixels[i];
        else if (is_color(pixels[i]) && is_color(background) && is_grey(pixels[i]) &&
                 touches_air(pixels, i, width, count))
            pixels[i] = PIXEL_EDGE;
    }
}

static void remove_background(uint32_t *pixels, const struct import_options *options,
                              const struct material_image *image)
{
    uint32_t background = options->paper.color;
    uint32_t air = image->materials->items[MATERIAL_AIR].appearance.color;
    bool is_given = options->paper.mode == PAPER_GIVEN;
    if (!is_given && !find_background(pixels, image, &background))
        return;
    bool is_light = is_color(background) && lightness(background) >= PAPER_LIGHTNESS;
    if (is_light && !is_given)
        notifier_say(&options->notifier,
                     "took #%06x for the paper, which is air; --paper none keeps it",
                     (unsigned)background);
    if (is_light || !is_color(background))
        separate(pixels, image, background, true);
    else if (is_given || is_near(background, air, BACKGROUND_REACH))
        separate(pixels, image, background, false);
}

/* Whether silt drew it. */
static bool has_air(const uint32_t *pixels, size_t count, const struct material_table *materials)
{
    size_t air = 0;
    for (size_t i = 0; i < count; i++)
        air += pixels[i] == materials->items[MATERIAL_AIR].appearance.color;
    return (double)air >= STRAY_SHARE * (double)count;
}

static bool is_in_materials(const uint32_t *pixels, size_t count,
                            const struct material_table *materials)
{
    size_t colored = 0, foreign = 0;
    for (size_t i = 0; i < count; i += count / SAMPLE_LIMIT | 1) {
        colored += is_color(pixels[i]);
        foreign += is_color(pixels[i]) && !is_material(materials, pixels[i], MATERIAL_REACH);
    }
    return (double)foreign <= STRAY_SHARE * (double)colored;
}

static void match_materials(const uint32_t *pixels, size_t count, struct material_image *image)
{
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && pixels[i] == pixels[i - 1])
            image->cells[i] = image->cells[i - 1];
        else if (is_color(pixels[i]))
            image->cells[i] = (uint8_t)nearest_material(image->materials, pixels[i]);
        else
            image->cells[i] = pixels[i] == PIXEL_WALL ? MATERIAL_WALL : MATERIAL_AIR;
    }
}

static bool match_own_colors(const uint32_t *pixels, size_t count, int room,
                             struct material_image *image, struct error *error)
{
    struct material_table *materials = image->materials;
    struct quantised palette;
    if (!quantise(pixels, count, room + 1, image->cells, &palette, error))
        return false;
    for (size_t i = 0; i < count; i++)
        image->cells[i] = is_color(pixels[i]) ? (uint8_t)(materials->count - 1 + image->cells[i])
                          : pixels[i] == PIXEL_WALL ? MATERIAL_WALL
                                                    : MATERIAL_AIR;
    for (int entry = 1; entry < palette.count; entry++) {
        struct material *powder = &materials->items[materials->count++];
        const uint8_t *color = palette.colors[entry];
        snprintf(powder->name, sizeof powder->name, "color-%d", entry);
        powder->appearance = (struct appearance){
            KIND_POWDER, (uint32_t)color[0] << 16 | (uint32_t)color[1] << 8 | color[2]};
    }
    return true;
}

bool color_match(uint32_t *pixels, const struct import_options *options,
                 struct material_image *image, struct error *error)
{
    const struct solver *solver = options->solver;
    size_t count = (size_t)image->width * (size_t)image->height;
    int room = min_int(OWN_COLORS, solver->material_limit - image->materials->count);
    bool is_plain = options->paper.mode == PAPER_NONE ||
                    (options->paper.mode == PAPER_AUTO && has_air(pixels, count, image->materials));
    if (!is_plain)
        remove_background(pixels, options, image);
    if (!is_plain && room > 0 && solver->material_kinds & 1U << KIND_POWDER &&
        !is_in_materials(pixels, count, image->materials))
        return match_own_colors(pixels, count, room, image, error);
    match_materials(pixels, count, image);
    return true;
}
