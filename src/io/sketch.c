#include "io/sketch.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* A box that may still grow upward. A `width` of 0 means none. */
struct box {
    int width;
    int bottom;
    int material;
    double amount;
};

struct sketch {
    struct sketch_setup setup;
    struct buffer *script;
    int top, z;         /* the open boxes reach up to but not including row `top` */
    struct box boxes[]; /* by the x of their left edge */
};

struct sketch *sketch_begin(const struct sketch_setup *setup, struct buffer *script,
                            struct error *error)
{
    size_t boxes_size = (size_t)setup->extent.size[AXIS_X] * sizeof(struct box);
    struct sketch *sketch = memory_new(1, sizeof *sketch + boxes_size, error);
    if (sketch)
        *sketch = (struct sketch){*setup, script};
    return sketch;
}

static void close_box(struct sketch *sketch, int x)
{
    struct box *box = &sketch->boxes[x];
    if (box->width == 0)
        return;
    const char *name = sketch->setup.materials->items[box->material].name;
    int height = sketch->top - box->bottom;
    if (sketch->setup.extent.dimensions == 2)
        buffer_print(sketch->script, "box %s %d %d %d %d", name, x, box->bottom, box->width,
                     height);
    else
        buffer_print(sketch->script, "box %s %d %d %d %d %d %d", name, x, box->bottom, sketch->z,
                     box->width, height, sketch->setup.depth);
    char amount[NUMBER_SIZE];
    if (box->amount != 1)
        buffer_print(sketch->script, " amount=%s", text_from_number(box->amount, amount));
    buffer_put_u8(sketch->script, '\n');
    box->width = 0;
}

static void close_boxes(struct sketch *sketch, int from, int to)
{
    for (int x = from; x < to; x++)
        close_box(sketch, x);
}

static double amount_of(const struct sketch *sketch, const struct cell *cell)
{
    double most = sketch->setup.most_amount;
    return most > 0 ? fmin(cell->amount, most) : 1;
}

static bool holds(const struct sketch *sketch, const struct box *box, const struct cell *cell)
{
    return cell->material == box->material && amount_of(sketch, cell) == box->amount;
}

void sketch_add_row(struct sketch *sketch, int y, int z, const struct cell *cells)
{
    int width = sketch->setup.extent.size[AXIS_X];
    if (y != sketch->top || z != sketch->z)
        close_boxes(sketch, 0, width);
    for (int x = 0; x < width;) {
        struct box run = {1, y, cells[x].material, amount_of(sketch, &cells[x])};
        while (x + run.width < width && holds(sketch, &run, &cells[x + run.width]))
            run.width++;
        struct box *below = &sketch->boxes[x];
        if (below->width != run.width || !holds(sketch, below, &cells[x])) {
            close_boxes(sketch, x, x + run.width);
            if (run.material != MATERIAL_AIR)
                *below = run;
        }
        x += run.width;
    }
    sketch->top = y + 1;
    sketch->z = z;
}

void sketch_end(struct sketch *sketch)
{
    close_boxes(sketch, 0, sketch->setup.extent.size[AXIS_X]);
    free(sketch);
}
