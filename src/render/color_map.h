/* Colour maps: speed, pressure, the direction of flow and thickness, in place of material. */
#ifndef SILT_RENDER_COLOR_MAP_H
#define SILT_RENDER_COLOR_MAP_H

#include "render/framing.h"

enum { LEGEND_COLORS = 16 };

/* The range and the colours of a map, for a caption. */
struct legend {
    const char *name; /* NULL if colour stands for material */
    const char *unit;
    double min, max;
    uint32_t colors[LEGEND_COLORS];
};

struct color_map {
    enum look_map kind; /* MAP_MATERIAL also where the view lacks what was asked for */
    float most;         /* the speed or pressure at the top of the scale, in the view's units */
    int beat;           /* how far the pulses of the flow map have run */
};

/* The map that a framing asks for, as far as its solver has one. */
enum look_map color_map_wanted(const struct framing *framing);

/* Fits a scale to the view, and describes it. The last picture's map is kept while it still
 * serves, so that colours do not flicker. */
struct color_map color_map_fit(const struct view *view, const struct framing *framing,
                               struct color_map last, struct legend *legend);

/* `velocity` is across the picture, up it, and into it. */
uint32_t color_map_lookup(const struct color_map *map, float pressure, const float velocity[3]);
uint32_t color_map_lookup_sample(const struct color_map *map, const struct view *view,
                                 size_t sample);

/* Adds to the flow map pale bars that run with the flow. `x` and `y`, upward, count their steps. */
uint32_t color_map_pulse(const struct color_map *map, uint32_t color, const float velocity[3],
                         int x, int y);

/* For a share, from 0 to 1, of the world's depth that is liquid. */
uint32_t color_map_thickness_color(float share);
void color_map_describe_thickness(double cells, struct legend *legend);

#endif
