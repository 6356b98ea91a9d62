/* What a shape, a source or a drain does to the cells that it covers. */
#ifndef SILT_WORLD_BRUSH_H
#define SILT_WORLD_BRUSH_H

#include "model/cell.h"

enum { ANY_MATERIAL = -1 };

struct brush {
    struct edit edit; /* without spans */
    double cover;     /* the chance that a cell is painted */
    uint64_t seed;    /* of those chances */
    int only;         /* the one material that is replaced, or ANY_MATERIAL */
};

/* Replaces every cell by a full one of the material. */
static inline struct brush brush_of(int material)
{
    return (struct brush){
        .edit = {.mode = EDIT_SET, .material = material, .amount = 1},
        .cover = 1,
        .only = ANY_MATERIAL,
    };
}

#endif
