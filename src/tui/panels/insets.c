#include "tui/panels/insets.h"

#include "base/memory.h"
#include "tui/app.h"
#include "tui/panels/widgets.h"
#include "tui/terminal/terminal.h"
#include "tui/theme.h"

#include <math.h>
#include <stdio.h>

enum { INSPECTOR_COLUMNS = 32, INSPECTOR_ROWS = 7, INSPECTOR_NAME_COLUMNS = 10 };

static struct writer inspector_line(struct app *app, struct area area, int line, const char *name)
{
    struct writer writer = cell_buffer_writer(&app->cells, area, line, THEME_PANEL);
    writer_print(&writer, THEME_DIM, "%-*s", INSPECTOR_NAME_COLUMNS, name);
    return writer;
}

static void describe_cell(struct app *app, struct area area, const struct hit *hit)
{
    const struct rendered_frame *picture = app->frame;
    const struct cell *cell = &picture->inspected;
    const struct material *material = &picture->materials[cell->material];
    int body = rendered_frame_body_near(picture, hit->cell, 0);

    struct writer writer = cell_buffer_writer(&app->cells, area, 0, THEME_PANEL);
    widget_swatch(app, &writer, cell->material);
    writer_print(&writer, THEME_BRIGHT, " %s", body >= 0 ? picture->bodies[body] : material->name);
    writer_print(&writer, THEME_DIM, ", %s",
                 body >= 0 ? "body" : material_kind_names[material->appearance.kind]);
    writer = inspector_line(app, area, 1, "cell");
    writer_print(&writer, THEME_TEXT, "%s", coordinates_of(app, hit->cell).text);
    if (picture->summary.solver->style == DRAW_GRAINS) {
        area.row += 2;
        area.rows -= 2;
        cell_buffer_wrap(&app->cells, area, THEME_GOOD, THEME_PANEL, material->about);
        return;
    }
    writer = inspector_line(app, area, 2, "amount");
    writer_print(&writer, THEME_TEXT, "%.4g", cell->amount);

    const struct solver_status *status = &picture->summary.status;
    bool is_metric = status->cell_metres > 0 && status->step_seconds > 0;
    double speed = hypotf(hypotf(cell->velocity[0], cell->velocity[1]), cell->velocity[2]);
    writer = inspector_line(app, area, 3, "pressure");
    writer_print(&writer, THEME_TEXT, "%.3g cells deep", (double)cell->pressure);
    writer = inspector_line(app, area, 4, "speed");
    writer_print(&writer, THEME_TEXT, "%.3f %s",
                 is_metric ? speed * status->cell_metres / status->step_seconds : speed,
                 is_metric ? "m/s" : "cells/step");
}

/* It moves out of the pointer's way. */
static void draw_inspector(struct app *app)
{
    struct area within = app->layout.picture;
    struct area area = {within.column, within.row, INSPECTOR_COLUMNS, INSPECTOR_ROWS};
    if (within.columns < area.columns || within.rows < 2 * area.rows)
        return;
    if (app->pointer.shown && area_contains(area, app->pointer.x, within.row + app->pointer.y / 2))
        area.row = within.row + within.rows - area.rows;
    area = cell_buffer_box(&app->cells, area, "Inspector");

    struct hit hit = pointer_hit(app);
    if (app->pointer.shown && hit.inside) {
        describe_cell(app, area, &hit);
    } else {
        struct writer writer = cell_buffer_writer(&app->cells, area, 0, THEME_PANEL);
        writer_print(&writer, THEME_DIM, "Point at a cell");
    }
}

static void draw_legend(struct app *app)
{
    const struct legend *legend = &app->frame->legend;
    char low[2 * NAME_SIZE], high[2 * NAME_SIZE];
    snprintf(low, sizeof low, " %s %g ", legend->name, legend->min);
    snprintf(high, sizeof high, " %g %s ", legend->max, legend->unit ? legend->unit : "");

    /* It leaves the top to the larger insets, if they are open. */
    struct area area = app->layout.picture;
    if (app->insets[INSET_INSPECTOR] || app->insets[INSET_CHARTS])
        area.row += area.rows - 1;
    area.rows = 1;
    int columns = text_columns(low) + (int)COUNT_OF(legend->colors) + text_columns(high);
    struct writer writer =
        cell_buffer_writer(&app->cells, area_centre(area, columns, 1), 0, THEME_PANEL);
    writer_print(&writer, THEME_TEXT, "%s", low);
    for (size_t i = 0; i < COUNT_OF(legend->colors); i++)
        widget_pixel(app, &writer, pixel_solid(legend->colors[i], PIXEL_SHADED));
    writer_print(&writer, THEME_TEXT, "%s", high);
}

/* In the top right corner, or under the sparklines at the bottom. */
static struct area minimap_area(const struct app *app)
{
    const struct framing *minimap = &app->frame->minimap;
    struct area within = app->layout.picture;
    struct area area = {within.columns - minimap->width - 1, within.row + 1, minimap->width,
                        minimap->height / 2};
    if (app->insets[INSET_CHARTS])
        area.row = within.row + within.rows - area.rows - 1;
    return area;
}

static void press_minimap(struct app *app, int unused)
{
    (void)unused;
    const struct framing *minimap = &app->frame->minimap;
    struct area area = minimap_area(app);
    int cell[3];
    if (minimap->width == 0)
        return;
    render_cell_at(minimap, app->pointer.x - area.column,
                   app->pointer.y - 2 * (area.row - app->layout.picture.row), cell);
    viewport_centre(app, (cell[AXIS_X] + 0.5) / minimap->extent.size[AXIS_X],
                    (cell[AXIS_Y] + 0.5) / minimap->extent.size[AXIS_Y]);
}

static void draw_minimap(struct app *app)
{
    struct area area = minimap_area(app);
    struct area frame = {area.column - 1, area.row - 1, area.columns + 2, area.rows + 2};
    cell_buffer_box(&app->cells, frame, "Map");
    cell_buffer_paste(&app->cells, area, app->frame->minimap_glyphs);
    cell_buffer_button(&app->cells, area, press_minimap, 0);
}

void insets_draw(struct app *app)
{
    if (app->frame->legend.name && app->layout.palette.rows > 0)
        draw_legend(app);
    if (app->frame->minimap.width > 0)
        draw_minimap(app);
    if (app->insets[INSET_CHARTS])
        charts_draw(&app->charts, &app->cells, app->layout.picture,
                    terminal_style(app->terminal).unicode);
    if (app->insets[INSET_INSPECTOR])
        draw_inspector(app);
}
