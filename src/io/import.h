/* Turns a picture into an image of materials, and the head of a scene that can hold it. */
#ifndef SILT_IO_IMPORT_H
#define SILT_IO_IMPORT_H

#include "io/import_options.h"
#include "world/material_image.h"

enum picture_format { PICTURE_PNG, PICTURE_TEXT };

/* Appends the scene's solver, size and own materials to `head`. The image is to be freed also
 * after a failure. */
bool import_picture(enum picture_format format, const struct buffer *bytes,
                    const struct import_options *options, struct material_image *image,
                    struct buffer *head, struct error *error);

#endif
