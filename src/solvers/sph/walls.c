#include "solvers/sph/walls.h"

#include "base/arithmetic.h"
#include "base/memory.h"

/* Masks see this many cells beyond the world. */
enum { HALO = SPH_MASK_REACH };

static uint16_t *mask_at(const struct sph_walls *walls, int x, int y, int z)
{
    return &walls->masks[SPH_MASK_INDEX(walls->extent.size, walls->extent.dimensions, x, y, z)];
}

/* Writes a cell, of the world or its halo, into each mask that sees it. */
static void put(struct sph_walls *walls, int x, int y, int z, bool wall)
{
    const int *size = walls->extent.size;
    for (int row = 0; row < SPH_MASK_SIDE; row++) {
        for (int column = 0; column < SPH_MASK_SIDE; column++) {
            int corner_x = x + SPH_MASK_REACH - column;
            int corner_y = y + SPH_MASK_REACH - row;
            if (corner_x < -1 || corner_x > size[AXIS_X] || corner_y < -1 ||
                corner_y > size[AXIS_Y])
                continue;
            uint16_t *mask = mask_at(walls, corner_x, corner_y, z);
            unsigned bit = 1U << (row * SPH_MASK_SIDE + column);
            *mask = (uint16_t)(wall ? *mask | bit : *mask & ~bit);
        }
    }
}

bool sph_walls_at(const struct sph_walls *walls, int x, int y, int z)
{
    int cell[3] = {x, y, z};
    for (int axis = 0; axis < walls->extent.dimensions; axis++) {
        int size = walls->extent.size[axis];
        if (cell[axis] >= 0 && cell[axis] < size)
            continue;
        if (!(walls->wraps >> axis & 1))
            return true;
        cell[axis] = (cell[axis] % size + size) % size;
    }
    return *mask_at(walls, cell[AXIS_X], cell[AXIS_Y], cell[AXIS_Z]) & SPH_MASK_OWN_BIT;
}

static void fill_halo(struct sph_walls *walls)
{
    const int *size = walls->extent.size;
    int depth_halo = walls->extent.dimensions == 3 ? HALO : 0;
    for (int z = -depth_halo; z < size[AXIS_Z] + depth_halo; z++) {
        for (int y = -HALO; y < size[AXIS_Y] + HALO; y++) {
            bool crosses_world = y >= 0 && y < size[AXIS_Y] && z >= 0 && z < size[AXIS_Z];
            for (int x = -HALO; x < size[AXIS_X] + HALO; x++) {
                if (x == 0 && crosses_world)
                    x = size[AXIS_X];
                put(walls, x, y, z, sph_walls_at(walls, x, y, z));
            }
        }
    }
    walls->revision++;
}

bool sph_walls_init(struct sph_walls *walls, const struct extent *extent, struct error *error)
{
    const int *size = extent->size;
    size_t layers = extent->dimensions == 3 ? (size_t)size[AXIS_Z] + 2 * HALO : 1;
    size_t count = layers * (size_t)(size[AXIS_Y] + 2) * (size_t)(size[AXIS_X] + 2);
    char text[EXTENT_TEXT_SIZE];
    if (count > INT32_MAX / 2)
        return FAIL_INPUT(error, "a world of %s is too large for solver sph",
                          extent_format(extent, text));
    *walls = (struct sph_walls){.extent = *extent, .mask_count = count};
    walls->masks = memory_map(count, sizeof *walls->masks, error);
    if (!walls->masks)
        return false;
    fill_halo(walls);
    return true;
}

void sph_walls_free(struct sph_walls *walls)
{
    if (walls->masks)
        memory_unmap(walls->masks, walls->mask_count, sizeof *walls->masks);
}

void sph_walls_clear(struct sph_walls *walls)
{
    memory_wipe(walls->masks, walls->mask_count, sizeof *walls->masks);
    walls->painted = (struct region){0};
    fill_halo(walls);
}

void sph_walls_wrap(struct sph_walls *walls, unsigned wraps)
{
    if (wraps == walls->wraps)
        return;
    walls->wraps = wraps;
    fill_halo(walls);
}

static void include(struct region *region, const int cell[3])
{
    bool first = region_is_empty(region);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        region->low[axis] = first ? cell[axis] : min_int(region->low[axis], cell[axis]);
        region->high[axis] = first ? cell[axis] + 1 : max_int(region->high[axis], cell[axis] + 1);
    }
}

void sph_walls_set(struct sph_walls *walls, int x, int y, int z, bool wall)
{
    if (sph_walls_at(walls, x, y, z) == wall)
        return;
    int cell[3] = {x, y, z};
    int to_copy[3] = {0}; /* from the cell to its copy in the halo */
    unsigned copied = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int size = walls->extent.size[axis];
        if (walls->wraps >> axis & 1 && (cell[axis] < HALO || cell[axis] >= size - HALO)) {
            to_copy[axis] = cell[axis] < HALO ? size : -size;
            copied |= 1U << axis;
        }
    }
    for (unsigned axes = 0; axes <= copied; axes++)
        if ((axes & copied) == axes)
            put(walls, x + (axes & 1 ? to_copy[AXIS_X] : 0), y + (axes & 2 ? to_copy[AXIS_Y] : 0),
                z + (axes & 4 ? to_copy[AXIS_Z] : 0), wall);
    if (wall)
        include(&walls->painted, cell);
    walls->revision++;
}

bool sph_walls_near(const struct sph_walls *walls, const float point[3])
{
    int corner[3] = {0};
    for (int axis = 0; axis < walls->extent.dimensions; axis++) {
        if (!(point[axis] >= 0 && point[axis] <= (float)walls->extent.size[axis]))
            return true;
        corner[axis] = (int)floorf(point[axis] + 0.5F);
    }
    for (int layer = 0; layer < (walls->extent.dimensions == 3 ? SPH_MASK_SIDE : 1); layer++)
        if (*mask_at(walls, corner[AXIS_X], corner[AXIS_Y], corner[AXIS_Z] + layer - HALO))
            return true;
    return false;
}
