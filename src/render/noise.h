/* Value noise from 0 to 1, for textures. It depends only on the position and a seed. */
#ifndef SILT_RENDER_NOISE_H
#define SILT_RENDER_NOISE_H

#include <stdint.h>

static inline float noise_at(int x, int y, int seed)
{
    uint32_t bits =
        (uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x85ebca77U + (uint32_t)seed * 0xc2b2ae3dU;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 13) * 0x297a2d39U;
    return (float)(int)(bits >> 16) / 65536;
}

static inline float smoothstep(float from, float to, float share)
{
    return from + (to - from) * share * share * (3 - 2 * share);
}

/* Interpolates between the whole coordinates around a point. Neither `x` nor `y` is negative. */
static inline float noise_smooth(float x, float y, int seed)
{
    int column = (int)x;
    int row = (int)y;
    float across = x - (float)column;
    return smoothstep(
        smoothstep(noise_at(column, row, seed), noise_at(column + 1, row, seed), across),
        smoothstep(noise_at(column, row + 1, seed), noise_at(column + 1, row + 1, seed), across),
        y - (float)row);
}

#endif
