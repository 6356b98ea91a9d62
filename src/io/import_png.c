/* Reads a PNG of any colour type and depth. */
#include "io/picture_reader.h"

#include "config.h"

#ifdef HAVE_PNG

#include "base/memory.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { HALF_OPAQUE = 128 };

/* libpng's simplified interface misreads interlaced pictures of 16 bits, so this uses the other. */
struct decoding {
    struct reader in;
    const struct import_options *options;
    struct material_image *image;
    uint32_t *pixels;
    struct error *error;
};

static void read_bytes(png_structp png, png_bytep bytes, size_t size)
{
    const uint8_t *next = reader_take(png_get_io_ptr(png), size);
    if (!next)
        png_error(png, "read beyond end of data");
    memcpy(bytes, next, size);
}

static void fail(png_structp png, png_const_charp message)
{
    error_set(png_get_error_ptr(png), ERROR_INPUT, "the PNG picture is truncated or corrupted: %s",
              message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

/* To 8-bit sRGB with alpha. libpng leaves by longjmp() if the file is damaged. */
static bool read_rows(png_structp png, png_infop info, struct decoding *decoding)
{
    png_set_read_fn(png, &decoding->in, read_bytes);
    png_read_info(png, info);
    size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (!picture_check_size(width, height, decoding->options, decoding->error) ||
        !material_image_allocate(decoding->image, (int)width, (int)height, decoding->error))
        return false;
    decoding->pixels = memory_new(width * height, sizeof *decoding->pixels, decoding->error);
    if (!decoding->pixels)
        return false;
    png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (; passes > 0; passes--)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, (png_bytep)(decoding->pixels + y * width), NULL);
    return true;
}

static bool decode(png_structp png, png_infop info, struct decoding *decoding)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_rows(png, info, decoding);
}

bool read_png(const struct buffer *bytes, const struct import_options *options,
              struct material_image *image, struct error *error)
{
    struct decoding decoding = {reader_of(bytes), options, image, .error = error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, fail, ignore_warning);
    png_infop info = png_create_info_struct(png);
    bool done = info ? decode(png, info, &decoding) : FAIL_RUNTIME(error, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    for (size_t i = 0; done && i < (size_t)image->width * (size_t)image->height; i++) {
        const uint8_t *rgba = (const uint8_t *)&decoding.pixels[i];
        decoding.pixels[i] = rgba[3] < HALF_OPAQUE
                                 ? PIXEL_TRANSPARENT
                                 : (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
    }
    done = done && color_match(decoding.pixels, options, image, error);
    free(decoding.pixels);
    return done;
}

#else

bool read_png(const struct buffer *bytes, const struct import_options *options,
              struct material_image *image, struct error *error)
{
    (void)bytes;
    (void)options;
    (void)image;
    return FAIL_INPUT(error, "this silt was built without libpng, so it cannot read PNG pictures");
}

#endif
