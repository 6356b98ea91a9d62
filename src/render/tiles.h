/* A slice of the view, resampled for a pane. A tile is one sample that covers several pixels, or
 * one pixel that covers several samples, so those who draw tiles need no case for either. */
#ifndef SILT_RENDER_TILES_H
#define SILT_RENDER_TILES_H

#include "render/context.h"

enum { KIND_AIR = KIND_FIXED + 1 };

struct tile {
    uint8_t material;
    uint8_t kind; /* an enum material_kind, or KIND_AIR */
    float amount;
    float depth;   /* cells below the open surface, after tiles_measure_depth() */
    size_t sample; /* in the view: the one that gave the material */
};

/* A column or a row of tiles. */
struct band {
    int start, end;               /* pixels, which may reach outside the pane */
    int first_sample, end_sample; /* along the band's axis */
    int place;                    /* a number that stays with these cells as the view is panned */
};

/* Rows run from the top. A border one tile wide repeats the edge, but is air above the top. */
struct tiles {
    const struct render_context *context;
    const struct ortho *ortho;
    int width, height;
    int pitch;   /* from a tile to the one below it */
    float cells; /* the height of a tile */
    struct tile *items;
    struct band *columns, *rows;
};

bool tiles_resample(const struct render_context *context, const struct ortho *ortho,
                    struct tiles *tiles);

/* For tiles that come from elsewhere: makes room for them, and afterwards fills in the border. */
bool tiles_allocate(struct tiles *tiles, int width, int height);
void tiles_fill_border(struct tiles *tiles);

void tiles_measure_depth(struct tiles *tiles);

/* Softens the seams that are left where depths from different surfaces meet. */
bool tiles_smooth_depth(struct tiles *tiles);

static inline struct tile *tiles_at(const struct tiles *tiles, int column, int row)
{
    return &tiles->items[(ptrdiff_t)row * tiles->pitch + column];
}

/* Whether the sky shows through. */
static inline bool tile_is_open(const struct tile *tile)
{
    return tile->kind == KIND_AIR || tile->kind == KIND_GAS;
}

/* Paints a tile from the bottom up to a share of its height, over the middle share of its width.
 * Both are from 0 to 1, and even 0 shows. */
void tiles_paint_part(const struct tiles *tiles, int column, int row, struct pixel pixel,
                      float width, float height);

static inline void tiles_paint(const struct tiles *tiles, int column, int row, struct pixel pixel)
{
    tiles_paint_part(tiles, column, row, pixel, 1, 1);
}

#endif
