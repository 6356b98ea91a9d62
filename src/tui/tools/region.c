/* The tools that work on a box: box, source, drain, probe, copy and paste. */
#include "base/arithmetic.h"
#include "tui/app.h"

#include <stdio.h>
#include <string.h>

struct box_text {
    char text[8 * NUMBER_SIZE];
};

/* In 3D the box is as deep as the brush, about the slice. */
static struct region dragged_region(const struct app *app, struct hit from, struct hit to)
{
    const struct extent *extent = &app->frame->summary.extent;
    struct region region;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        region.low[axis] = min_int(from.under.low[axis], to.under.low[axis]);
        region.high[axis] = max_int(from.under.high[axis], to.under.high[axis]);
    }
    if (extent->dimensions == 3) {
        region.low[from.depth_axis] -= app->kit.radius;
        region.high[from.depth_axis] += app->kit.radius;
    }
    return region_intersect(region, extent_region(extent));
}

static struct shape box_of(struct region region)
{
    struct shape shape = {SHAPE_BOX};
    memcpy(shape.from, region.low, sizeof shape.from);
    memcpy(shape.to, region.high, sizeof shape.to);
    return shape;
}

static struct shape box_outline(const struct app *app)
{
    return box_of(dragged_region(app, stroke_origin(app), pointer_hit(app)));
}

/* Words the stroke's box as "X Y W H", and gives its size. False if it missed the world. */
static bool word_box(const struct app *app, struct box_text *box, int size[3])
{
    struct region region = dragged_region(app, app->stroke.start, app->stroke.now);
    if (region_is_empty(&region))
        return false;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        size[axis] = region.high[axis] - region.low[axis];
    snprintf(box->text, sizeof box->text, "%s %s", coordinates_of(app, region.low).text,
             coordinates_of(app, size).text);
    return true;
}

static bool begin_edit(struct app *app, struct box_text *box)
{
    int size[3];
    if (!word_box(app, box, size))
        return false;
    controls_mark(app);
    return true;
}

static void box_end(struct app *app)
{
    struct box_text box;
    if (begin_edit(app, &box))
        brush_paint(app, "box", box.text, "");
}

/* True if a source, drain or probe is to be made; an erasing stroke removes them instead. */
static bool begin_fixture(struct app *app, struct box_text *box)
{
    if (!begin_edit(app, box))
        return false;
    if (app->stroke.erases)
        live_command(app->live, "remove %s", box->text);
    return !app->stroke.erases;
}

static void source_end(struct app *app)
{
    struct box_text box;
    if (begin_fixture(app, &box))
        live_command(app->live, "source %s %s rate=0.25",
                     app->frame->materials[app->stroke.material].name, box.text);
}

static void drain_end(struct app *app)
{
    struct box_text box;
    if (begin_fixture(app, &box))
        live_command(app->live, "drain %s", box.text);
}

/* A probe is named for its corner, so that it takes the place of none in another hit. */
static void probe_end(struct app *app)
{
    struct box_text box;
    if (!begin_fixture(app, &box))
        return;
    const int *cell = app->stroke.start.cell;
    live_command(app->live, "probe p%d-%d %s", cell[AXIS_X], cell[AXIS_Y], box.text);
    app->insets[INSET_CHARTS] = true;
}

static void copy_end(struct app *app)
{
    struct box_text box;
    if (app->stroke.erases || !word_box(app, &box, app->kit.clipboard))
        return;
    live_command(app->live, "copy %s", box.text);
    kit_choose_tool(app, TOOL_PASTE);
}

const struct gesture gesture_box = {.end = box_end, .outline = box_outline, .spans = true};
const struct gesture gesture_source = {.end = source_end, .outline = box_outline, .spans = true};
const struct gesture gesture_drain = {.end = drain_end, .outline = box_outline, .spans = true};
const struct gesture gesture_probe = {.end = probe_end, .outline = box_outline, .spans = true};
const struct gesture gesture_copy = {.end = copy_end, .outline = box_outline, .spans = true};

/* The copy is centred on the pointer. */
static struct shape paste_outline(const struct app *app)
{
    struct hit hit = pointer_hit(app);
    struct region region;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int size = max_int(app->kit.clipboard[axis], 1);
        region.low[axis] = hit.cell[axis] - (size - 1) / 2;
        region.high[axis] = region.low[axis] + size;
    }
    return box_of(region);
}

static void paste_begin(struct app *app)
{
    if (app->stroke.erases)
        return;
    struct shape box = paste_outline(app);
    controls_mark(app);
    live_command(app->live, "paste %s", coordinates_of(app, box.from).text);
}

const struct gesture gesture_paste = {paste_begin, .outline = paste_outline};
