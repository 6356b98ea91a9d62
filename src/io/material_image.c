#include "io/material_image.h"

#include "base/memory.h"
#include "io/box_writer.h"
#include "simulation/simulation.h"

#include <stdlib.h>

/* A solver that has no 2D worlds gets the picture as a slab of this many cells. */
enum { SLAB_DEPTH = 8 };

bool material_image_allocate(struct material_image *image, size_t width, size_t height,
                             struct error *error)
{
    if (width == 0 || height == 0)
        return FAIL_INPUT(error, "the picture is empty");
    if (width > EXTENT_SIDE_LIMIT || height > EXTENT_SIDE_LIMIT ||
        (uint64_t)width * height > MATERIAL_IMAGE_LIMIT)
        return FAIL_INPUT(
            error, "the picture is %zux%zu; the limit is %d cells in all and %d along a side",
            width, height, MATERIAL_IMAGE_LIMIT, EXTENT_SIDE_LIMIT);
    image->width = (int)width;
    image->height = (int)height;
    image->cells = memory_new(width, height, error);
    return image->cells != NULL;
}

static void add_rows(const struct material_image *image, struct box_writer *writer,
                     struct cell *row)
{
    for (int y = 0; y < image->height; y++) {
        size_t start = (size_t)(image->height - 1 - y) * (size_t)image->width;
        for (int x = 0; x < image->width; x++)
            row[x] = (struct cell){.material = image->cells[start + (size_t)x]};
        box_writer_add_row(writer, y, 0, row);
    }
}

static bool write_scene(const struct material_image *image, const struct solver *solver,
                        struct buffer *script, struct error *error)
{
    int depth = solver->least_dimensions == 3 ? SLAB_DEPTH : 1;
    struct extent extent = {solver->least_dimensions, {image->width, image->height, depth}};
    buffer_print(script, "solver %s\nsize %d %d", solver->name, image->width, image->height);
    if (extent.dimensions == 3)
        buffer_print(script, " %d", depth);
    buffer_put_u8(script, '\n');

    struct cell *row = memory_new((size_t)image->width, sizeof *row, error);
    struct box_writer *writer =
        row ? box_writer_begin(script, &extent, depth, image->materials, 0, error) : NULL;
    if (writer) {
        add_rows(image, writer, row);
        box_writer_end(writer);
    }
    free(row);
    return writer && buffer_check(script, error);
}

bool material_image_import(material_image_reader *read, const struct buffer *bytes,
                           const struct solver *solver, struct buffer *script, struct error *error)
{
    struct material_table *materials = memory_new(1, sizeof *materials, error);
    struct material_image image = {.materials = materials};
    bool done = materials && simulation_builtin_materials(solver, materials, error);
    if (done) {
        image.main_material = material_find(materials, solver->main_material);
        done = read(&image, bytes, error) && write_scene(&image, solver, script, error);
    }
    free(image.cells);
    free(materials);
    return done;
}
