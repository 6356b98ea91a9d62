#include "render/blur.h"

#include "base/arithmetic.h"

#include <string.h>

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

/* Blurs `count` values that are `step` apart. Two box filters in a row make a triangular one. */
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

bool blur(struct scratch *scratch, float4 *values, int width, int height, int radius, float outside)
{
    float4 *line = scratch_alloc(scratch, max_int(width, height) + 2 * radius, 1, sizeof *line);
    if (!line)
        return false;
    for (int y = 0; y < height; y++)
        blur_line(values + (size_t)y * (size_t)width, width, 1, radius, outside, line);
    for (int x = 0; x < width; x++)
        blur_line(values + x, height, (size_t)width, radius, outside, line);
    return true;
}
