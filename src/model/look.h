/* How a world is shown, on the screen and in pictures: the keys of the `view` command. The world
 * only stores them. */
#ifndef SILT_MODEL_LOOK_H
#define SILT_MODEL_LOOK_H

#include "model/parameter.h"

enum look_key {
    LOOK_STYLE,
    LOOK_MAP,
    LOOK_MODE,
    LOOK_AXIS,
    LOOK_SLICE,
    LOOK_YAW,
    LOOK_PITCH,
    LOOK_ZOOM,
    LOOK_X,
    LOOK_Y,
    LOOK_GRID,
    LOOK_CHUNKS,
    LOOK_KEY_COUNT,
};

enum look_style { STYLE_FINISHED, STYLE_PIXEL, STYLE_DENSITY, STYLE_PARTICLES };
enum look_map { MAP_MATERIAL, MAP_SPEED, MAP_PRESSURE, MAP_FLOW };
enum look_mode { MODE_LIT, MODE_SLICE, MODE_SLICES, MODE_THICKNESS };

struct look {
    double values[LOOK_KEY_COUNT];
};

extern const struct parameter_table look_keys;

/* The value of a key that is a choice or a whole number. */
static inline int look_choice(const struct look *look, enum look_key key)
{
    return (int)look->values[key];
}

#endif
