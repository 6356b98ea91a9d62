#include "solvers/sph/grid.h"

#include "base/arithmetic.h"
#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static int row_total(const struct sph_grid *grid)
{
    return grid->row_counts[AXIS_Y] * grid->row_counts[AXIS_Z];
}

bool sph_grid_init(struct sph_grid *grid, const struct extent *extent, struct error *error)
{
    *grid = (struct sph_grid){.extent = *extent};
    for (int axis = AXIS_Y; axis < AXIS_COUNT; axis++)
        grid->row_counts[axis] = max_int(extent->size[axis] / SPH_ROW_CELLS, 1);
    size_t rows = (size_t)row_total(grid);
    grid->start_count = rows * (size_t)extent->size[AXIS_X] * SPH_BINS_PER_CELL + 2;
    grid->rows = memory_new(rows, sizeof *grid->rows, error);
    grid->starts = grid->rows ? memory_map(grid->start_count, sizeof *grid->starts, error) : NULL;
    return grid->starts != NULL;
}

void sph_grid_free(struct sph_grid *grid)
{
    memory_unmap(grid->starts, grid->start_count, sizeof *grid->starts);
    free(grid->rows);
    free(grid->order);
    free(grid->keys);
}

bool sph_grid_reserve(struct sph_grid *grid, size_t count, struct error *error)
{
    return memory_grow(&grid->order, &grid->order_capacity, count, sizeof *grid->order, error) &&
           memory_grow(&grid->keys, &grid->key_capacity, count, sizeof *grid->keys, error);
}

static int bin_of(float x)
{
    return (int)(x * SPH_BINS_PER_CELL);
}

static void widen(struct sph_row *row, struct sph_range bins)
{
    row->first_bin = min_int(row->first_bin, bins.first);
    row->end_bin = max_int(row->end_bin, bins.end);
}

/* Finds the bins that each row needs, and leaves each particle's row in `keys`. Particles are still
 * nearly sorted, so a row is widened once for each run of them. */
static void measure_rows(struct sph_grid *grid, const struct sph_particles *particles)
{
    const struct sph_range none = {INT32_MAX, 0};
    for (int row = 0; row < row_total(grid); row++)
        grid->rows[row] = (struct sph_row){none.first, none.end};
    const struct sph_grid shape = *grid;
    struct sph_vectors position = sph_particles_vectors(particles, SPH_X);
    struct sph_range bins = none;
    int row = 0;
    for (int i = 0, count = particles->count; i < count; i++) {
        int key = sph_grid_row(&shape, AXIS_Z, (int)position.z[i]) * shape.row_counts[AXIS_Y] +
                  sph_grid_row(&shape, AXIS_Y, (int)position.y[i]);
        if (key != row) {
            widen(&shape.rows[row], bins);
            bins = none;
            row = key;
        }
        int bin = bin_of(position.x[i]);
        bins = (struct sph_range){min_int(bins.first, bin), max_int(bins.end, bin + 1)};
        shape.keys[i] = key;
    }
    widen(&shape.rows[row], bins);
}

/* Lays the rows' bins end to end, and returns their number. */
static int join_rows(struct sph_grid *grid)
{
    int bins = 0;
    for (struct sph_row *row = grid->rows; row < grid->rows + row_total(grid); row++) {
        row->first_bin = min_int(row->first_bin, row->end_bin);
        row->origin = bins - row->first_bin;
        bins += row->end_bin - row->first_bin;
    }
    return bins;
}

void sph_grid_sort(struct sph_grid *grid, const struct sph_particles *particles)
{
    assert((size_t)particles->count <= grid->order_capacity);
    measure_rows(grid, particles);
    int bins = join_rows(grid);
    int count = particles->count;
    int32_t *keys = grid->keys;
    int32_t *starts = grid->starts;

    /* A bin is counted two entries on, and filled one entry on, which leaves its start in place. */
    memset(starts, 0, ((size_t)bins + 2) * sizeof *starts);
    for (int i = 0; i < count; i++) {
        keys[i] = grid->rows[keys[i]].origin + bin_of(particles->columns[SPH_X][i]);
        starts[keys[i] + 2]++;
    }
    for (int bin = 2, total = 0; bin < bins + 2; bin++)
        starts[bin] = total += starts[bin];
    for (int i = 0; i < count; i++)
        grid->order[starts[keys[i] + 1]++] = i;
}

/* Cuts the region along one axis into bins or rows, in up to two runs that do not overlap. */
static int cut(const struct sph_grid *grid, const struct region *region, unsigned wraps, int axis,
               struct sph_range runs[2])
{
    int size = grid->extent.size[axis];
    int low = region->low[axis];
    int high = region->high[axis];
    int count = 1;
    if (wraps >> axis & 1 && high - low + 2 * SPH_ROW_CELLS < size) {
        int first = (low % size + size) % size;
        int end = first + high - low;
        count = end > size ? 2 : 1;
        runs[0] = (struct sph_range){0, end - size};
        runs[count - 1] = (struct sph_range){first, min_int(end, size)};
    } else if (wraps >> axis & 1) {
        runs[0] = (struct sph_range){0, size};
    } else {
        runs[0] = (struct sph_range){max_int(low, 0), min_int(high, size)};
    }
    if (runs[0].first >= runs[0].end)
        return 0;
    for (struct sph_range *run = runs; run < runs + count; run++) {
        if (axis == AXIS_X)
            *run = (struct sph_range){run->first * SPH_BINS_PER_CELL, run->end * SPH_BINS_PER_CELL};
        else
            *run = (struct sph_range){sph_grid_row(grid, axis, run->first),
                                      sph_grid_row(grid, axis, run->end - 1) + 1};
    }
    return count;
}

static void visit_rows(const struct sph_grid *grid, struct sph_range bins, struct sph_range rows_y,
                       struct sph_range rows_z, sph_range_visitor *visit, void *context)
{
    for (int z = rows_z.first; z < rows_z.end; z++) {
        for (int y = rows_y.first; y < rows_y.end; y++) {
            struct sph_range range = sph_grid_range(grid, y, z, bins.first, bins.end);
            if (range.first < range.end)
                visit(context, range);
        }
    }
}

void sph_grid_visit(const struct sph_grid *grid, struct region region, unsigned wraps,
                    sph_range_visitor *visit, void *context)
{
    struct sph_range runs[AXIS_COUNT][2];
    int counts[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        counts[axis] = cut(grid, &region, wraps, axis, runs[axis]);
    for (int z = 0; z < counts[AXIS_Z]; z++)
        for (int y = 0; y < counts[AXIS_Y]; y++)
            for (int x = 0; x < counts[AXIS_X]; x++)
                visit_rows(grid, runs[AXIS_X][x], runs[AXIS_Y][y], runs[AXIS_Z][z], visit, context);
}
