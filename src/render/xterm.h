/* Maps RGB to the nearest colour that a terminal has. */
#ifndef SILT_RENDER_XTERM_H
#define SILT_RENDER_XTERM_H

#include <stdint.h>

/* The colours that a terminal can show. */
enum color_depth { COLOR_DEPTH_NONE, COLOR_DEPTH_8, COLOR_DEPTH_256, COLOR_DEPTH_TRUE };

/* A colour number is one of the terminal's 256, or XTERM_DIRECT plus 0xrrggbb. */
enum { XTERM_BLACK = 0, XTERM_WHITE = 7, XTERM_INDEX_COUNT = 256, XTERM_DIRECT = 1 << 24 };

/* Björn Ottosson's Oklab, in which distance follows perceived difference. */
struct oklab {
    float lightness; /* 0 to 1 */
    float a, b;
    float chroma; /* the length of (a, b) */
};

enum { XTERM_CACHE_BITS = 16 };

struct xterm_map {
    enum color_depth depth;
    struct oklab palette[XTERM_INDEX_COUNT];
    uint32_t cache[1 << XTERM_CACHE_BITS]; /* RGB above the index that it maps to */
};

struct oklab oklab_of(uint32_t rgb);

/* What xterm shows for an index of 16 or more. The first 16 vary with the user's theme. */
uint32_t xterm_color(int index);

uint32_t xterm_nearest_of_8(uint32_t rgb);

/* The map starts zeroed, and may be reset to another depth. */
void xterm_map_reset(struct xterm_map *map, enum color_depth depth);

/* The colour number; without colours, XTERM_WHITE for what is light and XTERM_BLACK for the rest.
 */
uint32_t xterm_map_find(struct xterm_map *map, uint32_t rgb);

#endif
