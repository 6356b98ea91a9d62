/* A picture whose pixels are materials: what every kind of picture is first read into. */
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

/* Fills the stencil with air, or refuses a size beyond the limits. */
bool material_image_allocate(struct material_image *image, size_t width, size_t height,
                             struct error *error);

/* The readers. Each allocates the cells and fills them. */
bool material_image_read_png(struct material_image *image, const struct buffer *bytes,
                             struct error *error);
bool material_image_read_text(struct material_image *image, const struct buffer *bytes,
                              struct error *error);

#endif
