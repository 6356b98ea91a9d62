/* The wall cells, as the masks of sph_types.h. Just outside the world lies wall, or along a wrapped
 * axis a copy of the far side. */
#ifndef SILT_SOLVERS_SPH_WALLS_H
#define SILT_SOLVERS_SPH_WALLS_H

#include "model/geometry.h"
#include "sph_types.h"

struct sph_walls {
    struct extent extent;
    unsigned wraps; /* a bit for each axis */
    int32_t *masks;
    size_t mask_count;
    struct region painted; /* holds every wall cell of the world */
    size_t count;          /* of those */
    uint64_t revision;
};

bool sph_walls_init(struct sph_walls *walls, const struct extent *extent, struct error *error);
void sph_walls_free(struct sph_walls *walls);
void sph_walls_clear(struct sph_walls *walls);
void sph_walls_wrap(struct sph_walls *walls, unsigned wraps);

/* For a cell of the world. */
void sph_walls_set(struct sph_walls *walls, int x, int y, int z, bool wall);

/* For any cell at all. */
bool sph_walls_at(const struct sph_walls *walls, int x, int y, int z);

/* Cheap, and true only if the region has no wall. */
bool sph_walls_are_clear(const struct sph_walls *walls, const struct region *region);

#endif
