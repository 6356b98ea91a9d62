#include "tui/viewport.h"

#include "base/arithmetic.h"
#include "base/memory.h"
#include "tui/app.h"

#include <math.h>

enum {
    PAN_PIXELS = 8,
    MOST_SCALE = 32,             /* zooming in stops at this many pixels to a cell */
    SIGNIFICANT_SHARE = 1000000, /* values are kept to a millionth, so that commands stay short */
};

/* The turn that a drag across the whole picture makes. */
static const double orbit_degrees = 240;

const int direction_steps[DIRECTION_COUNT][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static double get(const struct app *app, enum look_key key)
{
    return app->viewport.look.values[key];
}

static void set(struct app *app, enum look_key key, double value)
{
    const struct parameter *parameter = &look_keys.items[key];
    if (parameter->type != PARAMETER_CHOICE)
        value = fmin(fmax(value, parameter->least), parameter->most);
    value = round(value * SIGNIFICANT_SHARE) / SIGNIFICANT_SHARE;
    if (value != get(app, key))
        app->viewport.unsent |= 1u << key;
    app->viewport.look.values[key] = value;
}

void viewport_follow(struct app *app)
{
    if (!app->viewport.unsent && app->frame->messages_done >= app->viewport.order)
        app->viewport.look = app->frame->summary.look;
}

void viewport_send(struct app *app)
{
    if (!app->viewport.unsent)
        return;
    struct buffer line = {0};
    for (int key = 0; key < LOOK_KEY_COUNT; key++) {
        const struct parameter *parameter = &look_keys.items[key];
        char text[PARAMETER_TEXT_SIZE];
        if (app->viewport.unsent & 1u << key)
            buffer_print(&line, " %s=%s", parameter->name,
                         parameter_format(parameter, app->viewport.look.values[key], text));
    }
    app->viewport.order = live_command(app->live, "view%s", buffer_text(&line));
    app->viewport.unsent = 0;
    notes_dismiss_tips(&app->notes);
    buffer_free(&line);
}

struct framing viewport_framing(const struct app *app)
{
    struct framing framing = app->frame->framing;
    framing.look = app->viewport.look;
    framing.width = app->layout.picture.columns;
    framing.height = 2 * app->layout.picture.rows;
    return framing;
}

static bool is_solid(const struct app *app)
{
    return app->frame->summary.extent.dimensions == 3;
}

bool viewport_orbits(const struct app *app)
{
    return is_solid(app) && (int)get(app, LOOK_MODE) == MODE_LIT;
}

/* In three linked slices, the middle of the picture is their crosshair. */
static bool is_linked(const struct app *app)
{
    return is_solid(app) && (int)get(app, LOOK_MODE) == MODE_SLICES;
}

int viewport_slice(const struct app *app)
{
    int side = app->frame->summary.extent.size[(int)get(app, LOOK_AXIS)];
    int slice = (int)get(app, LOOK_SLICE);
    return slice < 0 ? side / 2 : min_int(slice, side - 1);
}

/* The pixels that the whole world would take along one of the screen's axes. */
static double world_pixels(const struct app *app, int screen_axis)
{
    struct framing framing = viewport_framing(app);
    bool is_cut = is_solid(app) && (int)get(app, LOOK_AXIS) == screen_axis;
    return framing.extent.size[is_cut ? AXIS_Z : screen_axis] * render_scale(&framing);
}

static int screen_pixels(const struct app *app, int screen_axis)
{
    struct framing framing = viewport_framing(app);
    return screen_axis == AXIS_X ? framing.width : framing.height;
}

static enum look_key centre_key(int screen_axis)
{
    return screen_axis == AXIS_X ? LOOK_X : LOOK_Y;
}

/* The nearest share that, in the middle of the picture, keeps the world's edges at its border. */
static double confine(const struct app *app, int screen_axis, double share)
{
    if (is_linked(app))
        return share;
    double margin =
        fmin(0.5, 0.5 * screen_pixels(app, screen_axis) / world_pixels(app, screen_axis));
    return fmin(fmax(share, margin), 1 - margin);
}

void viewport_centre(struct app *app, double x, double y)
{
    set(app, LOOK_X, confine(app, AXIS_X, x));
    set(app, LOOK_Y, confine(app, AXIS_Y, y));
}

/* The share of the world that is shown `offset` pixels right of the middle, or above it. */
static double share_at(const struct app *app, int screen_axis, double offset)
{
    return confine(app, screen_axis, get(app, centre_key(screen_axis))) +
           offset / world_pixels(app, screen_axis);
}

void viewport_drag(struct app *app, int dx, int dy)
{
    if (!viewport_orbits(app)) {
        viewport_centre(app, share_at(app, AXIS_X, -dx), share_at(app, AXIS_Y, dy));
        return;
    }
    double degrees = orbit_degrees / app->frame->framing.width;
    set(app, LOOK_YAW, remainder(round(get(app, LOOK_YAW) - dx * degrees), 360));
    set(app, LOOK_PITCH, round(get(app, LOOK_PITCH) + dy * degrees));
}

void viewport_pan(struct app *app, int direction)
{
    int pixels = max_int(PAN_PIXELS, app->frame->framing.width / 16);
    const int *step = direction_steps[direction];
    viewport_drag(app, -step[0] * pixels, -step[1] * pixels);
}

/* Sets a key that changes the scale. What is under the pointer stays there. */
static void magnify(struct app *app, enum look_key key, double value)
{
    double dx = 0, dy = 0;
    if (app->pointer.shown) {
        dx = app->pointer.x - screen_pixels(app, AXIS_X) / 2.0;
        dy = screen_pixels(app, AXIS_Y) / 2.0 - app->pointer.y;
    }
    double x = share_at(app, AXIS_X, dx), y = share_at(app, AXIS_Y, dy);
    set(app, key, value);
    if (!viewport_orbits(app) && !is_linked(app))
        viewport_centre(app, x - dx / world_pixels(app, AXIS_X),
                        y - dy / world_pixels(app, AXIS_Y));
}

void viewport_zoom(struct app *app, int way)
{
    struct framing framing = viewport_framing(app);
    if (way && render_scale(&framing) >= MOST_SCALE)
        return;

    /* Doubling keeps cells a whole number of pixels wide; a 3D box can grow more gently. */
    double factor = viewport_orbits(app) ? sqrt(sqrt(2)) : 2;
    double zoom = get(app, LOOK_ZOOM) * (way ? factor : 1 / factor);
    magnify(app, LOOK_ZOOM, viewport_orbits(app) ? zoom : fmax(zoom, 1));
}

void viewport_reset(struct app *app, int unused)
{
    (void)unused;
    static const enum look_key keys[] = {LOOK_ZOOM, LOOK_X, LOOK_Y, LOOK_YAW, LOOK_PITCH};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        set(app, keys[i], look_keys.items[keys[i]].initial);
}

static bool check_solid(struct app *app)
{
    if (!is_solid(app))
        notes_say(app, "That is for 3D worlds");
    return is_solid(app);
}

void viewport_move_slice(struct app *app, int way)
{
    if (!check_solid(app))
        return;
    int side = app->frame->summary.extent.size[(int)get(app, LOOK_AXIS)];
    set(app, LOOK_SLICE, clamp_int(viewport_slice(app) + (way ? 1 : -1), 0, side - 1));
}

/* The renderer magnifies cells that are too small for lines. */
void viewport_toggle_grid(struct app *app, int unused)
{
    (void)unused;
    magnify(app, LOOK_GRID, get(app, LOOK_GRID) == 0);
}

void viewport_cycle(struct app *app, int look_key)
{
    enum look_key key = (enum look_key)look_key;
    const struct solver *solver = app->frame->summary.solver;
    if ((key == LOOK_MODE || key == LOOK_AXIS) && !check_solid(app))
        return;
    if (key == LOOK_STYLE && solver->style != DRAW_PARTICLES) {
        notes_say(app, "Solver %s has only one look", solver->name);
        return;
    }
    const struct parameter *parameter = &look_keys.items[key];
    int choice = (int)get(app, key) + 1;
    if (!parameter->choices[choice])
        choice = 0;
    set(app, key, choice);
    if (key == LOOK_AXIS)
        set(app, LOOK_SLICE, look_keys.items[LOOK_SLICE].initial);
    notes_say(app, "view %s=%s", parameter->name, parameter->choices[choice]);
}
