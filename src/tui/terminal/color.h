/* From RGB to the colours that a terminal has. */
#ifndef SILT_TUI_TERMINAL_COLOR_H
#define SILT_TUI_TERMINAL_COLOR_H

#include "render/glyph.h"

/* A colour number is one of the terminal's 256, or COLOR_DIRECT plus 0xrrggbb. */
enum { ANSI_BLACK = 0, ANSI_WHITE = 7, COLOR_INDEX_COUNT = 256, COLOR_DIRECT = 1 << 24 };

/* Björn Ottosson's Oklab, in which distance follows perceived difference. */
struct oklab {
    float lightness; /* 0 to 1 */
    float a, b;
    float chroma; /* the length of (a, b) */
};

enum { COLOR_CACHE_BITS = 16 };

struct color_map {
    enum color_depth depth;
    struct oklab palette[COLOR_INDEX_COUNT];
    uint32_t cache[1 << COLOR_CACHE_BITS]; /* RGB above the index that it maps to */
};

struct oklab color_to_oklab(uint32_t rgb);

/* What xterm shows for an index of 16 or more. The first 16 vary with the user's theme. */
uint32_t color_of_index(int index);

/* The map starts zeroed, and may be reset to another depth. */
void color_map_reset(struct color_map *map, enum color_depth depth);

/* The colour number; without colours, ANSI_WHITE for what is light and ANSI_BLACK for the rest. */
uint32_t color_map_find(struct color_map *map, uint32_t rgb);

#endif
