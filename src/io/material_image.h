/* An image whose pixels are materials. Every kind of imported picture is first read into one, and
 * then turned into scene text. */
#ifndef SILT_IO_MATERIAL_IMAGE_H
#define SILT_IO_MATERIAL_IMAGE_H

#include "model/solver.h"

enum { MATERIAL_IMAGE_LIMIT = 4096 * 4096 };

struct material_image {
    const struct material_table *materials;
    int main_material;
    int width, height;
    uint8_t *cells; /* top row first */
};

/* Fills the image with air, or refuses a size beyond the limits. */
bool material_image_allocate(struct material_image *image, size_t width, size_t height,
                             struct error *error);

/* Calls material_image_allocate(), and fills the cells from the bytes of a file. */
typedef bool material_image_reader(struct material_image *image, const struct buffer *bytes,
                                   struct error *error);

/* Reads a picture with the solver's built-in materials, and appends its scene to `script`. */
bool material_image_import(material_image_reader *read, const struct buffer *bytes,
                           const struct solver *solver, struct buffer *script, struct error *error);

#endif
