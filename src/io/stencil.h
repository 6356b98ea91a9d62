/* A picture whose pixels are materials: what every kind of picture is first read into. */
#ifndef SILT_IO_STENCIL_H
#define SILT_IO_STENCIL_H

#include "model/solver.h"

enum { STENCIL_CELL_LIMIT = 4096 * 4096 };

struct stencil {
    const struct material_table *materials;
    int main_material;
    int width, height;
    uint8_t *cells; /* top row first */
};

/* Fills the stencil with air, or refuses a size beyond the limits. */
bool stencil_allocate(struct stencil *stencil, size_t width, size_t height, struct error *error);

/* The readers. Each allocates the cells and fills them. */
bool stencil_read_png(struct stencil *stencil, const struct buffer *bytes, struct error *error);
bool stencil_read_text(struct stencil *stencil, const struct buffer *bytes, struct error *error);

#endif
