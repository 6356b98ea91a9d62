/* Liquid as a density at every pixel, and the looks that are drawn from it. Particles are splatted
 * into such a field, and a slice of a 3D world is interpolated into one. */
#ifndef SILT_RENDER_DENSITY_FIELD_H
#define SILT_RENDER_DENSITY_FIELD_H

#include "render/tiles.h"

/* What lies at one pixel. */
struct density_sample {
    float density;    /* 1 inside liquid at rest */
    float droplet;    /* the share of the pixel that one particle covers by itself */
    float value[3];   /* the density-weighted sum of the mapped field; without one, of velocity */
    float weights[2]; /* of the two chief materials, the greater first */
    uint8_t materials[2];
};

/* Covers the `inside` of the current ortho, top row first. */
struct density_field {
    const struct render_context *context;
    int width, height;
    struct density_sample *items;

    /* Set by density_field_draw(). */
    float *normalised;  /* the density as a share of the space that walls leave open */
    struct tiles tiles; /* one for each pixel, with the liquid's coverage and depth */
    float rim;          /* the width of the highlight, in pixels */
    float foam_speed;   /* cells a step at which a surface is white; 0 for never */
};

bool density_field_create(const struct render_context *context, struct density_field *liquid);

static inline struct density_sample *density_field_at(const struct density_field *liquid, int x,
                                                      int y)
{
    DEBUG_ASSERT(x >= 0 && x < liquid->width && y >= 0 && y < liquid->height);
    return &liquid->items[(size_t)y * (size_t)liquid->width + (size_t)x];
}

static inline void density_sample_add(struct density_sample *sample, float weight, uint8_t material,
                                      const float value[3])
{
    sample->density += weight;
    for (int side = 0; side < 3; side++)
        sample->value[side] += weight * value[side];
    if (material == sample->materials[0]) {
        sample->weights[0] += weight;
        return;
    }
    if (material == sample->materials[1])
        weight += sample->weights[1];
    int rank = weight > sample->weights[0] ? 0 : 1;
    if (rank == 0) {
        sample->weights[1] = sample->weights[0];
        sample->materials[1] = sample->materials[0];
    }
    if (rank == 0 || weight > sample->weights[1]) {
        sample->weights[rank] = weight;
        sample->materials[rank] = material;
    }
}

/* Draws the liquid over the canvas, which already shows the walls and bodies; the caller draws them
 * again afterwards. `reach` is the radius of the smoothing kernel in pixels, from which the density
 * that is missing beside a wall is made up. */
bool density_field_draw(struct density_field *liquid, float reach);

#endif
