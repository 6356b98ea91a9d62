#include "tui/preview.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How much of the tool's colour the edge of the shape takes. Its inside stays as it is. */
static const float edge_share = 0.55f;

bool preview_equal(const struct preview *a, const struct preview *b)
{
    return a->shown == b->shown && a->color == b->color && a->shape.kind == b->shape.kind &&
           memcmp(a->shape.from, b->shape.from, sizeof a->shape.from) == 0 &&
           memcmp(a->shape.to, b->shape.to, sizeof a->shape.to) == 0 &&
           a->shape.radius == b->shape.radius && a->shape.square == b->shape.square;
}

void cell_map_free(struct cell_map *map)
{
    free(map->pixels);
}

static bool map_cells(struct cell_map *map, const struct framing *framing, struct error *error)
{
    size_t count = (size_t)framing->width * (size_t)framing->height;
    if (!memory_grow(&map->pixels, &map->capacity, count, sizeof *map->pixels, error))
        return false;
    struct mapped_pixel *pixel = map->pixels;
    for (int y = 0; y < framing->height; y++)
        for (int x = 0; x < framing->width; x++, pixel++)
            pixel->inside = render_cell_at(framing, x, y, pixel->cell);
    map->valid = true;
    return true;
}

static bool box_covers(const struct shape *box, const int cell[3], double slack)
{
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (cell[axis] < box->from[axis] - slack || cell[axis] > box->to[axis] - 1 + slack)
            return false;
    return true;
}

/* A ball is a line of no length. */
static bool line_covers(const struct shape *line, const int cell[3], double slack)
{
    double along[3], offset[3], projection = 0, length_squared = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        along[axis] = line->kind == SHAPE_LINE ? line->to[axis] - line->from[axis] : 0;
        offset[axis] = cell[axis] - line->from[axis];
        projection += along[axis] * offset[axis];
        length_squared += along[axis] * along[axis];
    }
    double share = projection <= 0                ? 0
                   : projection >= length_squared ? 1
                                                  : projection / length_squared;
    double distance_squared = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        double gap = offset[axis] - share * along[axis];
        if (!line->square)
            distance_squared += gap * gap;
        else if (gap * gap > distance_squared)
            distance_squared = gap * gap;
    }
    double reach = line->radius > slack ? line->radius : slack;
    return distance_squared <= reach * reach;
}

static bool is_edge(const struct mapped_pixel *pixel, const struct canvas *canvas, int x, int y)
{
    if (x == 0 || y == 0 || x == canvas->width - 1 || y == canvas->height - 1)
        return true;
    return !pixel[-1].covered || !pixel[1].covered || !pixel[-canvas->width].covered ||
           !pixel[canvas->width].covered;
}

bool preview_draw(const struct preview *preview, const struct framing *framing,
                  struct cell_map *map, struct canvas *canvas, struct error *error)
{
    if (!preview->shown)
        return true;
    if (!map->valid && !map_cells(map, framing, error))
        return false;

    /* In a reduced picture, a shape thinner than a pixel must still be seen. */
    double slack = fmax(0.5, 0.5 / render_scale(framing));
    const struct shape *shape = &preview->shape;
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        struct mapped_pixel *pixel = &map->pixels[i];
        pixel->covered =
            pixel->inside && (shape->kind == SHAPE_BOX ? box_covers(shape, pixel->cell, slack)
                                                       : line_covers(shape, pixel->cell, slack));
    }
    for (int y = 0, i = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++, i++)
            if (map->pixels[i].covered && is_edge(&map->pixels[i], canvas, x, y))
                pixel_tint(&canvas->pixels[i], preview->color, edge_share);
    return true;
}
