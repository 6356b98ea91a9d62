#include "tui/pointer.h"

#include "base/arithmetic.h"

struct pointer pointer_at_mouse(struct area picture, struct glyph_shape shape, int column, int row)
{
    /* The outer pixel of the first and last cells is taken, so that every edge can be reached. */
    int across = column - picture.column, down = row - picture.row;
    int left = across * shape.width, right = left + shape.width - 1;
    int top = down * shape.height, bottom = top + shape.height - 1;
    return (struct pointer){
        .x = across > 0 ? right : left,
        .y = down > 0 ? bottom : top,
        .far_x = across > 0 ? left : right,
        .far_y = down > 0 ? top : bottom,
        .shown = area_contains(picture, column, row),
        .by_mouse = true,
    };
}

struct pointer pointer_at_pixel(int x, int y)
{
    return (struct pointer){x, y, x, y, .shown = true};
}

struct hit pointer_hit(const struct pointer *pointer, const struct framing *framing)
{
    struct hit hit = {.depth_axis = render_depth_axis(framing, pointer->x, pointer->y)};
    int other[3];
    hit.inside = render_cell_at(framing, pointer->x, pointer->y, hit.cell);
    render_cell_at(framing, pointer->far_x, pointer->far_y, other);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        hit.cell[axis] = clamp_int(hit.cell[axis], -EXTENT_SIDE_LIMIT, 2 * EXTENT_SIDE_LIMIT);
        hit.under.low[axis] = min_int(hit.cell[axis], other[axis]);
        hit.under.high[axis] = max_int(hit.cell[axis], other[axis]) + 1;
    }
    return hit;
}
