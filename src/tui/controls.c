#include "tui/controls.h"

#include "solvers/registry.h"
#include "tui/app.h"

#include <math.h>

/* Speeds are the solver's own times a power of two, this far each way; past the top comes `max`. */
enum { SLOWEST_SHARE = 64, FASTEST_MULTIPLE = 16 };

enum { GRAVITY_TURN_DEGREES = 45 };

double controls_latest(const struct app *app, struct pending pending, double actual)
{
    return app->frame->messages_done < pending.order ? pending.value : actual;
}

bool controls_paused(const struct app *app)
{
    return controls_latest(app, app->controls.paused, app->frame->paused) != 0;
}

double controls_parameter(const struct app *app, int index)
{
    return controls_latest(app, app->controls.parameters[index],
                           app->frame->summary.parameters[index]);
}

void controls_set_parameter(struct app *app, int index, double value)
{
    const struct parameter *parameter = &app->frame->summary.solver->parameters.items[index];
    char text[PARAMETER_TEXT_SIZE];
    parameter_format(parameter, value, text);
    uint64_t order = live_command(app->live, "set %s %s", parameter->name, text);
    app->controls.parameters[index] = (struct pending){value, order};
}

void controls_mark(struct app *app)
{
    live_command(app->live, "mark");
    app->controls.has_drawn = true;
}

static void set_paused(struct app *app, bool paused)
{
    app->controls.paused = (struct pending){paused, live_pause(app->live, paused)};
}

void controls_pause(struct app *app, int unused)
{
    (void)unused;
    set_paused(app, !controls_paused(app));
}

void controls_step(struct app *app, int unused)
{
    (void)unused;
    set_paused(app, true);
    live_command(app->live, "step 1");
}

void controls_leave_drawing(struct app *app)
{
    if (app->controls.has_drawn && app->controls.autosaves)
        notes_say(app, "%s brings back what you drew", keymap_label(app->keymap, "resume").text);
    app->controls.has_drawn = false;
}

void controls_restart(struct app *app, int unused)
{
    (void)unused;
    live_restart(app->live);
    controls_leave_drawing(app);
}

void controls_speed(struct app *app, int way)
{
    const struct simulation_summary *summary = &app->frame->summary;
    double usual = summary->solver->step_rate, fastest = usual * FASTEST_MULTIPLE;
    double speed = controls_latest(app, app->controls.speed, summary->speed);
    speed = way ? speed * 2 : fmax(fmin(speed / 2, fastest), usual / SLOWEST_SHARE);

    char text[NUMBER_SIZE] = "max";
    if (speed > fastest) {
        speed = INFINITY;
        notes_say(app, "As fast as the machine goes");
    } else {
        text_from_number(speed, text);
        notes_say(app, "%.4g steps a second (×%.3g)", speed, speed / usual);
    }
    app->controls.speed = (struct pending){speed, live_command(app->live, "speed %s", text)};
}

void controls_undo(struct app *app, int way)
{
    const struct rendered_frame *picture = app->frame;
    const char *verb = way ? "redo" : "undo";
    int depth = way ? picture->summary.redo_depth : picture->summary.undo_depth;
    stroke_cancel(app);

    /* The picture's depth counts only if no earlier order is still on its way. */
    if (live_command(app->live, "%s", verb) == picture->messages_done + 1 && depth == 0)
        notes_say(app, "Nothing to %s", verb);
}

void controls_clear(struct app *app, int unused)
{
    (void)unused;
    live_command(app->live, "clear");
    notes_say(app, "Cleared; %s brings it back", keymap_label(app->keymap, "undo").text);
}

/* A solver in a number of dimensions. The tour of them has the flat ones first, so that a drawing
 * is seen under each of those before it is extruded. */
struct stop {
    int solver, dimensions;
};

static struct stop present_stop(const struct app *app)
{
    const struct simulation_summary *summary = &app->frame->summary;
    int index = 0;
    while (solver_registry[index] != summary->solver)
        index++;
    return (struct stop){
        (int)controls_latest(app, app->controls.solver, index),
        (int)controls_latest(app, app->controls.dimensions, summary->extent.dimensions),
    };
}

static struct stop next_stop(struct stop stop)
{
    const struct solver *solver;
    do {
        if (!solver_registry[++stop.solver])
            stop = (struct stop){0, stop.dimensions == 2 ? 3 : 2};
        solver = solver_registry[stop.solver];
    } while (stop.dimensions < solver->least_dimensions ||
             stop.dimensions > solver->most_dimensions);
    return stop;
}

void controls_next_solver(struct app *app, int unused)
{
    (void)unused;
    struct stop from = present_stop(app), to = next_stop(from);
    const struct solver *solver = solver_registry[to.solver];
    stroke_cancel(app);
    uint64_t order = live_command(app->live, "convert %s", solver->name);
    app->controls.solver = (struct pending){to.solver, order};
    app->controls.dimensions = (struct pending){to.dimensions, order};
    notes_say(app, "%s: %s; %s goes back", solver->name,
              to.dimensions < from.dimensions ? "only the middle slice is kept" : solver->summary,
              keymap_label(app->keymap, "undo").text);
}

/* The parameter's index; or -1, after telling the user that the solver cannot do `what`. */
static int need_parameter(struct app *app, const char *name, const char *what)
{
    const struct solver *solver = app->frame->summary.solver;
    int index = parameter_find(&solver->parameters, name);
    if (index < 0)
        notes_say(app, "Solver %s cannot %s", solver->name, what);
    return index;
}

void controls_turn_gravity(struct app *app, int way)
{
    static const char *const arrows[] = {"↓", "↘", "→", "↗", "↑", "↖", "←", "↙"};
    int index = need_parameter(app, "gravity-angle", "turn its gravity");
    if (index < 0)
        return;
    long turns = lround(controls_parameter(app, index) / GRAVITY_TURN_DEGREES) + (way ? 1 : -1);
    double angle = remainder((double)turns * GRAVITY_TURN_DEGREES, 360) + 0.0;
    controls_set_parameter(app, index, angle);
    notes_say(app, "Gravity %s %g degrees", arrows[(turns % 8 + 8) % 8], angle);
}

void controls_toggle_gravity(struct app *app, int unused)
{
    (void)unused;
    int index = need_parameter(app, "gravity", "switch its gravity off");
    if (index < 0)
        return;
    const struct parameter *parameter = &app->frame->summary.solver->parameters.items[index];
    double now = controls_parameter(app, index), before = app->controls.gravity_before;
    if (before == 0 || before > parameter->most)
        before = parameter->initial;
    controls_set_parameter(app, index, now == 0 ? before : 0);
    app->controls.gravity_before = now;
    notes_say(app, "Gravity %s", now == 0 ? "on" : "off");
}

void controls_film(struct app *app, int unused)
{
    (void)unused;
    if (controls_latest(app, app->controls.filming, app->frame->filming) != 0) {
        app->controls.filming = (struct pending){false, live_film(app->live, NULL)};
        return;
    }
    char path[NAME_SIZE];
    prompt_unused_name("film", ".gif", path);
    app->controls.filming = (struct pending){true, live_film(app->live, path)};
    notes_say(app, "Recording %s; %s stops", path, keymap_label(app->keymap, "film").text);
}

void controls_quit(struct app *app, int unused)
{
    (void)unused;
    if (app->presence == LEAVING_UNSAVED) {
        app->presence = GONE;
    } else if (app->presence == STAYING) {
        app->presence = LEAVING;
        live_leave(app->live);
    }
}
