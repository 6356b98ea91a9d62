/* The tools that work on a box: box, source, drain, probe, copy and paste. */
#include "base/arithmetic.h"
#include "tui/tools/tool.h"

#include <stdio.h>
#include <string.h>

/* The `rate` of a source that is drawn. */
static const double source_rate = 0.25;

/* In 3D the box is as deep as the brush, about the slice. */
static struct region dragged_region(const struct stroke *stroke)
{
    const struct ui *ui = stroke->ui;
    const struct hit *from = &stroke->start, *to = &stroke->now;
    const struct extent *extent = &ui->frame->summary.extent;
    struct region region;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        region.low[axis] = min_int(from->under.low[axis], to->under.low[axis]);
        region.high[axis] = max_int(from->under.high[axis], to->under.high[axis]);
    }
    if (extent->dimensions == 3) {
        region.low[from->depth_axis] -= ui->settings.radius;
        region.high[from->depth_axis] += ui->settings.radius;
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

static struct shape box_outline(const struct stroke *stroke)
{
    return box_of(dragged_region(stroke));
}

static struct action box_end(struct stroke *stroke)
{
    struct region box = dragged_region(stroke);
    struct shape shape = box_of(box);
    if (!region_is_empty(&box)) {
        sender_mark(stroke->sender);
        tool_paint(stroke, &shape, (struct paint_options){0});
    }
    return NO_ACTION;
}

/* True if a source, drain or probe is to be made; an erasing stroke removes them instead. */
static bool begin_placing(struct stroke *stroke, const struct region *box)
{
    if (region_is_empty(box))
        return false;
    sender_mark(stroke->sender);
    if (stroke->erases)
        sender_remove_in(stroke->sender, box);
    return !stroke->erases;
}

static struct action source_end(struct stroke *stroke)
{
    struct region box = dragged_region(stroke);
    if (begin_placing(stroke, &box))
        sender_source(stroke->sender, tool_material_name(stroke), &box, source_rate);
    return NO_ACTION;
}

static struct action drain_end(struct stroke *stroke)
{
    struct region box = dragged_region(stroke);
    if (begin_placing(stroke, &box))
        sender_drain(stroke->sender, &box);
    return NO_ACTION;
}

/* A probe is named for its corner, so that it replaces none elsewhere. */
static struct action probe_end(struct stroke *stroke)
{
    struct region box = dragged_region(stroke);
    if (!begin_placing(stroke, &box))
        return NO_ACTION;
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "p%d-%d", stroke->start.cell[AXIS_X], stroke->start.cell[AXIS_Y]);
    sender_probe(stroke->sender, name, &box);
    return (struct action){ACTION_OPEN_PANEL, PANEL_CHARTS};
}

static struct action copy_end(struct stroke *stroke)
{
    struct region box = dragged_region(stroke);
    if (stroke->erases || region_is_empty(&box))
        return NO_ACTION;
    sender_copy(stroke->sender, &box);
    struct action action = {ACTION_BEGIN_PASTE};
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        action.values[axis] = box.high[axis] - box.low[axis];
    return action;
}

#define BOX_TOOL .outline = box_outline, .spans = true
const struct tool box_tool = {BOX_TOOL, .end = box_end, .paints = true};
const struct tool source_tool = {BOX_TOOL, .end = source_end, .paints = true};
const struct tool drain_tool = {BOX_TOOL, .end = drain_end};
const struct tool probe_tool = {BOX_TOOL, .end = probe_end};
const struct tool copy_tool = {BOX_TOOL, .end = copy_end};

/* The copy is centred on the pointer. */
static struct shape paste_outline(const struct stroke *stroke)
{
    struct region region;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int size = max_int(stroke->ui->settings.clipboard[axis], 1);
        region.low[axis] = stroke->now.cell[axis] - (size - 1) / 2;
        region.high[axis] = region.low[axis] + size;
    }
    return box_of(region);
}

static struct action paste_begin(struct stroke *stroke)
{
    struct shape box = paste_outline(stroke);
    if (!stroke->erases) {
        sender_mark(stroke->sender);
        sender_paste(stroke->sender, box.from);
    }
    return NO_ACTION;
}

const struct tool paste_tool = {paste_begin, .outline = paste_outline};
