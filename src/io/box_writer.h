/* Turns rows of cells into the `box` lines that paint them. A run of equal cells is one box, which
 * grows for as long as the following rows repeat it. */
#ifndef SILT_IO_BOX_WRITER_H
#define SILT_IO_BOX_WRITER_H

#include "base/buffer.h"
#include "model/cell.h"
#include "model/material.h"

struct box_writer;

/* Lines are appended to `script`. In 3D each box is `depth` cells deep. Amounts are limited to
 * `max_amount`, and left out if that is 0. */
struct box_writer *box_writer_begin(struct buffer *script, const struct extent *extent, int depth,
                                    const struct material_table *materials, double max_amount,
                                    struct error *error);

/* A whole row of the world. Rows come bottom first, then back; a row of air may be left out. */
void box_writer_add_row(struct box_writer *writer, int y, int z, const struct cell *cells);

/* Writes the last lines and frees the writer. */
void box_writer_end(struct box_writer *writer);

#endif
