/* One picture in the making: what every part of the renderer works on. */
#ifndef SILT_RENDER_DRAWING_H
#define SILT_RENDER_DRAWING_H

#include "render/map.h"
#include "render/pane.h"
#include "render/quad.h"

enum { SCRATCH_BLOCK_LIMIT = 24 };

/* Memory that is lent for one picture and kept for the next. Starts zeroed. */
struct scratch {
    struct {
        unsigned char *bytes;
        size_t capacity;
    } blocks[SCRATCH_BLOCK_LIMIT];
    int used;
};

struct drawing {
    const struct view *view;
    const struct framing *framing;
    struct canvas *canvas;
    struct map map;
    uint32_t air; /* the colour behind everything */
    bool crisp;   /* edges are not blended: on a terminal that is a smear of wrong hues */
    struct scratch *scratch;
    struct error *error;
};

/* Zeroed memory for `count` items, valid until the next pane or picture. NULL on failure. */
void *drawing_borrow(const struct drawing *drawing, size_t count, size_t size);
void scratch_free(struct scratch *scratch);

/* These clip to `clip`, which lies within the canvas. */
void drawing_fill(const struct drawing *drawing, struct rectangle area, struct rectangle clip,
                  struct pixel pixel);
void drawing_tint(const struct drawing *drawing, struct rectangle area, struct rectangle clip,
                  uint32_t color, float share);

/* Blurs a plane of values in place, over `radius` values to each side, with a triangular kernel.
 * Beyond the edges every value is `outside`. */
bool drawing_blur(const struct drawing *drawing, quad *values, int width, int height, int radius,
                  float outside);

/* Noise from 0 to 1 that depends on nothing but the place. */
static inline float noise_at(int x, int y, int salt)
{
    uint32_t bits =
        (uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x85ebca77U + (uint32_t)salt * 0xc2b2ae3dU;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 13) * 0x297a2d39U;
    return (float)(int)(bits >> 16) / 65536;
}

/* Noise that varies smoothly, over about one unit of its coordinates, which are not negative. */
float noise_smooth(float x, float y, int salt);

#endif
