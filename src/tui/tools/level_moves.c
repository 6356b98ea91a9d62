#include "tui/tools/level_moves.h"

#include <string.h>

enum {
    TILT_DRAG_DEGREES = 480, /* for a drag across the whole picture */
    HANDLE_REACH = 3,        /* pixels from a body within which a press takes hold of it */
};

static const struct game_pen *current_pen(const struct ui *ui)
{
    return &ui->frame->game.pens[ui->level.pen];
}

static const struct game_handle *current_handle(const struct ui *ui)
{
    return &ui->frame->game.handles[ui->level.handle];
}

static struct action pen_move(struct stroke *stroke)
{
    const struct game_pen *pen = current_pen(stroke->ui);
    sender_move_line(stroke->sender, stroke->ui->frame->materials[pen->material].name,
                     stroke->last.cell, stroke->now.cell, pen->radius);
    return (struct action){ACTION_HIDE_HINT};
}

/* The world would silently ignore a stroke outside the zone. */
static struct action pen_begin(struct stroke *stroke)
{
    const int *cell = stroke->start.cell;
    pen_move(stroke);
    if (!stroke->start.inside ||
        region_contains(&current_pen(stroke->ui)->zone, cell[AXIS_X], cell[AXIS_Y], cell[AXIS_Z]))
        return NO_ACTION;
    return (struct action){ACTION_SAY, .text = "This pen draws only inside its dotted box"};
}

static struct shape pen_outline(const struct stroke *stroke)
{
    return tool_ball(stroke, current_pen(stroke->ui)->radius);
}

static const struct tool pen_tool = {pen_begin, pen_move, .outline = pen_outline};

/* The handle whose body is under the pointer, or -1. */
static int handle_under(const struct ui *ui)
{
    const struct game_status *game = &ui->frame->game;
    int body = ui_body_near(ui, HANDLE_REACH);
    for (int i = 0; i < game->handle_count; i++)
        if (game->handles[i].body == body)
            return i;
    return -1;
}

/* The anchor is the handle's place and angle at the start of the stroke. */
static struct action handle_begin(struct stroke *stroke)
{
    const struct ui *ui = stroke->ui;
    int under = handle_under(ui), index = under >= 0 ? under : ui->level.handle;
    const struct game_handle *handle = &ui->frame->game.handles[index];
    struct pending angle = index == ui->level.handle ? ui->level.angle : (struct pending){0};
    memcpy(stroke->anchor, handle->now, sizeof stroke->anchor);
    stroke->anchor[HANDLE_ANGLE] = ui_latest(ui, angle, handle->aim[HANDLE_ANGLE]);
    return (struct action){ACTION_CHOOSE_HANDLE, index};
}

static struct action slide_move(struct stroke *stroke)
{
    double target[2];
    for (int axis = HANDLE_X; axis <= HANDLE_Y; axis++)
        target[axis] = stroke->anchor[axis] + stroke->now.cell[axis] - stroke->start.cell[axis];
    sender_move_slide(stroke->sender, current_handle(stroke->ui), target);
    return NO_ACTION;
}

/* Dragging to the right tips the top of the body to the right. */
static struct action tilt_move(struct stroke *stroke)
{
    const struct ui *ui = stroke->ui;
    double fraction = (double)(ui->pointer.x - stroke->start_pointer.x) / ui->framing.width;
    double angle = stroke->anchor[HANDLE_ANGLE] - fraction * TILT_DRAG_DEGREES;
    return (struct action){ACTION_SET_ANGLE, .values = {angle}};
}

static const struct tool slide_tool = {handle_begin, slide_move, .spans = true};
static const struct tool tilt_tool = {handle_begin, tilt_move, .spans = true};

const struct tool *level_moves_tool(const struct ui *ui, bool tilts)
{
    const struct game_status *game = &ui->frame->game;
    if (game->state != GAME_PLAYING)
        return NULL;
    int under = handle_under(ui);
    if (game->pen_count > 0 && under < 0 && !tilts)
        return &pen_tool;
    if (game->handle_count == 0)
        return NULL;
    const bool *is_free = game->handles[under >= 0 ? under : ui->level.handle].is_free;
    if (!tilts && (is_free[HANDLE_X] || is_free[HANDLE_Y]))
        return &slide_tool;
    return is_free[HANDLE_ANGLE] ? &tilt_tool : NULL;
}

struct pointer level_moves_pointer(const struct ui *ui)
{
    const struct game_status *game = &ui->frame->game;
    if (game->pen_count > 0 || game->handle_count == 0)
        return ui->pointer;
    const double *now = current_handle(ui)->now;
    double pixel[2];
    render_pixel_at(&ui->framing, (double[3]){now[HANDLE_X], now[HANDLE_Y], 0.5}, pixel);
    return pointer_at_pixel((int)pixel[0], (int)pixel[1]);
}
