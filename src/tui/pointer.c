#include "tui/pointer.h"

#include "base/arithmetic.h"
#include "tui/app.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LEAP_STEPS = 8 };

void pointer_follow_mouse(struct app *app, int column, int row)
{
    /* The outer pixel of the first and last rows is taken, so that both edges can be reached. */
    int line = row - app->layout.picture.row;
    app->pointer = (struct pointer){
        .x = column,
        .y = 2 * line + (line > 0),
        .shown = area_contains(app->layout.picture, column, row),
        .by_mouse = true,
    };
}

void pointer_summon(struct app *app)
{
    const struct framing *framing = &app->frame->framing;
    if (!app->pointer.shown)
        app->pointer = (struct pointer){framing->width / 2, framing->height / 2, .shown = true};
}

struct hit pointer_hit(const struct app *app)
{
    const struct pointer *pointer = &app->pointer;
    struct framing framing = viewport_framing(app);
    struct hit hit = {.depth_axis = render_depth_axis(&framing, pointer->x, pointer->y)};
    int other[3];
    hit.inside = render_cell_at(&framing, pointer->x, pointer->y, hit.cell);
    render_cell_at(&framing, pointer->x, pointer->by_mouse ? pointer->y ^ 1 : pointer->y, other);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        hit.cell[axis] = clamp_int(hit.cell[axis], -EXTENT_SIDE_LIMIT, 2 * EXTENT_SIDE_LIMIT);
        hit.under.low[axis] = min_int(hit.cell[axis], other[axis]);
        hit.under.high[axis] = max_int(hit.cell[axis], other[axis]) + 1;
    }
    return hit;
}

/* Of the two pixels under the mouse, matter counts before air. Where colour hides the
 * material, the world was asked for it as the pointer came. */
int pointer_material(const struct app *app)
{
    const struct pointer *pointer = &app->pointer;
    int material = rendered_frame_material_at(app->frame, pointer->x, pointer->y);
    if (material == MATERIAL_AIR && pointer->by_mouse)
        material = rendered_frame_material_at(app->frame, pointer->x, pointer->y ^ 1);
    return material == PIXEL_SHADED ? app->frame->inspected.material : material;
}

double pointer_reach(const struct app *app)
{
    struct framing framing = viewport_framing(app);
    return fmax(1, 1 / render_scale(&framing));
}

struct coordinates coordinates_of(const struct app *app, const int values[3])
{
    struct coordinates result;
    if (app->frame->summary.extent.dimensions == 2)
        snprintf(result.text, sizeof result.text, "%d %d", values[0], values[1]);
    else
        snprintf(result.text, sizeof result.text, "%d %d %d", values[0], values[1], values[2]);
    return result;
}

struct coordinates coordinates_named(const struct app *app, const char *prefix,
                                     const double values[3])
{
    struct coordinates result = {0};
    for (int axis = 0; axis < app->frame->summary.extent.dimensions; axis++) {
        size_t used = strlen(result.text);
        snprintf(result.text + used, sizeof result.text - used, "%s%s%c=%.6g", axis ? " " : "",
                 prefix, 'x' + axis, values[axis]);
    }
    return result;
}

/* A step is a pixel, or a cell where that is larger. At the picture's edge, the world pans. */
static void move(struct app *app, int direction, int steps)
{
    struct pointer *pointer = &app->pointer;
    struct framing framing = viewport_framing(app);
    pointer_summon(app);
    steps *= max_int(1, (int)render_scale(&framing));
    int x = pointer->x + direction_steps[direction][0] * steps;
    int y = pointer->y + direction_steps[direction][1] * steps;
    pointer->x = clamp_int(x, 0, framing.width - 1);
    pointer->y = clamp_int(y, 0, framing.height - 1);
    pointer->by_mouse = false;
    if ((x != pointer->x || y != pointer->y) && !viewport_orbits(app))
        viewport_drag(app, pointer->x - x, pointer->y - y);
    stroke_move(app);
}

void pointer_step(struct app *app, int direction)
{
    move(app, direction, 1);
}

void pointer_leap(struct app *app, int direction)
{
    move(app, direction, LEAP_STEPS);
}
