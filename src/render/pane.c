#include "render/pane.h"

#include "base/arithmetic.h"

#include <math.h>

/* A whole number of pixels to a cell is taken if it keeps this share of the size that would fit. */
static const double crisp_share = 0.8;

/* Grid lines take a pixel of each cell, so smaller cells are magnified to this. */
static const double least_grid_scale = 4;

enum { PANE_GAP = 3 }; /* pixels between linked slices */

/* By the axis that is cut: the world is seen from the right, from above and from the front. */
static const struct {
    int across, up, away;
} aspects[AXIS_COUNT] = {{AXIS_Z, AXIS_Y, -1}, {AXIS_X, AXIS_Z, -1}, {AXIS_X, AXIS_Y, 1}};

struct rectangle rectangle_intersect(struct rectangle a, struct rectangle b)
{
    struct rectangle both = {max_int(a.left, b.left), max_int(a.top, b.top),
                             min_int(a.right, b.right), min_int(a.bottom, b.bottom)};
    both.right = max_int(both.right, both.left);
    both.bottom = max_int(both.bottom, both.top);
    return both;
}

static int cut_axis(const struct extent *extent, const struct look *look)
{
    return extent->dimensions == 3 ? look_choice(look, LOOK_AXIS) : AXIS_Z;
}

static bool is_linked(const struct extent *extent, const struct look *look)
{
    return extent->dimensions == 3 && look_choice(look, LOOK_MODE) == MODE_SLICES;
}

/* The cell at which the slices cross, which is also the middle of a magnified picture. */
static void find_focus(const struct framing *framing, double focus[3])
{
    const int *size = framing->extent.size;
    int axis = cut_axis(&framing->extent, &framing->look);
    int slice = look_choice(&framing->look, LOOK_SLICE);
    focus[axis] = (slice < 0 ? size[axis] / 2 : min_int(slice, size[axis] - 1)) + 0.5;
    focus[aspects[axis].across] = framing->look.values[LOOK_X] * size[aspects[axis].across];
    focus[aspects[axis].up] = framing->look.values[LOOK_Y] * size[aspects[axis].up];
}

void panes_natural_size(const struct extent *extent, const struct look *look, int size[2])
{
    if (is_linked(extent, look)) {
        size[ACROSS] = 2 * extent->size[AXIS_X] + extent->size[AXIS_Z];
        size[UP] = max_int(extent->size[AXIS_Y], extent->size[AXIS_Z]);
        return;
    }
    int axis = cut_axis(extent, look);
    size[ACROSS] = extent->size[aspects[axis].across];
    size[UP] = extent->size[aspects[axis].up];
}

static double magnify(const struct framing *framing, double fit)
{
    double scale = fit * framing->look.values[LOOK_ZOOM];
    if (look_choice(&framing->look, LOOK_GRID))
        return fmax(floor(scale), least_grid_scale);
    bool blocky = framing->extent.dimensions == 2 && framing->style != DRAW_PARTICLES;
    return blocky && floor(scale) >= crisp_share * scale ? floor(scale) : scale;
}

/* Pixels from the start of the room to the start of the world. A world that fits is centred; of
 * one that does not, the focus is, as far as the room stays full. */
static int offset_in_room(int room, int length, double focus)
{
    if (length <= room)
        return (room - length) / 2;
    return clamp_int((int)lround(room / 2.0 - focus), room - length, 0);
}

static struct pane place(const struct framing *framing, int axis, struct rectangle room,
                         double scale)
{
    double focus[3];
    find_focus(framing, focus);
    struct pane pane = {.axes = {aspects[axis].across, aspects[axis].up, axis},
                        .slice = min_int((int)focus[axis], framing->extent.size[axis] - 1),
                        .away = aspects[axis].away,
                        .room = room};
    const int rooms[2] = {room.right - room.left, room.bottom - room.top};
    int lengths[2];
    int offsets[2];
    for (int side = ACROSS; side <= UP; side++) {
        int cells = framing->extent.size[pane.axes[side]];
        lengths[side] = max_int((int)lround(cells * scale), 1);
        pane.scale[side] = (double)lengths[side] / cells;
        offsets[side] =
            offset_in_room(rooms[side], lengths[side], focus[pane.axes[side]] * pane.scale[side]);
    }
    int left = pane.origin[ACROSS] = room.left + offsets[ACROSS];
    int bottom = pane.origin[UP] = room.bottom - offsets[UP];
    struct rectangle world = {left, bottom - lengths[UP], left + lengths[ACROSS], bottom};
    pane.inside = rectangle_intersect(world, room);
    return pane;
}

/* Gives each linked slice a room, by the axis that it cuts, and returns the scale at which all fit.
 * They stand in a row, unless the view from above is better put over the one from the front. */
static double share_out(const struct framing *framing, struct rectangle rooms[AXIS_COUNT])
{
    const double worthwhile = 1.15;
    int x = framing->extent.size[AXIS_X];
    int y = framing->extent.size[AXIS_Y];
    int z = framing->extent.size[AXIS_Z];
    int width = framing->width;
    int height = framing->height;
    double in_row =
        fmin(fmax(width - 2 * PANE_GAP, 0) / (2 * x + z), (double)height / max_int(y, z));
    double folded = fmin(fmax(width - PANE_GAP, 0) / (x + z), fmax(height - PANE_GAP, 0) / (y + z));
    if (folded > worthwhile * in_row) {
        int right = (width - PANE_GAP - (int)((x + z) * folded)) / 2 + (int)(x * folded);
        int left = right - (int)(x * folded);
        int top = (int)((double)(height - PANE_GAP) * z / (y + z));
        rooms[AXIS_Y] = (struct rectangle){left, 0, right, top};
        rooms[AXIS_Z] = (struct rectangle){left, top + PANE_GAP, right, height};
        rooms[AXIS_X] = (struct rectangle){right + PANE_GAP, top + PANE_GAP,
                                           right + PANE_GAP + (int)(z * folded), height};
        return folded;
    }
    int front = (int)(fmax(width - 2 * PANE_GAP, 0) * x / (2 * x + z));
    rooms[AXIS_Z] = (struct rectangle){0, 0, front, height};
    rooms[AXIS_X] = (struct rectangle){front + PANE_GAP, 0, width - front - PANE_GAP, height};
    rooms[AXIS_Y] = (struct rectangle){width - front, 0, width, height};
    return in_row;
}

/* The scale at which the slice that cuts an axis just fits a room. */
static double fit_in(const struct extent *extent, int axis, struct rectangle room)
{
    return fmin((double)(room.right - room.left) / extent->size[aspects[axis].across],
                (double)(room.bottom - room.top) / extent->size[aspects[axis].up]);
}

static void lay_out_linked(const struct framing *framing, struct pane panes[PANE_LIMIT])
{
    struct rectangle rooms[AXIS_COUNT];
    struct rectangle all = {0, 0, framing->width, framing->height};
    double fit = share_out(framing, rooms);
    int current = cut_axis(&framing->extent, &framing->look);
    /* A room is a whole number of pixels, so it may be a little short. */
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        rooms[axis] = rectangle_intersect(rooms[axis], all);
        fit = fmin(fit, fit_in(&framing->extent, axis, rooms[axis]));
    }
    for (int i = 0; i < PANE_LIMIT; i++) {
        int axis = (current + i) % AXIS_COUNT;
        panes[i] = place(framing, axis, rooms[axis], magnify(framing, fit));
    }
}

int panes_lay_out(const struct framing *framing, struct pane panes[PANE_LIMIT])
{
    if (is_linked(&framing->extent, &framing->look)) {
        lay_out_linked(framing, panes);
        return PANE_LIMIT;
    }
    int axis = cut_axis(&framing->extent, &framing->look);
    struct rectangle room = {0, 0, framing->width, framing->height};
    panes[0] = place(framing, axis, room, magnify(framing, fit_in(&framing->extent, axis, room)));
    return 1;
}

struct region pane_visible(const struct pane *pane, const struct extent *extent)
{
    struct region region = extent_region(extent);
    region.low[pane->axes[ACROSS]] = (int)floor(pane_across(pane, pane->inside.left));
    region.high[pane->axes[ACROSS]] = (int)ceil(pane_across(pane, pane->inside.right));
    region.low[pane->axes[UP]] = (int)floor(pane_up(pane, pane->inside.bottom));
    region.high[pane->axes[UP]] = (int)ceil(pane_up(pane, pane->inside.top));
    return region_intersect(region, extent_region(extent));
}

/* A pixel belongs to the cell under its centre. */
static int nearest_edge(double coordinate)
{
    return (int)floor(coordinate + 0.5);
}

struct rectangle pane_cover(const struct pane *pane, const struct region *region)
{
    struct rectangle cover = {nearest_edge(pane_x(pane, region->low[pane->axes[ACROSS]])),
                              nearest_edge(pane_y(pane, region->high[pane->axes[UP]])),
                              nearest_edge(pane_x(pane, region->high[pane->axes[ACROSS]])),
                              nearest_edge(pane_y(pane, region->low[pane->axes[UP]]))};
    if (cover.right == cover.left) {
        cover.left = min_int(cover.left, pane->inside.right - 1);
        cover.right = cover.left + 1;
    }
    if (cover.bottom == cover.top) {
        cover.top = min_int(cover.top, pane->inside.bottom - 1);
        cover.bottom = cover.top + 1;
    }
    return cover;
}

struct rectangle pane_around(const struct pane *pane, const float point[3], float radius)
{
    const struct rectangle *inside = &pane->inside;
    float x = (float)pane_x(pane, point[pane->axes[ACROSS]]) + 0.5F;
    float y = (float)pane_y(pane, point[pane->axes[UP]]) + 0.5F;
    return (struct rectangle){
        (int)clamp_float(x - radius, (float)inside->left, (float)inside->right),
        (int)clamp_float(y - radius, (float)inside->top, (float)inside->bottom),
        (int)clamp_float(x + radius, (float)inside->left, (float)inside->right),
        (int)clamp_float(y + radius, (float)inside->top, (float)inside->bottom)};
}
