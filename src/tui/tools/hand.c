/* The gestures that move things without painting: carrying a body, stirring, and moving the view.
 */
#include "tui/app.h"

#include <math.h>

/* At each beat the spoon closes this share of its gap to the pointer, which smooths its speed. */
static const double spoon_ease = 0.5;

static const char *body_name(const struct app *app)
{
    return app->frame->bodies[app->stroke.body];
}

static void grab_move(struct app *app)
{
    double target[3];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        target[axis] = app->stroke.now.cell[axis] + app->stroke.anchor[axis];
    if (!app->stroke.erases)
        live_command(app->live, "drive %s pull %s", body_name(app),
                     coordinates_named(app, "", target).text);
}

/* The anchor is the way from the pointer to the body's centre. */
static void grab_begin(struct app *app)
{
    struct stroke *stroke = &app->stroke;
    rendered_frame_body_centre(app->frame, stroke->body, stroke->anchor);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        stroke->anchor[axis] -= stroke->start.cell[axis];
    controls_mark(app);
    if (stroke->erases)
        live_command(app->live, "remove %s", body_name(app));
    grab_move(app);
}

static void grab_end(struct app *app)
{
    if (!app->stroke.erases)
        live_command(app->live, "drive %s free", body_name(app));
}

const struct gesture gesture_grab = {grab_begin, grab_move, .end = grab_end, .cancel = grab_end,
                                     .spans = true};

/* The anchor is the spoon. */
static void stir_begin(struct app *app)
{
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        app->stroke.anchor[axis] = app->stroke.start.cell[axis];
    controls_mark(app);
}

static void stir(struct app *app)
{
    struct stroke *stroke = &app->stroke;
    double velocity[3], gap = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        double shift = (stroke->now.cell[axis] - stroke->anchor[axis]) * spoon_ease;
        stroke->anchor[axis] += shift;
        velocity[axis] = shift * STROKE_HOLD_RATE * app->frame->summary.status.cell_metres;
        gap = fmax(gap, fabs(shift));
    }
    if (gap >= spoon_ease / 2)
        stroke->order =
            live_command(app->live, "stir %s %d %s", coordinates_of(app, stroke->now.cell).text,
                         2 * app->kit.radius + 1, coordinates_named(app, "v", velocity).text);
}

static struct shape stir_outline(const struct app *app)
{
    struct shape shape = brush_outline(app);
    shape.radius = 2 * app->kit.radius + 1;
    return shape;
}

const struct gesture gesture_stir = {stir_begin, .hold = stir, .end = stir, .outline = stir_outline,
                                     .spans = true};

static void viewport_move(struct app *app)
{
    const struct pointer *last = &app->stroke.last_pointer;
    viewport_drag(app, app->pointer.x - last->x, app->pointer.y - last->y);
}

const struct gesture gesture_camera = {.move = viewport_move, .spans = true};
