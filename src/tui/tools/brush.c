/* The tools that work at the pointer or along its path: brushes, line, fill and pick. */
#include "tui/app.h"

#include <stdio.h>
#include <string.h>

enum { OPTIONS_SIZE = 96 };

/* The share of its cells that one dab of the spray covers, and one beat of a pour. */
static const double spray_cover = 0.06;
static const double pour_cover = 0.4;

/* With fill levels, the full cells that one beat of a pour adds to each cell under the brush. */
static const double pour_amount = 0.5;

void brush_paint(struct app *app, const char *verb, const char *place, const char *options)
{
    const struct material *materials = app->frame->materials;
    struct stroke *stroke = &app->stroke;
    bool replaces = app->kit.replaces;
    stroke->order = live_command(
        app->live, "%s %s %s%s%s%s", verb, materials[stroke->material].name, place, options,
        replaces ? " only=" : "", replaces ? materials[stroke->target].name : "");
}

static bool is_loose(const struct app *app)
{
    int material = app->stroke.material;
    return material != MATERIAL_AIR &&
           app->frame->materials[material].appearance.kind != KIND_FIXED;
}

static void paint_segment(struct app *app, const int from[3], const int to[3], const char *options)
{
    char place[8 * NUMBER_SIZE];
    bool is_dab = memcmp(from, to, 3 * sizeof *from) == 0;
    snprintf(place, sizeof place, "%s%s%s %d", is_dab ? "" : coordinates_of(app, from).text,
             is_dab ? "" : " ", coordinates_of(app, to).text, app->kit.radius);
    brush_paint(app, is_dab ? "ball" : "line", place, options);
}

/* Loose matter goes only where there is room, so pouring never eats a wall. */
static void sweep(struct app *app, bool pours)
{
    enum tool_name tool = app->kit.tool;
    bool has_levels = app->frame->summary.solver->most_amount > 0;
    char tip[OPTIONS_SIZE] = "", mode[OPTIONS_SIZE] = "", options[3 * OPTIONS_SIZE];
    if (tool == TOOL_SPRAY || (pours && is_loose(app) && !has_levels))
        snprintf(tip, sizeof tip, " cover=%g", tool == TOOL_SPRAY ? spray_cover : pour_cover);
    if (is_loose(app) && !app->kit.replaces) {
        if (has_levels)
            snprintf(mode, sizeof mode, " add=%g", pours ? pour_amount : 1);
        else
            text_copy(mode, sizeof mode, " only=air");
    }
    snprintf(options, sizeof options, "%s%s%s", tool == TOOL_SQUARE ? " tip=square" : "", tip,
             mode);
    paint_segment(app, app->stroke.last.cell, app->stroke.now.cell, options);
}

static void brush_begin(struct app *app)
{
    controls_mark(app);
    sweep(app, false);
}

static void brush_move(struct app *app)
{
    const struct stroke *stroke = &app->stroke;
    if (memcmp(stroke->last.cell, stroke->now.cell, sizeof stroke->now.cell) != 0)
        sweep(app, false);
}

/* Painting the same wall again would change nothing. */
static void brush_hold(struct app *app)
{
    if (is_loose(app) || app->stroke.erases || app->kit.tool == TOOL_SPRAY)
        sweep(app, true);
}

struct shape brush_outline(const struct app *app)
{
    struct shape shape = {SHAPE_BALL, .radius = app->kit.radius,
                          .square = app->kit.tool == TOOL_SQUARE};
    struct hit hit = pointer_hit(app);
    memcpy(shape.from, hit.cell, sizeof shape.from);
    return shape;
}

const struct gesture gesture_brush = {brush_begin, brush_move, brush_hold,
                                      .outline = brush_outline};

static void line_end(struct app *app)
{
    controls_mark(app);
    paint_segment(app, app->stroke.start.cell, app->stroke.now.cell, "");
}

static struct shape line_outline(const struct app *app)
{
    struct shape shape = brush_outline(app);
    struct hit origin = stroke_origin(app);
    shape.kind = SHAPE_LINE;
    memcpy(shape.to, origin.cell, sizeof shape.to);
    return shape;
}

const struct gesture gesture_line = {.end = line_end, .outline = line_outline, .spans = true};

static struct shape dot_outline(const struct app *app)
{
    struct shape shape = brush_outline(app);
    shape.radius = 0;
    return shape;
}

static void fill_begin(struct app *app)
{
    const struct stroke *stroke = &app->stroke;
    if (!stroke->start.inside)
        return;
    controls_mark(app);
    live_command(app->live, "fill %s %s", app->frame->materials[stroke->material].name,
                 coordinates_of(app, stroke->start.cell).text);
}

const struct gesture gesture_fill = {fill_begin, .outline = dot_outline};

static void pick_begin(struct app *app)
{
    kit_choose_material(app, app->stroke.target);
}

const struct gesture gesture_pick = {pick_begin, .outline = dot_outline};
