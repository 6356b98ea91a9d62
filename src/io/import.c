#include "io/import.h"

#include "base/memory.h"
#include "io/sketch.h"
#include "io/stencil.h"
#include "simulation/simulation.h"

#include <stdlib.h>
#include <string.h>

/* A solver that has no 2D worlds gets the picture as a slab of this many cells. */
enum { SLAB_DEPTH = 8 };

typedef bool stencil_reader(struct stencil *stencil, const struct buffer *bytes,
                            struct error *error);

bool stencil_allocate(struct stencil *stencil, size_t width, size_t height, struct error *error)
{
    if (width == 0 || height == 0)
        return FAIL_INPUT(error, "the picture is empty");
    if (width > EXTENT_SIDE_LIMIT || height > EXTENT_SIDE_LIMIT ||
        (uint64_t)width * height > STENCIL_CELL_LIMIT)
        return FAIL_INPUT(
            error, "the picture is %zux%zu; the limit is %d cells in all and %d along a side",
            width, height, STENCIL_CELL_LIMIT, EXTENT_SIDE_LIMIT);
    stencil->width = (int)width;
    stencil->height = (int)height;
    stencil->cells = memory_new(width, height, error);
    return stencil->cells != NULL;
}

static void trace_rows(const struct stencil *stencil, struct sketch *sketch, struct cell *row)
{
    for (int y = 0; y < stencil->height; y++) {
        size_t start = (size_t)(stencil->height - 1 - y) * (size_t)stencil->width;
        for (int x = 0; x < stencil->width; x++)
            row[x] = (struct cell){.material = stencil->cells[start + (size_t)x]};
        sketch_add_row(sketch, y, 0, row);
    }
}

static bool write_scene(const struct stencil *stencil, const struct solver *solver,
                        struct buffer *script, struct error *error)
{
    int depth = solver->least_dimensions == 3 ? SLAB_DEPTH : 1;
    struct sketch_setup setup = {
        .extent = {solver->least_dimensions, {stencil->width, stencil->height, depth}},
        .depth = depth,
        .materials = stencil->materials,
    };
    buffer_print(script, "solver %s\nsize", solver->name);
    for (int axis = 0; axis < solver->least_dimensions; axis++)
        buffer_print(script, " %d", setup.extent.size[axis]);
    buffer_put_u8(script, '\n');

    struct cell *row = memory_new((size_t)stencil->width, sizeof *row, error);
    struct sketch *sketch = row ? sketch_begin(&setup, script, error) : NULL;
    if (sketch) {
        trace_rows(stencil, sketch, row);
        sketch_end(sketch);
    }
    free(row);
    return sketch && buffer_check(script, error);
}

static bool import(stencil_reader *read, const struct buffer *bytes, const struct solver *solver,
                   struct buffer *script, struct error *error)
{
    struct material_table *materials = memory_new(1, sizeof *materials, error);
    struct stencil stencil = {.materials = materials};
    bool done = materials && world_default_materials(solver, materials, error);
    if (done) {
        stencil.main_material = material_find(materials, solver->main_material);
        done = read(&stencil, bytes, error) && write_scene(&stencil, solver, script, error);
    }
    free(stencil.cells);
    free(materials);
    return done;
}

bool import_is_png(const struct buffer *bytes)
{
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G'};
    return bytes->size >= sizeof signature && memcmp(bytes->data, signature, sizeof signature) == 0;
}

bool import_png(const struct buffer *bytes, const struct solver *solver, struct buffer *script,
                struct error *error)
{
    return import(stencil_read_png, bytes, solver, script, error);
}

bool import_text(const struct buffer *bytes, const struct solver *solver, struct buffer *script,
                 struct error *error)
{
    return import(stencil_read_text, bytes, solver, script, error);
}
