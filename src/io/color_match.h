/* Chooses a material for each pixel of a picture: air for its paper, wall for its ink, and for the
 * rest either the solver's materials or new powders in the picture's own colours. */
#ifndef SILT_IO_COLOR_MATCH_H
#define SILT_IO_COLOR_MATCH_H

#include "io/import_options.h"
#include "world/material_image.h"

#define PIXEL_TRANSPARENT UINT32_MAX

/* A pixel for each of the image's cells, 0xrrggbb or transparent. They are overwritten. */
bool color_match(uint32_t *pixels, const struct import_options *options,
                 struct material_image *image, struct error *error);

#endif
