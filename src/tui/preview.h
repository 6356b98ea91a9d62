/* The outline of what the tool is about to do, laid over the picture. */
#ifndef SILT_TUI_PREVIEW_H
#define SILT_TUI_PREVIEW_H

#include "render/render.h"

struct preview {
    bool shown;
    struct shape shape;
    uint32_t color;
};

/* The cell under each pixel. Starts zeroed; clear `valid` when the framing changes. */
struct cell_map {
    bool valid;
    struct mapped_pixel {
        int cell[3];
        bool inside;
        bool covered;
    } * pixels;
    size_t capacity;
};

bool preview_equal(const struct preview *a, const struct preview *b);
void cell_map_free(struct cell_map *map);

bool preview_draw(const struct preview *preview, const struct framing *framing,
                  struct cell_map *map, struct canvas *canvas, struct error *error);

#endif
