/* Colours that stand for a field's value or direction, or for thickness, in place of material. */
#ifndef SILT_RENDER_COLOR_MAP_H
#define SILT_RENDER_COLOR_MAP_H

#include "render/canvas.h"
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
    const struct field *field; /* NULL if colour stands for material */
    bool shows_direction;
    float min, max; /* the ends of the scale, in the reader's unit */
    int phase;      /* how far the bars of a direction map have run */
};

/* The name of the map that a framing asks for, or NULL. */
const char *color_map_wanted(const struct framing *framing);

/* Fits a scale to the view, and describes it. The last picture's scale is kept while it fits well
 * enough, so that colours do not flicker. A view without the wanted field is shown by material. */
struct color_map color_map_fit(const struct view *view, const struct framing *framing,
                               struct color_map last, struct legend *legend);

/* The components of a vector are ACROSS, UP and BEHIND. */
uint32_t color_map_lookup(const struct color_map *map, const float *value);

/* The same, and in a direction map pale bars that run that way. `x` and `y` are texture
 * coordinates, and `y` points up. */
struct pixel color_map_pixel(const struct color_map *map, const float *value, int x, int y);

/* For a share, from 0 to 1, of the world's depth that is liquid. */
uint32_t color_map_thickness_color(float share);
void color_map_describe_thickness(double cells, struct legend *legend);

#endif
