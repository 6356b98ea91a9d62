/* The inset that describes the cell under the pointer. */
#include "tui/panels/widgets.h"

#include <math.h>

enum { INSPECTOR_COLUMNS = 32, INSPECTOR_ROWS = 7, INSPECTOR_NAME_COLUMNS = 10 };

static struct writer inspector_line(struct cell_buffer *cells, struct area area, int line,
                                    const char *name)
{
    struct writer writer = writer_at(cells, area, line);
    writer_print(&writer, THEME_DIM, "%-*s", INSPECTOR_NAME_COLUMNS, name);
    return writer;
}

static void describe_cell(const struct ui *ui, struct cell_buffer *cells, struct area area,
                          const struct hit *hit)
{
    const struct rendered_frame *frame = ui->frame;
    const struct cell *cell = &frame->inspected;
    const struct material *material = &frame->materials[cell->material];
    int body = rendered_frame_body_near(frame, hit->cell, 0);

    struct writer writer = writer_at(cells, area, 0);
    widget_swatch(ui, &writer, cell->material);
    writer_print(&writer, THEME_BRIGHT, " %s", body >= 0 ? frame->bodies[body] : material->name);
    writer_print(&writer, THEME_DIM, ", %s",
                 body >= 0 ? "body" : material_kind_names[material->appearance.kind]);
    writer = inspector_line(cells, area, 1, "cell");
    for (int axis = 0; axis < frame->summary.extent.dimensions; axis++)
        writer_print(&writer, THEME_TEXT, axis ? " %d" : "%d", hit->cell[axis]);
    if (frame->summary.solver->style == DRAW_GRAINS) {
        area.row += 2;
        area.rows -= 2;
        cell_buffer_wrap(cells, area, THEME_GOOD, THEME_PANEL, material->about);
        return;
    }
    writer = inspector_line(cells, area, 2, "amount");
    writer_print(&writer, THEME_TEXT, "%.4g", cell->amount);

    const struct solver_status *status = &frame->summary.status;
    bool is_metric = status->cell_metres > 0 && status->step_seconds > 0;
    double speed = hypotf(hypotf(cell->velocity[0], cell->velocity[1]), cell->velocity[2]);
    writer = inspector_line(cells, area, 3, "pressure");
    writer_print(&writer, THEME_TEXT, "%.3g cells deep", (double)cell->pressure);
    writer = inspector_line(cells, area, 4, "speed");
    writer_print(&writer, THEME_TEXT, "%.3f %s",
                 is_metric ? speed * status->cell_metres / status->step_seconds : speed,
                 is_metric ? "m/s" : "cells/step");
}

/* It moves out of the pointer's way. */
static void draw(void *state, const struct ui *ui, struct cell_buffer *cells)
{
    (void)state;
    struct area within = ui->layout.picture;
    struct area area = {within.column, within.row, INSPECTOR_COLUMNS, INSPECTOR_ROWS};
    if (within.columns < area.columns || within.rows < 2 * area.rows)
        return;
    struct area pointer = ui_pointer_area(ui);
    if (ui->pointer.shown && area_contains(area, pointer.column, pointer.row))
        area.row = within.row + within.rows - area.rows;
    area = cell_buffer_box(cells, area, "Inspector");

    struct hit hit = ui_hit(ui);
    if (ui->pointer.shown && hit.inside) {
        describe_cell(ui, cells, area, &hit);
    } else {
        struct writer writer = writer_at(cells, area, 0);
        writer_print(&writer, THEME_DIM, "Point at a cell");
    }
}

const struct panel inspector_panel = {PANEL_LAYER_INSET, draw, .needs_cell = true};
