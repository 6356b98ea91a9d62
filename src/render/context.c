#include "render/context.h"

#include "base/arithmetic.h"
#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Bytes from which it is worth asking first whether the machine has them. */
enum { LARGE_BLOCK = 1 << 26 };

void *context_alloc(const struct render_context *context, size_t count, size_t size)
{
    struct scratch *scratch = context->scratch;
    assert(scratch->used < SCRATCH_BLOCK_LIMIT);
    int block = scratch->used++;
    size_t bytes = count * size; /* no count exceeds that of something already in memory by much */
    if (bytes >= scratch->blocks[block].capacity && bytes > LARGE_BLOCK &&
        !memory_check((double)bytes, "a picture of this size", context->error))
        return NULL;
    if (!memory_grow(&scratch->blocks[block].bytes, &scratch->blocks[block].capacity, bytes + 1, 1,
                     context->error))
        return NULL;
    return memset(scratch->blocks[block].bytes, 0, bytes);
}

void scratch_free(struct scratch *scratch)
{
    for (int block = 0; block < SCRATCH_BLOCK_LIMIT; block++)
        free(scratch->blocks[block].bytes);
    *scratch = (struct scratch){0};
}

void context_fill(const struct render_context *context, struct rectangle area,
                  struct rectangle clip, struct pixel pixel)
{
    area = rectangle_intersect(area, clip);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++)
            *canvas_at(context->canvas, x, y) = pixel;
}

void context_tint(const struct render_context *context, struct rectangle area,
                  struct rectangle clip, uint32_t color, float share)
{
    area = rectangle_intersect(area, clip);
    for (int y = area.top; y < area.bottom; y++)
        for (int x = area.left; x < area.right; x++)
            pixel_tint(canvas_at(context->canvas, x, y), color, share);
}

/* Replaces each of `count` values by the sum of the `reach` that start there. */
static void sum_ahead(float4 *line, int count, int reach)
{
    float4 sum = {0};
    for (int i = 0; i < reach - 1; i++)
        sum += line[i];
    for (int i = 0; i < count; i++) {
        float4 first = line[i];
        line[i] = sum += line[i + reach - 1];
        sum -= first;
    }
}

/* Blurs `count` values that are `step` apart. A running sum of a running sum is a triangular mean,
 * at a cost that does not depend on the radius. */
static void blur_line(float4 *values, int count, size_t step, int radius, float outside,
                      float4 *line)
{
    int reach = radius + 1;
    memset(line, 0, (size_t)radius * sizeof *line);
    memset(line + radius + count, 0, (size_t)radius * sizeof *line);
    for (int i = 0; i < count; i++)
        line[radius + i] = values[(size_t)i * step] - outside;
    sum_ahead(line, count + radius, reach);
    sum_ahead(line, count, reach);
    float weight = 1 / ((float)reach * (float)reach);
    for (int i = 0; i < count; i++)
        values[(size_t)i * step] = line[i] * weight + outside;
}

bool context_blur(const struct render_context *context, float4 *values, int width, int height,
                  int radius, float outside)
{
    float4 *line =
        context_alloc(context, (size_t)max_int(width, height) + 2 * (size_t)radius, sizeof *line);
    if (!line)
        return false;
    for (int y = 0; y < height; y++)
        blur_line(values + (size_t)y * (size_t)width, width, 1, radius, outside, line);
    for (int x = 0; x < width; x++)
        blur_line(values + x, height, (size_t)width, radius, outside, line);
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
