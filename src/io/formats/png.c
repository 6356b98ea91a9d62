/* .png: the rendered view, in 8-bit RGB. */
#include "io/formats/format.h"

#include "config.h"

#ifdef HAVE_PNG

#include "io/formats/offscreen.h"

#include <png.h>

static void put_pixels(const struct canvas *canvas, struct buffer *rgb)
{
    size_t count = (size_t)canvas->width * (size_t)canvas->height;
    uint8_t *next = buffer_extend(rgb, 3 * count);
    for (size_t i = 0; next && i < count; i++) {
        uint32_t color = pixel_blend(canvas->pixels[i]);
        for (int shift = 16; shift >= 0; shift -= 8)
            *next++ = (uint8_t)(color >> shift);
    }
}

static bool encode(const struct canvas *canvas, const struct buffer *rgb, struct buffer *file,
                   struct error *error)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)canvas->width,
                       .height = (png_uint_32)canvas->height,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *room = buffer_extend(file, size);
    if (!buffer_check(rgb, error) || !buffer_check(file, error))
        return false;
    if (!png_image_write_to_memory(&image, room, &size, 0, rgb->data, 0, NULL))
        return FAIL_RUNTIME(error, "cannot make a PNG picture: %s", image.message);
    buffer_truncate(file, size);
    return true;
}

static bool write_png(const struct format_input *input, struct atomic_file *file,
                      struct error *error)
{
    struct offscreen offscreen = {0};
    struct buffer rgb = {0};
    int size[2];
    bool done =
        offscreen_size(input, size, error) && offscreen_draw(&offscreen, input, size, error);
    if (done) {
        put_pixels(&offscreen.canvas, &rgb);
        done = encode(&offscreen.canvas, &rgb, &file->bytes, error);
    }
    buffer_free(&rgb);
    offscreen_free(&offscreen);
    return done;
}

const struct format format_png = {.name = "png", .check = offscreen_check, .write = write_png};

#else

const struct format format_png = {.name = "png", .library = "libpng"};

#endif
