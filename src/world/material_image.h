/* An image whose pixels are materials: a picture on its way into a world. */
#ifndef SILT_WORLD_MATERIAL_IMAGE_H
#define SILT_WORLD_MATERIAL_IMAGE_H

#include "world/world.h"

enum { IMAGE_DEPTH = 8 };

/* Starts zeroed. */
struct material_image {
    struct material_table *materials;
    int width, height;
    uint8_t *cells;   /* top row first */
    int left, bottom; /* its place in the world */
};

void material_image_free(struct material_image *image);

/* Gives a new image its cells, all air. */
bool material_image_allocate(struct material_image *image, int width, int height,
                             struct error *error);

/* A new cell gets the commonest material of those that it covers, or wall if any of them is wall,
 * so that thin lines stay closed. */
bool material_image_resize(struct material_image *image, int width, int height,
                           struct error *error);

/* Paints it as `box` commands would, IMAGE_DEPTH deep in 3D, into a world that has its
 * materials by name. Appends those commands to `script`, unless that is NULL. */
bool material_image_paint(const struct material_image *image, struct world *world,
                          struct buffer *script, struct error *error);

#endif
