/* Reads a PNG of any colour type and depth: each pixel becomes the material nearest in colour. */
#include "io/import.h"

#include "config.h"

#include "base/memory.h"
#include "io/material_image.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

bool import_is_png(const struct buffer *bytes)
{
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G'};
    return bytes->size >= sizeof signature && memcmp(bytes->data, signature, sizeof signature) == 0;
}

#ifdef HAVE_PNG

#include <png.h>

enum { HALF_OPAQUE = 128 };

struct rgba {
    uint8_t red, green, blue, alpha;
};

static int nearest_material(const struct material_table *materials, struct rgba pixel)
{
    int nearest = MATERIAL_AIR;
    int min_distance = INT_MAX;
    for (int i = 0; pixel.alpha >= HALF_OPAQUE && i < materials->count; i++) {
        uint32_t color = materials->items[i].appearance.color;
        int red = pixel.red - (int)(color >> 16);
        int green = pixel.green - (int)(color >> 8 & 0xff);
        int blue = pixel.blue - (int)(color & 0xff);
        int distance = red * red + green * green + blue * blue;
        if (distance < min_distance) {
            min_distance = distance;
            nearest = i;
        }
    }
    return nearest;
}

static void match_pixels(struct material_image *image, const struct rgba *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bool repeated = i > 0 && memcmp(&pixels[i], &pixels[i - 1], sizeof *pixels) == 0;
        image->cells[i] =
            repeated ? image->cells[i - 1] : (uint8_t)nearest_material(image->materials, pixels[i]);
    }
}

static bool fail_damaged(const png_image *png, struct error *error)
{
    return FAIL_INPUT(error, "the PNG picture is truncated or corrupted: %s", png->message);
}

static bool read_pixels(struct material_image *image, png_image *png, struct error *error)
{
    if (!material_image_allocate(image, png->width, png->height, error))
        return false;
    size_t count = (size_t)png->width * png->height;
    struct rgba *pixels = memory_new(count, sizeof *pixels, error);
    if (!pixels)
        return false;
    png->format = PNG_FORMAT_RGBA;
    png->flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* or libpng takes 16 bits to mean linear light */
    bool done = png_image_finish_read(png, NULL, pixels, 0, NULL) || fail_damaged(png, error);
    if (done)
        match_pixels(image, pixels, count);
    free(pixels);
    return done;
}

static bool read_png(struct material_image *image, const struct buffer *bytes, struct error *error)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    bool done = png_image_begin_read_from_memory(&png, buffer_text(bytes), bytes->size)
                    ? read_pixels(image, &png, error)
                    : fail_damaged(&png, error);
    png_image_free(&png);
    return done;
}

bool import_png(const struct buffer *bytes, const struct solver *solver, struct buffer *script,
                struct error *error)
{
    return material_image_import(read_png, bytes, solver, script, error);
}

#else

bool import_png(const struct buffer *bytes, const struct solver *solver, struct buffer *script,
                struct error *error)
{
    (void)bytes;
    (void)solver;
    (void)script;
    return FAIL_INPUT(error, "this silt was built without libpng, so it cannot read PNG pictures");
}

#endif
