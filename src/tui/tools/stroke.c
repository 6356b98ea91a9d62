#include "tui/tools/stroke.h"

#include "base/clock.h"
#include "tui/app.h"
#include "tui/theme.h"

#include <math.h>

/* The seconds for which the pointer must rest before a tool counts as held. */
static const double hold_delay = 0.1;

static int body_under(const struct app *app, const struct hit *hit)
{
    return rendered_frame_body_near(app->frame, hit->cell, pointer_reach(app));
}

/* Brushes and the hand take hold of a body that they land on, and turn a 3D box that they miss.
 * Taking hold ends a drive for good, so a brush that pours on a mill wheel leaves it alone. */
static const struct gesture *choose_gesture(const struct app *app, bool erases)
{
    if (app_in_level(app))
        return level_gesture(app, erases);
    const struct gesture *gesture = tool_table[app->kit.tool].gesture;
    if (gesture != &gesture_brush && gesture != &gesture_stir)
        return gesture;
    struct hit hit = pointer_hit(app);
    int body = body_under(app, &hit);
    if (body >= 0 && (gesture == &gesture_stir || !rendered_frame_body_is_driven(app->frame, body)))
        return &gesture_grab;
    bool can_stir = app->frame->summary.solver->particles != NULL;
    if ((viewport_orbits(app) && !hit.inside) || (gesture == &gesture_stir && !can_stir))
        return &gesture_camera;
    return gesture;
}

static void begin(struct app *app, const struct gesture *gesture, bool by_mouse, bool erases)
{
    stroke_cancel(app);
    if (!gesture)
        return;
    struct hit hit = pointer_hit(app);
    app->stroke = (struct stroke){
        .gesture = gesture,
        .by_mouse = by_mouse,
        .erases = erases || (app->kit.eraser && !app_in_level(app)),
        .material = erases ? MATERIAL_AIR : kit_material(app),
        .target = pointer_material(app),
        .body = body_under(app, &hit),
        .start = hit,
        .last = hit,
        .now = hit,
        .start_pointer = app->pointer,
        .last_pointer = app->pointer,
        .next_hold = clock_now() + hold_delay,
    };
    notes_dismiss_tips(&app->notes);
    if (gesture->begin)
        gesture->begin(app);
}

static void end(struct app *app)
{
    const struct gesture *gesture = app->stroke.gesture;
    if (gesture->end)
        gesture->end(app);
    app->stroke.gesture = NULL;
}

void stroke_press(struct app *app, enum mouse_button button, unsigned modifiers)
{
    bool erases = button == MOUSE_RIGHT;
    bool steers = button == MOUSE_MIDDLE || modifiers & (MODIFIER_CONTROL | MODIFIER_ALT);
    if (app->pointer.shown)
        begin(app, steers ? &gesture_camera : choose_gesture(app, erases), true, erases);
}

void stroke_move(struct app *app)
{
    struct stroke *stroke = &app->stroke;
    if (!stroke->gesture || (app->pointer.x == stroke->last_pointer.x &&
                             app->pointer.y == stroke->last_pointer.y && app->pointer.by_mouse))
        return;
    stroke->now = pointer_hit(app);
    if (stroke->gesture->move)
        stroke->gesture->move(app);
    stroke->last = stroke->now;
    stroke->last_pointer = app->pointer;
}

void stroke_release(struct app *app)
{
    if (app->stroke.gesture && app->stroke.by_mouse)
        end(app);
}

void stroke_cancel(struct app *app)
{
    const struct gesture *gesture = app->stroke.gesture;
    if (gesture && gesture->cancel)
        gesture->cancel(app);
    app->stroke.gesture = NULL;
}

/* A held tool waits for the world to carry out its last command, so no backlog can build. */
double stroke_deadline(const struct app *app)
{
    const struct stroke *stroke = &app->stroke;
    bool holds = stroke->gesture && stroke->gesture->hold;
    return holds && app->frame->messages_done >= stroke->order ? stroke->next_hold : INFINITY;
}

void stroke_tick(struct app *app)
{
    double now = clock_now();
    if (now < stroke_deadline(app))
        return;
    app->stroke.gesture->hold(app);
    app->stroke.next_hold = now + 1.0 / STROKE_HOLD_RATE;
}

struct hit stroke_origin(const struct app *app)
{
    return app->stroke.gesture ? app->stroke.start : pointer_hit(app);
}

static uint32_t outline_color(const struct app *app)
{
    if (app_in_level(app))
        return THEME_BRIGHT;
    if (app->stroke.gesture ? app->stroke.erases : app->kit.eraser)
        return THEME_BAD;
    if (!tool_table[app->kit.tool].paints)
        return THEME_BRIGHT;
    return app->frame->materials[kit_material(app)].appearance.color;
}

struct preview stroke_preview(const struct app *app)
{
    const struct gesture *gesture = app->stroke.gesture;
    if (!gesture && app->pointer.shown)
        gesture = choose_gesture(app, false);
    if (gesture && gesture->outline)
        return (struct preview){true, gesture->outline(app), outline_color(app)};

    /* Without a mouse, only the preview shows where the pointer is. */
    if (app->pointer.shown && !app->pointer.by_mouse)
        return (struct preview){true, gesture_pick.outline(app), THEME_BRIGHT};
    return (struct preview){0};
}

void stroke_toggle_hold(struct app *app, int unused)
{
    (void)unused;
    if (app->stroke.gesture) {
        end(app);
        return;
    }
    pointer_summon(app);
    if (app_in_level(app))
        level_summon_pointer(app);
    begin(app, choose_gesture(app, false), false, false);
}

void stroke_apply(struct app *app, int unused)
{
    if (game_confirm(app))
        return;
    stroke_toggle_hold(app, unused);
    if (app->stroke.gesture && !app->stroke.gesture->spans)
        end(app);
}
