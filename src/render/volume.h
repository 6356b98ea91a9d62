/* A 3D view as smooth fields whose surfaces rays can find. */
#ifndef SILT_RENDER_VOLUME_H
#define SILT_RENDER_VOLUME_H

#include "render/field.h"

struct volume {
    struct field liquid, walls;
    struct field cover; /* one layer high: the samples of liquid above the floor */
};

bool volume_build(const struct drawing *drawing, struct volume *volume);

#endif
