/* Reads a PNG of any colour type and depth: each pixel becomes the material nearest in colour. */
#include "io/stencil.h"

#include "config.h"

#ifdef HAVE_PNG

#include "base/memory.h"

#include <limits.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { HALF_OPAQUE = 128 };

struct rgba {
    uint8_t red, green, blue, alpha;
};

static int nearest_material(const struct material_table *materials, struct rgba pixel)
{
    int nearest = MATERIAL_AIR;
    int least = INT_MAX;
    for (int i = 0; pixel.alpha >= HALF_OPAQUE && i < materials->count; i++) {
        uint32_t color = materials->items[i].appearance.color;
        int red = pixel.red - (int)(color >> 16);
        int green = pixel.green - (int)(color >> 8 & 0xff);
        int blue = pixel.blue - (int)(color & 0xff);
        int distance = red * red + green * green + blue * blue;
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

static void match_pixels(struct stencil *stencil, const struct rgba *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bool repeated = i > 0 && memcmp(&pixels[i], &pixels[i - 1], sizeof *pixels) == 0;
        stencil->cells[i] = repeated ? stencil->cells[i - 1]
                                     : (uint8_t)nearest_material(stencil->materials, pixels[i]);
    }
}

static bool fail_damaged(const png_image *image, struct error *error)
{
    return FAIL_INPUT(error, "the PNG picture is truncated or corrupted: %s", image->message);
}

static bool read_pixels(struct stencil *stencil, png_image *image, struct error *error)
{
    if (!stencil_allocate(stencil, image->width, image->height, error))
        return false;
    size_t count = (size_t)image->width * image->height;
    struct rgba *pixels = memory_new(count, sizeof *pixels, error);
    if (!pixels)
        return false;
    image->format = PNG_FORMAT_RGBA;
    image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* or libpng takes 16 bits to mean linear light */
    bool done = png_image_finish_read(image, NULL, pixels, 0, NULL) || fail_damaged(image, error);
    if (done)
        match_pixels(stencil, pixels, count);
    free(pixels);
    return done;
}

bool stencil_read_png(struct stencil *stencil, const struct buffer *bytes, struct error *error)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool done = png_image_begin_read_from_memory(&image, buffer_text(bytes), bytes->size)
                    ? read_pixels(stencil, &image, error)
                    : fail_damaged(&image, error);
    png_image_free(&image);
    return done;
}

#else

bool stencil_read_png(struct stencil *stencil, const struct buffer *bytes, struct error *error)
{
    (void)stencil;
    (void)bytes;
    return FAIL_INPUT(error, "this silt was built without libpng, so it cannot read PNG pictures");
}

#endif
