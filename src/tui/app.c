#include "tui/app.h"

#include "base/arithmetic.h"
#include "tui/panels/bars.h"
#include "tui/panels/insets.h"
#include "tui/terminal/terminal.h"

#include <string.h>

/* The screen sizes below which each bar gives its row to the picture. */
enum { STATUS_LEAST_ROWS = 4, PALETTE_LEAST_ROWS = 10, BAR_LEAST_COLUMNS = 16 };

/* A world made to fit a tiny terminal must still be of use once the terminal has grown. */
enum { FIT_LEAST = 16 };

static struct layout lay_out(const struct app *app, bool in_level)
{
    int columns = terminal_columns(app->terminal), rows = terminal_rows(app->terminal);
    int status = columns >= BAR_LEAST_COLUMNS && rows >= STATUS_LEAST_ROWS;
    int palette = status && rows >= PALETTE_LEAST_ROWS;
    int meters = palette && in_level;
    return (struct layout){
        .meters = {0, 0, columns, meters},
        .picture = {0, meters, columns, rows - meters - palette - status},
        .palette = {0, rows - status - palette, columns, palette},
        .status = {0, rows - status, columns, status},
    };
}

void app_fit(const struct app *app, int fit[2])
{
    struct area picture = lay_out(app, false).picture;
    fit[0] = max_int(picture.columns, FIT_LEAST);
    fit[1] = max_int(2 * picture.rows, FIT_LEAST);
}

bool app_in_level(const struct app *app)
{
    return app->frame && app->frame->game.state != GAME_NONE;
}

void app_lay_out(struct app *app)
{
    app->layout = lay_out(app, app_in_level(app));
}

void app_see(struct app *app, const struct rendered_frame *picture)
{
    bool is_new_world = picture->opening != app->opening || !app->frame;
    app->frame = picture;
    app->opening = picture->opening;
    app_lay_out(app);
    if (is_new_world) {
        app->stroke.gesture = NULL;
        charts_reset(&app->charts);
    }
    viewport_follow(app);
    kit_follow(app);
    game_follow(app, is_new_world);
    charts_follow(&app->charts, picture);
    menu_follow(app);
}

struct render_params app_render_params(const struct app *app)
{
    const struct terminal *terminal = app->terminal;
    struct render_params params = {
        .width = app->layout.picture.columns,
        .height = 2 * app->layout.picture.rows,
        .style = terminal_style(terminal),
        .flat = terminal_congested(terminal),
        .look = app->viewport.look,
        .look_message = app->viewport.order,
        .statistics = app->insets[INSET_CHARTS],
    };
    if (!app->frame)
        return params;
    if (!app->menu.kind)
        params.preview = stroke_preview(app);
    if (app->insets[INSET_INSPECTOR] || app->kit.tool == TOOL_PICK || app->kit.replaces) {
        struct hit hit = pointer_hit(app);
        if (hit.inside)
            memcpy(params.inspect, hit.cell, sizeof params.inspect);
    }
    return params;
}

bool app_compose(struct app *app, struct error *error)
{
    struct cell_buffer *cells = &app->cells;
    if (!cell_buffer_begin(cells, terminal_columns(app->terminal), terminal_rows(app->terminal),
                           error))
        return false;

    /* Just after a resize, the picture is still of the old size. */
    const struct framing *framing = &app->frame->framing;
    struct area drawn = {0, app->layout.picture.row, framing->width, framing->height / 2};
    cell_buffer_paste(cells, drawn, app->frame->glyphs);

    insets_draw(app);
    if (app_in_level(app))
        game_draw(app);
    else
        bars_draw_palette(app);
    notes_draw(app);
    menu_draw(app);
    bars_draw_status(app);
    prompt_draw(app);
    return true;
}

void app_open(struct app *app, const char *scene)
{
    int fit[2];
    app_fit(app, fit);
    live_open(app->live, scene, fit);
    controls_leave_drawing(app);
    notes_dismiss_tips(&app->notes);
}

void app_toggle_inset(struct app *app, int inset)
{
    app->insets[inset] = !app->insets[inset];
    notes_dismiss_tips(&app->notes);
    if (inset == INSET_CHARTS)
        charts_reset(&app->charts);
}

void app_free(struct app *app)
{
    cell_buffer_free(&app->cells);
    menu_free(&app->menu);
    prompt_free(&app->prompt);
    progress_free(&app->game.progress);
}
