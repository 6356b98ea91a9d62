/* Liquid as a continuous field with a value at every pixel, and its looks. Particles are summed
 * into a sheet, and so is a slice of a 3D world. */
#ifndef SILT_RENDER_SHEET_H
#define SILT_RENDER_SHEET_H

#include "render/tiles.h"

/* What lies at one pixel. Pressure and velocity are sums, weighted by density. */
struct wetness {
    float density; /* 1 inside liquid at rest */
    float droplet; /* the share of the pixel that one particle covers by itself */
    float pressure;
    float velocity[3]; /* ACROSS, UP and BEHIND */
    float weights[2];  /* of the two chief materials, the greater first */
    uint8_t materials[2];
};

/* Covers `pane->inside`, top row first. */
struct sheet {
    const struct drawing *drawing;
    const struct pane *pane;
    int width, height;
    struct wetness *items;
};

bool sheet_create(const struct drawing *drawing, const struct pane *pane, struct sheet *sheet);

static inline struct wetness *sheet_at(const struct sheet *sheet, int x, int y)
{
    return &sheet->items[(size_t)y * (size_t)sheet->width + (size_t)x];
}

static inline void wetness_add(struct wetness *wetness, float weight, uint8_t material,
                               float pressure, const float velocity[3])
{
    wetness->density += weight;
    wetness->pressure += weight * pressure;
    for (int side = 0; side < 3; side++)
        wetness->velocity[side] += weight * velocity[side];
    if (material == wetness->materials[0]) {
        wetness->weights[0] += weight;
        return;
    }
    if (material == wetness->materials[1])
        weight += wetness->weights[1];
    int rank = weight > wetness->weights[0] ? 0 : 1;
    if (rank == 0) {
        wetness->weights[1] = wetness->weights[0];
        wetness->materials[1] = wetness->materials[0];
    }
    if (rank == 0 || weight > wetness->weights[1]) {
        wetness->weights[rank] = weight;
        wetness->materials[rank] = material;
    }
}

/* Draws the liquid over the canvas, which already shows the walls and bodies; the caller draws
 * them again afterwards. `reach` is how many pixels the sums spread, for making up what is missing
 * from them beside a wall. */
bool sheet_draw(const struct sheet *sheet, enum look_style style, float reach);

#endif
