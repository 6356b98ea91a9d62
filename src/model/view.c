#include "model/view.h"

#include "base/arithmetic.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Cells are read in tiles of this size, so that blank space is skipped a tile at a time. */
enum { TILE_WIDTH = CELL_BATCH, TILE_SIDE = 32 };

void view_free(struct view *view)
{
    free(view->material);
    free(view->amount);
    free(view->pressure);
    free(view->velocity);
    free(view->particles);
    free(view->parts);
    free(view->markers);
    *view = (struct view){0};
}

static bool make_blank(void *array, size_t *capacity, size_t count, size_t size,
                       struct error *error)
{
    void *items;
    if (!memory_grow(array, capacity, count + 1, size, error))
        return false;
    memcpy(&items, array, sizeof items);
    memset(items, 0, count * size);
    return true;
}

bool view_prepare(struct view *view, const struct view_request *request,
                  const struct extent *extent, struct error *error)
{
    view->extent = *extent;
    view->request = (struct view_request){
        .region = region_intersect(request->region, extent_region(extent)),
        .stride = max_int(request->stride, 1),
        .extras = request->extras,
    };
    view->particle_count = view->part_count = view->marker_count = 0;

    const struct region *region = &view->request.region;
    size_t count = 1;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        view->size[axis] = divide_up(region->high[axis] - region->low[axis], view->request.stride);
        count *= (size_t)view->size[axis];
    }
    size_t pressures = request->extras & VIEW_PRESSURE ? count : 0;
    size_t velocities = request->extras & VIEW_VELOCITY ? count : 0;
    return make_blank(&view->material, &view->capacity.material, count, 1, error) &&
           make_blank(&view->amount, &view->capacity.amount, count, sizeof(float), error) &&
           make_blank(&view->pressure, &view->capacity.pressure, pressures, sizeof(float), error) &&
           make_blank(&view->velocity, &view->capacity.velocity, velocities, sizeof(float[3]),
                      error);
}

/* The cells that a sample stands for along an axis: fewer than the stride at the far edge. */
static int sample_width(const struct view *view, int axis, int sample)
{
    const struct view_request *request = &view->request;
    int length = request->region.high[axis] - request->region.low[axis];
    return min_int(request->stride, length - sample * request->stride);
}

/* Adds a cell that makes up `share` of a sample. */
static void blend(struct view *view, size_t index, const struct cell *cell, float share)
{
    if (view->appearances[view->material[index]].kind == KIND_FIXED)
        return;
    view->material[index] = cell->material;
    if (view->appearances[cell->material].kind == KIND_FIXED) {
        view->amount[index] = 1;
        return;
    }
    float amount = share * (float)cell->amount;
    view->amount[index] += amount;
    if (!view->request.extras || view->amount[index] <= 0)
        return;

    float weight = amount / view->amount[index]; /* of a running mean */
    if (view->request.extras & VIEW_PRESSURE)
        view->pressure[index] += weight * (cell->pressure - view->pressure[index]);
    for (int axis = 0; view->request.extras & VIEW_VELOCITY && axis < AXIS_COUNT; axis++)
        view->velocity[index][axis] +=
            weight * (cell->velocity[axis] - view->velocity[index][axis]);
}

static void blend_row(struct view *view, struct span span, const struct cell *cells)
{
    const int *low = view->request.region.low;
    int stride = view->request.stride;
    int y = (span.y - low[AXIS_Y]) / stride;
    int z = (span.z - low[AXIS_Z]) / stride;
    float face = (float)sample_width(view, AXIS_Y, y) * (float)sample_width(view, AXIS_Z, z);
    size_t row = view_index(view, 0, y, z);
    int offset = span.x - low[AXIS_X];
    for (int i = 0, x = offset / stride; i < span.length; x++) {
        int end = min_int((x + 1) * stride - offset, span.length);
        float share = stride == 1 ? 1 : 1 / (face * (float)sample_width(view, AXIS_X, x));
        for (; i < end; i++)
            if (cells[i].material != MATERIAL_AIR)
                blend(view, row + (size_t)x, &cells[i], share);
    }
}

static void sample_tile(struct view *view, const struct region *tile, cell_reader *read,
                        void *state)
{
    struct cell cells[TILE_WIDTH];
    struct span span = {.x = tile->low[AXIS_X], .length = tile->high[AXIS_X] - tile->low[AXIS_X]};
    for (span.z = tile->low[AXIS_Z]; span.z < tile->high[AXIS_Z]; span.z++) {
        for (span.y = tile->low[AXIS_Y]; span.y < tile->high[AXIS_Y]; span.y++) {
            read(state, span, cells);
            blend_row(view, span, cells);
        }
    }
}

void view_sample(struct view *view, cell_reader *read, blank_test *is_blank, void *state)
{
    const struct region *region = &view->request.region;
    for (int z = region->low[AXIS_Z]; z < region->high[AXIS_Z]; z += TILE_SIDE) {
        for (int y = region->low[AXIS_Y]; y < region->high[AXIS_Y]; y += TILE_SIDE) {
            for (int x = region->low[AXIS_X]; x < region->high[AXIS_X]; x += TILE_WIDTH) {
                struct region tile = {{x, y, z}, {x + TILE_WIDTH, y + TILE_SIDE, z + TILE_SIDE}};
                tile = region_intersect(tile, *region);
                if (!is_blank(state, &tile))
                    sample_tile(view, &tile, read, state);
            }
        }
    }
}

bool view_add_chunks(struct view *view, const struct chunks *chunks, struct error *error)
{
    if (!(view->request.extras & VIEW_CHUNKS))
        return true;
    struct marker marker = {.kind = MARKER_CHUNK};
    CHUNK_LIST_EACH (chunk, &chunks->awake) {
        int position[3];
        chunks_position(chunks, chunk, position);
        while (marker.value + 1 < chunks->stripe_count &&
               chunk >= chunks->stripes[marker.value + 1].first)
            marker.value++;
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            marker.region.low[axis] = position[axis] * chunks->side[axis];
            marker.region.high[axis] = marker.region.low[axis] + chunks->side[axis];
        }
        marker.region = region_intersect(marker.region, view->request.region);
        if (!region_is_empty(&marker.region) && !view_add_marker(view, marker, error))
            return false;
    }
    return true;
}

bool view_add_marker(struct view *view, struct marker marker, struct error *error)
{
    if (!memory_grow(&view->markers, &view->capacity.markers, view->marker_count + 1, sizeof marker,
                     error))
        return false;
    view->markers[view->marker_count++] = marker;
    return true;
}

bool view_add_part(struct view *view, const struct posed_part *part, struct error *error)
{
    if (!memory_grow(&view->parts, &view->capacity.parts, view->part_count + 1, sizeof *part,
                     error))
        return false;
    view->parts[view->part_count++] = *part;
    return true;
}

bool view_reserve_particles(struct view *view, size_t count, struct error *error)
{
    return memory_grow(&view->particles, &view->capacity.particles, count, sizeof *view->particles,
                       error);
}
