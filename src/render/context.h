/* One picture in the making: what every part of the renderer works on. */
#ifndef SILT_RENDER_CONTEXT_H
#define SILT_RENDER_CONTEXT_H

#include "render/color_map.h"
#include "render/float4.h"
#include "render/ortho.h"

enum { SCRATCH_BLOCK_LIMIT = 24 };

/* Memory that is lent for one picture and kept for the next. Starts zeroed. */
struct scratch {
    struct {
        unsigned char *bytes;
        size_t capacity;
    } blocks[SCRATCH_BLOCK_LIMIT];
    int used;
};

struct render_context {
    const struct view *view;
    const struct framing *framing;
    struct canvas *canvas;
    struct color_map map;
    uint32_t air;    /* the colour behind everything */
    bool hard_edges; /* edges are not blended: on a terminal that is a smear of wrong hues */
    struct scratch *scratch;
    struct error *error;
};

/* Zeroed memory for `count` items, valid until the next pane or picture. NULL on failure. */
void *context_alloc(const struct render_context *context, size_t count, size_t size);
void scratch_free(struct scratch *scratch);

/* These clip to `clip`, which lies within the canvas. */
void context_fill(const struct render_context *context, struct rectangle area,
                  struct rectangle clip, struct pixel pixel);
void context_tint(const struct render_context *context, struct rectangle area,
                  struct rectangle clip, uint32_t color, float share);

/* Blurs a plane of values in place, over `radius` values to each side, with a triangular kernel.
 * Beyond the edges every value is `outside`. */
bool context_blur(const struct render_context *context, float4 *values, int width, int height,
                  int radius, float outside);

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
