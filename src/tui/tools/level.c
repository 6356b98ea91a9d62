#include "tui/tools/level.h"

#include "tui/app.h"

#include <math.h>
#include <string.h>

enum {
    TILT_STEP_DEGREES = 10,
    TILT_DRAG_DEGREES = 480, /* for a drag across the whole picture */
    HANDLE_REACH = 3,        /* pixels from a body within which a press takes hold of it */
};

static const struct game_pen *current_pen(const struct app *app)
{
    return &app->frame->game.pens[app->game.pen];
}

static const struct game_handle *current_handle(const struct app *app)
{
    return &app->frame->game.handles[app->game.handle];
}

static void pen_draw(struct app *app)
{
    const struct game_pen *pen = current_pen(app);
    live_command(app->live, "move line %s %s %s %g", app->frame->materials[pen->material].name,
                 coordinates_of(app, app->stroke.last.cell).text,
                 coordinates_of(app, app->stroke.now.cell).text, pen->radius);
    app->game.hint_shown = false;
}

/* The world would ignore such a stroke without a word. */
static void pen_begin(struct app *app)
{
    const struct hit *start = &app->stroke.start;
    if (start->inside && !region_contains(&current_pen(app)->zone, start->cell[AXIS_X],
                                          start->cell[AXIS_Y], start->cell[AXIS_Z]))
        notes_say(app, "This pen draws only inside its dotted box");
    pen_draw(app);
}

static struct shape pen_outline(const struct app *app)
{
    struct shape shape = brush_outline(app);
    shape.radius = current_pen(app)->radius;
    shape.square = false;
    return shape;
}

static const struct gesture gesture_pen = {pen_begin, pen_draw, .outline = pen_outline};

/* The handle whose body is under the pointer, or -1. */
static int handle_under(const struct app *app)
{
    const struct game_status *game = &app->frame->game;
    struct hit hit = pointer_hit(app);
    int body = rendered_frame_body_near(app->frame, hit.cell, HANDLE_REACH * pointer_reach(app));
    for (int i = 0; i < game->handle_count; i++)
        if (game->handles[i].body == body)
            return i;
    return -1;
}

static double aimed_angle(const struct app *app)
{
    return controls_latest(app, app->game.angle, current_handle(app)->aim[HANDLE_ANGLE]);
}

static void aim_angle(struct app *app, double angle)
{
    const struct game_handle *handle = current_handle(app);
    angle = fmin(fmax(round(angle), handle->least[HANDLE_ANGLE]), handle->most[HANDLE_ANGLE]);
    uint64_t order = live_command(app->live, "move drive %s angle=%g", handle->name, angle);
    app->game.angle = (struct pending){angle, order};
    app->game.hint_shown = false;
}

/* The anchor is the aim at the start of the stroke. */
static void handle_begin(struct app *app)
{
    int handle = handle_under(app);
    if (handle >= 0)
        level_choose_handle(app, handle);
    memcpy(app->stroke.anchor, current_handle(app)->now, sizeof app->stroke.anchor);
    app->stroke.anchor[HANDLE_ANGLE] = aimed_angle(app);
    app->game.hint_shown = false;
}

static void lead_move(struct app *app)
{
    const struct stroke *stroke = &app->stroke;
    const struct game_handle *handle = current_handle(app);
    struct buffer aim = {0};
    for (int axis = HANDLE_X; axis <= HANDLE_Y; axis++)
        if (handle->is_free[axis])
            buffer_print(&aim, " %c=%.1f", 'x' + axis,
                         stroke->anchor[axis] + stroke->now.cell[axis] - stroke->start.cell[axis]);
    live_command(app->live, "move drive %s%s", handle->name, buffer_text(&aim));
    buffer_free(&aim);
}

/* Dragging to the right tips the top of the body to the right. */
static void tilt_move(struct app *app)
{
    double share =
        (double)(app->pointer.x - app->stroke.start_pointer.x) / app->frame->framing.width;
    aim_angle(app, app->stroke.anchor[HANDLE_ANGLE] - share * TILT_DRAG_DEGREES);
}

static const struct gesture gesture_lead = {handle_begin, lead_move, .spans = true};
static const struct gesture gesture_tilt = {handle_begin, tilt_move, .spans = true};

const struct gesture *level_gesture(const struct app *app, bool tilts)
{
    const struct game_status *game = &app->frame->game;
    if (game->state != GAME_PLAYING)
        return NULL;
    int under = handle_under(app);
    if (game->pen_count > 0 && under < 0 && !tilts)
        return &gesture_pen;
    if (game->handle_count == 0)
        return NULL;
    const bool *is_free = game->handles[under >= 0 ? under : app->game.handle].is_free;
    if (!tilts && (is_free[HANDLE_X] || is_free[HANDLE_Y]))
        return &gesture_lead;
    return is_free[HANDLE_ANGLE] ? &gesture_tilt : NULL;
}

void level_summon_pointer(struct app *app)
{
    const struct game_status *game = &app->frame->game;
    if (game->pen_count > 0 || game->handle_count == 0)
        return;
    const double *now = current_handle(app)->now;
    struct framing framing = viewport_framing(app);
    double pixel[2];
    render_pixel_at(&framing, (double[3]){now[HANDLE_X], now[HANDLE_Y], 0.5}, pixel);
    app->pointer = (struct pointer){(int)pixel[0], (int)pixel[1], .shown = true};
}

void level_choose_slot(struct app *app, int slot)
{
    const struct game_status *game = &app->frame->game;
    if (slot < game->switch_count) {
        live_command(app->live, "move switch %s", game->switches[slot].name);
        app->game.hint_shown = false;
    } else if (slot - game->switch_count < game->pen_count) {
        app->game.pen = slot - game->switch_count;
    }
}

void level_choose_handle(struct app *app, int handle)
{
    if (handle != app->game.handle)
        app->game.angle = (struct pending){0};
    app->game.handle = handle;
}

void level_next_handle(struct app *app, int step)
{
    int count = app->frame->game.handle_count;
    stroke_cancel(app);
    if (count > 0)
        level_choose_handle(app, (app->game.handle + step + count) % count);
}

void level_tilt(struct app *app, int way)
{
    const struct game_status *game = &app->frame->game;
    if (game->state == GAME_PLAYING && game->handle_count > 0 &&
        current_handle(app)->is_free[HANDLE_ANGLE])
        aim_angle(app, aimed_angle(app) + (way ? -TILT_STEP_DEGREES : TILT_STEP_DEGREES));
}
