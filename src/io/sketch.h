/* Turns rows of cells into the `box` lines that paint them. A run of equal cells is one box, which
 * grows for as long as the following rows repeat it. */
#ifndef SILT_IO_SKETCH_H
#define SILT_IO_SKETCH_H

#include "base/buffer.h"
#include "model/cell.h"
#include "model/material.h"

struct sketch_setup {
    struct extent extent;
    int depth;          /* of each box, in 3D */
    double most_amount; /* as in struct solver */
    const struct material_table *materials;
};

struct sketch;

/* Lines are appended to `script`. */
struct sketch *sketch_begin(const struct sketch_setup *setup, struct buffer *script,
                            struct error *error);

/* A whole row of the world. Rows come bottom first, then back; a row of air may be left out. */
void sketch_add_row(struct sketch *sketch, int y, int z, const struct cell *cells);

/* Writes the last lines and frees the sketch. */
void sketch_end(struct sketch *sketch);

#endif
