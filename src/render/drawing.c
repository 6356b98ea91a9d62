#include "render/drawing.h"

#include "base/memory.h"
#include "render/color.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

void *drawing_borrow(const struct drawing *drawing, size_t count, size_t size)
{
    struct scratch *scratch = drawing->scratch;
    assert(scratch->used < SCRATCH_BLOCK_LIMIT);
    int block = scratch->used++;
    size_t bytes = count * size; /* no count exceeds that of something already in memory by much */
    if (!memory_grow(&scratch->blocks[block].bytes, &scratch->blocks[block].capacity, bytes + 1, 1,
                     drawing->error))
        return NULL;
    return memset(scratch->blocks[block].bytes, 0, bytes);
}

void scratch_free(struct scratch *scratch)
{
    for (int block = 0; block < SCRATCH_BLOCK_LIMIT; block++)
        free(scratch->blocks[block].bytes);
    *scratch = (struct scratch){0};
}

void drawing_fill(const struct drawing *drawing, struct rectangle area, struct rectangle clip,
                  struct pixel pixel)
{
    area = rectangle_intersect(area, clip);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++)
            *canvas_at(drawing->canvas, x, y) = pixel;
}

void pixel_tint(struct pixel *pixel, uint32_t color, float share)
{
    const float opaque = 0.3F;
    pixel->color = color_mix(pixel->color, color, share);
    pixel->above = color_mix(pixel->above, color, share);
    if (pixel->material == MATERIAL_AIR && share >= opaque)
        pixel->material = PIXEL_SHADED;
}

void drawing_tint(const struct drawing *drawing, struct rectangle area, struct rectangle clip,
                  uint32_t color, float share)
{
    area = rectangle_intersect(area, clip);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++)
            pixel_tint(canvas_at(drawing->canvas, x, y), color, share);
}

/* Blurs `count` values that are `step` apart. The second difference of a triangular mean has only
 * three terms, so two running sums give it at a cost that does not depend on the radius. */
static void blur_line(float *values, int count, size_t step, int radius, float outside,
                      float *padded)
{
    int reach = radius + 1;
    float *line = padded + 2 * reach;
    memset(line + count, 0, (size_t)reach * sizeof *line);
    for (int i = 0; i < count; i++)
        line[i] = values[(size_t)i * step] - outside;
    double slope = 0;
    double sum = 0;
    double weight = 1.0 / (reach * reach);
    for (int i = -reach; i < count - 1; i++) {
        slope += (double)line[i + reach] - 2.0 * line[i] + line[i - reach];
        sum += slope;
        if (i >= -1)
            values[(size_t)(i + 1) * step] = (float)(sum * weight) + outside;
    }
}

bool drawing_blur(const struct drawing *drawing, float *values, int width, int height, int radius,
                  float outside)
{
    size_t length = (size_t)max_int(width, height) + 3 * ((size_t)radius + 1);
    float *padded = drawing_borrow(drawing, length, sizeof *padded);
    if (!padded)
        return false;
    for (int y = 0; y < height; y++)
        blur_line(values + (size_t)y * (size_t)width, width, 1, radius, outside, padded);
    for (int x = 0; x < width; x++)
        blur_line(values + x, height, (size_t)width, radius, outside, padded);
    return true;
}

static float ease(float from, float to, float share)
{
    return from + (to - from) * share * share * (3 - 2 * share);
}

float noise_smooth(float x, float y, int salt)
{
    int column = (int)x;
    int row = (int)y;
    float across = x - (float)column;
    return ease(ease(noise_at(column, row, salt), noise_at(column + 1, row, salt), across),
                ease(noise_at(column, row + 1, salt), noise_at(column + 1, row + 1, salt), across),
                y - (float)row);
}
