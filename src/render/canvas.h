/* A picture in square RGB pixels, top row first. */
#ifndef SILT_RENDER_CANVAS_H
#define SILT_RENDER_CANVAS_H

#include "base/error.h"
#include "model/material.h"

enum {
    PIXEL_FULL = 4,
    PIXEL_SHADED = 255, /* in place of a material, where only the colour carries meaning */
};

struct pixel {
    uint32_t color;   /* 0xrrggbb */
    uint32_t above;   /* the colour of the part that is not filled */
    uint8_t fill;     /* quarters of its height that have `color`, from 1 to PIXEL_FULL */
    uint8_t material; /* what it mainly shows, for terminals that must tell matter by glyph */
};

/* Starts zeroed. */
struct canvas {
    int width, height;
    struct pixel *pixels;
    size_t capacity;
};

static inline struct pixel pixel_solid(uint32_t color, uint8_t material)
{
    return (struct pixel){color, color, PIXEL_FULL, material};
}

static inline struct pixel *canvas_at(const struct canvas *canvas, int x, int y)
{
    return &canvas->pixels[(size_t)y * (size_t)canvas->width + (size_t)x];
}

/* The one colour that stands for a pixel where it cannot be divided, as in a picture file. */
uint32_t pixel_blend(struct pixel pixel);

/* Lays a share of a colour over a pixel. Air that is tinted strongly enough stops being air, since
 * terminals that tell matter by glyph show no air, whatever its colour. */
void pixel_tint(struct pixel *pixel, uint32_t color, float share);

bool canvas_resize(struct canvas *canvas, int width, int height, struct error *error);
void canvas_free(struct canvas *canvas);

#endif
