#include "io/box_writer.h"

#include "base/memory.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

/* A box that may still grow upward. A `width` of 0 means none. */
struct box {
    int width;
    int bottom;
    int material;
    double amount;
};

struct box_writer {
    struct buffer *script;
    struct extent extent;
    int depth;
    const struct material_table *materials;
    double max_amount;
    int top, z;         /* the open boxes reach up to but not including row `top` */
    struct box boxes[]; /* by the x of their left edge */
};

struct box_writer *box_writer_begin(struct buffer *script, const struct extent *extent, int depth,
                                    const struct material_table *materials, double max_amount,
                                    struct error *error)
{
    size_t boxes_size = (size_t)extent->size[AXIS_X] * sizeof(struct box);
    struct box_writer *writer = memory_new(1, sizeof *writer + boxes_size, error);
    if (writer)
        *writer = (struct box_writer){script, *extent, depth, materials, max_amount};
    return writer;
}

static void close_box(struct box_writer *writer, int x)
{
    struct box *box = &writer->boxes[x];
    if (box->width == 0)
        return;
    const char *name = writer->materials->items[box->material].name;
    int height = writer->top - box->bottom;
    if (writer->extent.dimensions == 2)
        buffer_print(writer->script, "box %s %d %d %d %d", name, x, box->bottom, box->width,
                     height);
    else
        buffer_print(writer->script, "box %s %d %d %d %d %d %d", name, x, box->bottom, writer->z,
                     box->width, height, writer->depth);
    char amount[NUMBER_SIZE];
    if (box->amount != 1)
        buffer_print(writer->script, " amount=%s", text_from_number(box->amount, amount));
    buffer_put_u8(writer->script, '\n');
    box->width = 0;
}

static void close_boxes(struct box_writer *writer, int from, int to)
{
    for (int x = from; x < to; x++)
        close_box(writer, x);
}

static double amount_of(const struct box_writer *writer, const struct cell *cell)
{
    return writer->max_amount > 0 ? fmin(cell->amount, writer->max_amount) : 1;
}

static bool matches(const struct box_writer *writer, const struct box *box, const struct cell *cell)
{
    return cell->material == box->material && amount_of(writer, cell) == box->amount;
}

void box_writer_add_row(struct box_writer *writer, int y, int z, const struct cell *cells)
{
    int width = writer->extent.size[AXIS_X];
    assert(z > writer->z || (z == writer->z && y >= writer->top));
    if (y != writer->top || z != writer->z)
        close_boxes(writer, 0, width);
    for (int x = 0; x < width;) {
        struct box run = {1, y, cells[x].material, amount_of(writer, &cells[x])};
        while (x + run.width < width && matches(writer, &run, &cells[x + run.width]))
            run.width++;
        struct box *below = &writer->boxes[x];
        if (below->width != run.width || !matches(writer, below, &cells[x])) {
            close_boxes(writer, x, x + run.width);
            if (run.material != MATERIAL_AIR)
                *below = run;
        }
        x += run.width;
    }
    writer->top = y + 1;
    writer->z = z;
}

void box_writer_end(struct box_writer *writer)
{
    close_boxes(writer, 0, writer->extent.size[AXIS_X]);
    free(writer);
}
