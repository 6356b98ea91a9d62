/* Where a flat view of the world lies in the picture: the fit, the zoom and the pan. */
#ifndef SILT_RENDER_ORTHO_H
#define SILT_RENDER_ORTHO_H

#include "render/render.h"

enum { ACROSS, UP, BEHIND };

enum { ORTHO_LIMIT = 3 };

/* The pixels from `left` and `top` up to but not including `right` and `bottom`. */
struct rectangle {
    int left, top, right, bottom;
};

struct ortho {
    int axes[3];             /* the world's axes that run ACROSS, UP and BEHIND */
    int slice;               /* the layer that is shown, along axes[BEHIND] */
    int away;                /* 1 or -1: the step along that axis that leads from the eye */
    double scale[2];         /* pixels to a cell, ACROSS and UP */
    int origin[2];           /* the pixel corner at which the world's bottom left lies */
    struct rectangle area;   /* the part of the picture that is the pane's */
    struct rectangle inside; /* the part of the room that the world covers */
};

/* Lays out the picture and returns the number of panes. The first shows the current slice. */
int ortho_layout(const struct framing *framing, struct ortho orthos[ORTHO_LIMIT]);

/* The size in cells that the panes would like. */
void ortho_natural_size(const struct extent *extent, const struct look *look, int size[2]);

/* The cells that show, through the whole depth of the world. */
struct region ortho_visible(const struct ortho *ortho, const struct extent *extent);

/* How far the index of a view's samples moves for one sample along a side of the pane. */
static inline size_t ortho_sample_step(const struct ortho *ortho, const struct view *view, int side)
{
    int axis = ortho->axes[side];
    return view_index(view, axis == AXIS_X, axis == AXIS_Y, axis == AXIS_Z);
}

/* The pixels that show any part of a region; they may reach outside the pane. */
struct rectangle ortho_cover(const struct ortho *ortho, const struct region *region);

/* The pixels of the pane whose centres may lie within `radius` pixels of a point, in cells. */
struct rectangle ortho_around(const struct ortho *ortho, const float point[3], float radius);

/* Pixel coordinates to cells and back. The centre of pixel 0 is at 0.5. */
static inline double ortho_across(const struct ortho *ortho, double x)
{
    return (x - ortho->origin[ACROSS]) / ortho->scale[ACROSS];
}

static inline double ortho_up(const struct ortho *ortho, double y)
{
    return (ortho->origin[UP] - y) / ortho->scale[UP];
}

static inline double ortho_x(const struct ortho *ortho, double across)
{
    return ortho->origin[ACROSS] + across * ortho->scale[ACROSS];
}

static inline double ortho_y(const struct ortho *ortho, double up)
{
    return ortho->origin[UP] - up * ortho->scale[UP];
}

struct rectangle rectangle_intersect(struct rectangle a, struct rectangle b);

static inline bool rectangle_contains(const struct rectangle *rectangle, int x, int y)
{
    return x >= rectangle->left && x < rectangle->right && y >= rectangle->top &&
           y < rectangle->bottom;
}

#endif
