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
    struct writer writer = slate_writer(&app->slate, area, line, THEME_PANEL);
    writer_print(&writer, THEME_DIM, "%-*s", INSPECTOR_NAME_COLUMNS, name);
    return writer;
}

static void describe_cell(struct app *app, struct area area, const struct spot *spot)
{
    const struct picture *picture = app->picture;
    const struct cell *cell = &picture->inspected;
    const struct material *material = &picture->materials[cell->material];
    int body = picture_body_near(picture, spot->cell, 0);

    struct writer writer = slate_writer(&app->slate, area, 0, THEME_PANEL);
    widget_swatch(app, &writer, cell->material);
    writer_print(&writer, THEME_BRIGHT, " %s", body >= 0 ? picture->bodies[body] : material->name);
    writer_print(&writer, THEME_DIM, ", %s",
                 body >= 0 ? "body" : material_kind_names[material->appearance.kind]);
    writer = inspector_line(app, area, 1, "cell");
    writer_print(&writer, THEME_TEXT, "%s", coordinates_of(app, spot->cell).text);
    if (picture->summary.solver->style == MATTER_GRAINS) {
        area.row += 2;
        area.rows -= 2;
        slate_wrap(&app->slate, area, THEME_GOOD, THEME_PANEL, material->about);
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
    area = slate_panel(&app->slate, area, "Inspector");

    struct spot spot = pointer_spot(app);
    if (app->pointer.shown && spot.inside) {
        describe_cell(app, area, &spot);
    } else {
        struct writer writer = slate_writer(&app->slate, area, 0, THEME_PANEL);
        writer_print(&writer, THEME_DIM, "Point at a cell");
    }
}

static void draw_legend(struct app *app)
{
    const struct legend *legend = &app->picture->legend;
    char low[2 * NAME_SIZE], high[2 * NAME_SIZE];
    snprintf(low, sizeof low, " %s %g ", legend->name, legend->least);
    snprintf(high, sizeof high, " %g %s ", legend->most, legend->unit ? legend->unit : "");

    /* It leaves the top to the larger insets, if they are open. */
    struct area area = app->layout.picture;
    if (app->insets[INSET_INSPECTOR] || app->insets[INSET_CHARTS])
        area.row += area.rows - 1;
    area.rows = 1;
    int columns = slate_width(low) + (int)COUNT_OF(legend->colors) + slate_width(high);
    struct writer writer = slate_writer(&app->slate, area_centre(area, columns, 1), 0, THEME_PANEL);
    writer_print(&writer, THEME_TEXT, "%s", low);
    for (size_t i = 0; i < COUNT_OF(legend->colors); i++)
        widget_pixel(app, &writer, pixel_solid(legend->colors[i], PIXEL_SHADED));
    writer_print(&writer, THEME_TEXT, "%s", high);
}

/* In the top right corner, or under the sparklines at the bottom. */
static struct area minimap_area(const struct app *app)
{
    const struct framing *minimap = &app->picture->minimap;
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
    const struct framing *minimap = &app->picture->minimap;
    struct area area = minimap_area(app);
    int cell[3];
    if (minimap->width == 0)
        return;
    render_cell_at(minimap, app->pointer.x - area.column,
                   app->pointer.y - 2 * (area.row - app->layout.picture.row), cell);
    viewpoint_centre(app, (cell[AXIS_X] + 0.5) / minimap->extent.size[AXIS_X],
                     (cell[AXIS_Y] + 0.5) / minimap->extent.size[AXIS_Y]);
}

static void draw_minimap(struct app *app)
{
    struct area area = minimap_area(app);
    struct area frame = {area.column - 1, area.row - 1, area.columns + 2, area.rows + 2};
    slate_panel(&app->slate, frame, "Map");
    slate_paste(&app->slate, area, app->picture->minimap_glyphs);
    slate_button(&app->slate, area, press_minimap, 0);
}

void insets_draw(struct app *app)
{
    if (app->picture->legend.name && app->layout.palette.rows > 0)
        draw_legend(app);
    if (app->picture->minimap.width > 0)
        draw_minimap(app);
    if (app->insets[INSET_CHARTS])
        charts_draw(&app->charts, &app->slate, app->layout.picture,
                    terminal_style(app->terminal).unicode);
    if (app->insets[INSET_INSPECTOR])
        draw_inspector(app);
}
