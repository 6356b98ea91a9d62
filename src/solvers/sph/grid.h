/* Particles sorted by place. The world is cut into rows along x, as thick as the support, and each
 * row into short bins. Bins are kept only between a row's first and last particle, so the cost
 * follows the fluid and not the world. */
#ifndef SILT_SOLVERS_SPH_GRID_H
#define SILT_SOLVERS_SPH_GRID_H

#include "model/geometry.h"
#include "solvers/sph/particles.h"

struct sph_row {
    int first_bin, end_bin; /* equal if it is empty */
    int origin;             /* the index in `starts` that its bin 0 would have */
};

/* Places in the sorted order. */
struct sph_range {
    int first, end;
};

struct sph_grid {
    struct extent extent;
    int row_counts[3]; /* along y and z */
    struct sph_row *rows;
    int32_t *starts; /* of each bin, in the sorted order */
    size_t start_count;
    int32_t *order; /* the particle at each place */
    int32_t *keys;
    size_t order_capacity, key_capacity;
};

bool sph_grid_init(struct sph_grid *grid, const struct extent *extent, struct error *error);
void sph_grid_free(struct sph_grid *grid);
bool sph_grid_reserve(struct sph_grid *grid, size_t count, struct error *error);

/* Particles of one bin keep their order. The particles themselves are not moved. */
void sph_grid_sort(struct sph_grid *grid, const struct sph_particles *particles);

/* The row along y or z that holds a cell of the world. */
static inline int sph_grid_row(const struct sph_grid *grid, int axis, int cell)
{
    int row = (int)((unsigned)cell / SPH_ROW_CELLS);
    return row < grid->row_counts[axis] ? row : grid->row_counts[axis] - 1;
}

/* The particles in some bins of a row. The bins may reach beyond the world. */
static inline struct sph_range sph_grid_range(const struct sph_grid *grid, int row_y, int row_z,
                                              int first_bin, int end_bin)
{
    const struct sph_row *row = &grid->rows[row_z * grid->row_counts[AXIS_Y] + row_y];
    int first = first_bin > row->first_bin ? first_bin : row->first_bin;
    int end = end_bin < row->end_bin ? end_bin : row->end_bin;
    if (first >= end)
        return (struct sph_range){0, 0};
    return (struct sph_range){grid->starts[row->origin + first], grid->starts[row->origin + end]};
}

typedef void sph_range_visitor(void *context, struct sph_range range);

/* Visits, once each, ranges that hold all the particles in a region and some near it. The region
 * may reach beyond the world, and goes on at the far side along the axes in `wraps`. */
void sph_grid_visit(const struct sph_grid *grid, struct region region, unsigned wraps,
                    sph_range_visitor *visit, void *context);

#endif
