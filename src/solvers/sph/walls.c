#include "solvers/sph/walls.h"

#include "base/arithmetic.h"
#include "base/memory.h"

static int32_t *mask_at(const struct sph_walls *walls, const int cell[3])
{
    return &walls->masks[SPH_MASK_INDEX(walls->extent.size, cell[0], cell[1], cell[2])];
}

/* Brings a cell into the world through wrapped edges. False if it is outside all the same. */
static bool bring_inside(const struct sph_walls *walls, int cell[3])
{
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int size = walls->extent.size[axis];
        if (cell[axis] >= 0 && cell[axis] < size)
            continue;
        if (!(walls->wraps >> axis & 1))
            return false;
        cell[axis] = (cell[axis] % size + size) % size;
    }
    return true;
}

bool sph_walls_at(const struct sph_walls *walls, int x, int y, int z)
{
    int cell[3] = {x, y, walls->extent.dimensions == 3 ? z : 0};
    return !bring_inside(walls, cell) || *mask_at(walls, cell) >> SPH_MASK_BIT(0, 0, 0) & 1;
}

static void find_mask(struct sph_walls *walls, const int cell[3])
{
    int depth = walls->extent.dimensions == 3;
    int32_t mask = 0;
    for (int dz = -depth; dz <= depth; dz++)
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++)
                mask |= sph_walls_at(walls, cell[0] + dx, cell[1] + dy, cell[2] + dz)
                        << SPH_MASK_BIT(dx, dy, dz);
    *mask_at(walls, cell) = mask;
}

/* Renews the masks that see beyond the world. */
static void find_edges(struct sph_walls *walls)
{
    const int *size = walls->extent.size;
    for (int z = 0; z < size[AXIS_Z]; z++) {
        for (int y = 0; y < size[AXIS_Y]; y++) {
            bool on_face = y == 0 || y == size[AXIS_Y] - 1 ||
                           (walls->extent.dimensions == 3 && (z == 0 || z == size[AXIS_Z] - 1));
            for (int x = 0; x < size[AXIS_X]; x += on_face ? 1 : max_int(size[AXIS_X] - 1, 1))
                find_mask(walls, (int[3]){x, y, z});
        }
    }
    walls->revision++;
}

bool sph_walls_init(struct sph_walls *walls, const struct extent *extent, struct error *error)
{
    char text[EXTENT_TEXT_SIZE];
    if (extent_cells(extent) > INT32_MAX / 4)
        return FAIL_INPUT(error, "a world of %s is too large for solver sph",
                          extent_format(extent, text));
    *walls = (struct sph_walls){.extent = *extent, .mask_count = extent_cells(extent)};
    walls->masks = memory_map(walls->mask_count, sizeof *walls->masks, error);
    if (!walls->masks)
        return false;
    find_edges(walls);
    return true;
}

void sph_walls_free(struct sph_walls *walls)
{
    memory_unmap(walls->masks, walls->mask_count, sizeof *walls->masks);
}

void sph_walls_clear(struct sph_walls *walls)
{
    memory_wipe(walls->masks, walls->mask_count, sizeof *walls->masks);
    walls->painted = (struct region){0};
    walls->count = 0;
    find_edges(walls);
}

void sph_walls_wrap(struct sph_walls *walls, unsigned wraps)
{
    if (wraps == walls->wraps)
        return;
    walls->wraps = wraps;
    find_edges(walls);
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
    int depth = walls->extent.dimensions == 3;
    for (int dz = -depth; dz <= depth; dz++) {
        for (int dy = -1; dy <= 1; dy++) {
            for (int dx = -1; dx <= 1; dx++) {
                int observer[3] = {x - dx, y - dy, z - dz};
                if (bring_inside(walls, observer))
                    *mask_at(walls, observer) ^= 1 << SPH_MASK_BIT(dx, dy, dz);
            }
        }
    }
    walls->count = wall ? walls->count + 1 : walls->count - 1;
    if (wall)
        include(&walls->painted, (int[3]){x, y, z});
    walls->revision++;
}

/* A mask sees three cells along each axis. */
bool sph_walls_are_clear(const struct sph_walls *walls, const struct region *region)
{
    const int *high = region->high;
    for (int z = region->low[AXIS_Z]; z < high[AXIS_Z]; z += 3) {
        for (int y = region->low[AXIS_Y]; y < high[AXIS_Y]; y += 3) {
            for (int x = region->low[AXIS_X]; x < high[AXIS_X]; x += 3) {
                int cell[3] = {min_int(x + 1, high[AXIS_X] - 1), min_int(y + 1, high[AXIS_Y] - 1),
                               min_int(z + 1, high[AXIS_Z] - 1)};
                if (!bring_inside(walls, cell) || *mask_at(walls, cell))
                    return false;
            }
        }
    }
    return true;
}
