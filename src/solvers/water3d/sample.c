#include "solvers/water3d/sample.h"

#include "base/arithmetic.h"

/* Along one axis of a chunk: the sample of each cell, and the cell's share of it. */
struct binning {
    int samples[CHUNK_WIDTH];
    float shares[CHUNK_WIDTH];
};

static struct binning bin_cells(const struct view_request *request, struct region cells, int axis)
{
    struct binning binning = {0};
    int origin = request->region.low[axis], stride = request->stride;
    for (int i = 0; i < cells.high[axis] - cells.low[axis]; i++) {
        int sample = (cells.low[axis] + i - origin) / stride;
        int width = min_int(stride, request->region.high[axis] - origin - sample * stride);
        binning.samples[i] = sample;
        binning.shares[i] = 1 / (float)width;
    }
    return binning;
}

static void sample_cells(const struct grid *grid, struct view *view, struct region cells)
{
    const struct binning xs = bin_cells(&view->request, cells, AXIS_X);
    const struct binning ys = bin_cells(&view->request, cells, AXIS_Y);
    const struct binning zs = bin_cells(&view->request, cells, AXIS_Z);
    const int *low = cells.low;
    ROW_EACH (y, z, cells) {
        size_t row = view_index(view, 0, ys.samples[y - low[1]], zs.samples[z - low[2]]);
        float share = ys.shares[y - low[1]] * zs.shares[z - low[2]];
        int first = layout_index(&grid->layout, low[0], y, z);
        const float *masses = grid->now.mass + first;
        const uint8_t *walls = grid->walls + first;
        uint8_t *materials = view->material + row;
        float *amounts = view->amount + row;
        for (int i = 0; i < cells.high[0] - low[0]; i++) {
            int x = xs.samples[i];
            if (masses[i] > 0 && materials[x] != MATERIAL_WALL) {
                materials[x] = MATERIAL_WATER;
                amounts[x] += share * xs.shares[i] * masses[i];
            } else if (walls[i] & CELL_IS_WALL) {
                materials[x] = MATERIAL_WALL;
                amounts[x] = 1;
            }
        }
    }
}

void water3d_sample(const struct grid *grid, struct view *view)
{
    CHUNK_LIST_EACH (chunk, &grid->chunks.used) {
        if (!grid->holds[chunk])
            continue;
        struct region cells =
            region_intersect(grid_chunk_region(grid, chunk), view->request.region);
        if (!region_is_empty(&cells))
            sample_cells(grid, view, cells);
    }
}
