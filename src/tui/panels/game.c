#include "tui/panels/game.h"

#include "base/arithmetic.h"
#include "base/clock.h"
#include "scene/builtin.h"
#include "tui/app.h"
#include "tui/panels/bars.h"
#include "tui/panels/level_result.h"
#include "tui/panels/menus.h"
#include "tui/panels/widgets.h"
#include "tui/theme.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    HINT_SECONDS = 12,
    HINT_COLUMNS = 76,
    METER_LEAST_COLUMNS = 4,
    METER_MOST_COLUMNS = 30,
    PERCENT_COLUMNS = 6,
    GAUGE_COLUMNS = 8, /* of ink and of time */
};

/* Ink or time turns red when this share is left. */
static const double low_share = 0.2;

void game_load_progress(struct app *app)
{
    struct error error;
    struct notifier notifier = notes_notifier(app);
    if (!progress_load(&app->game.progress, &notifier, &error))
        notes_complain(app, error.text);
}

/* The place of the world among the built-in levels, or -1. */
static int level_index(const struct app *app)
{
    struct builtin level;
    for (size_t i = 0; builtin_at(BUILTIN_LEVELS, i, &level); i++)
        if (text_equal(level.name, app->frame->scene))
            return (int)i;
    return -1;
}

static void record_win(struct app *app)
{
    struct error error;
    struct notifier notifier = notes_notifier(app);
    if (level_index(app) >= 0 && !progress_record(&app->game.progress, app->frame->scene,
                                                  app->frame->game.stars, &notifier, &error))
        notes_complain(app, error.text);
}

void game_follow(struct app *app, bool is_new_world)
{
    struct game_screen *screen = &app->game;
    const struct game_status *game = &app->frame->game;
    if (is_new_world || screen->pen >= game->pen_count)
        screen->pen = 0;
    if (is_new_world || screen->handle >= game->handle_count)
        screen->handle = 0;

    /* A retry has the same hint, and does not bring it back. */
    if (strcmp(screen->hint, game->hint) != 0) {
        text_copy(screen->hint, sizeof screen->hint, game->hint);
        screen->hint_shown = true;
        screen->hint_end = clock_now() + HINT_SECONDS;
    }
    if (game->state == screen->state && !is_new_world)
        return;
    screen->state = game->state;
    screen->result_hidden = false;
    stroke_cancel(app);
    if (game->state == GAME_WON)
        record_win(app);
}

static bool hint_is_shown(const struct game_screen *screen)
{
    return screen->hint[0] && screen->hint_shown && clock_now() < screen->hint_end;
}

void game_toggle_hint(struct app *app, int unused)
{
    (void)unused;
    app->game.hint_shown = !hint_is_shown(&app->game);
    app->game.hint_end = INFINITY;
    if (!app->game.hint[0])
        notes_say(app, "There is no hint here");
}

void game_next_level(struct app *app, int unused)
{
    (void)unused;
    int index = level_index(app);
    struct builtin next;
    if (index >= 0 && builtin_at(BUILTIN_LEVELS, (size_t)index + 1, &next))
        app_open(app, next.name);
    else
        menus_open(app, MENU_LEVELS);
}

bool game_confirm(struct app *app)
{
    enum game_state state = app->frame->game.state;
    if (state == GAME_WON)
        game_next_level(app, 0);
    else if (state == GAME_LOST)
        controls_restart(app, 0);
    return state == GAME_WON || state == GAME_LOST;
}

/* A goal that is met fills a second time, in green, while it is held. */
static void draw_meter(struct app *app, struct writer writer, const struct game_meter *meter)
{
    bool is_met = !meter->is_danger && meter->progress >= 1;
    uint32_t color =
        meter->material < 0 ? THEME_COOL : app->frame->appearances[meter->material].color;
    color = meter->is_danger ? THEME_BAD : is_met ? THEME_GOOD : color;

    struct writer label = writer;
    label.end -= METER_LEAST_COLUMNS + PERCENT_COLUMNS + 1;
    writer_print(&label, meter->is_danger ? THEME_DIM : THEME_BRIGHT, " %s", meter->label);
    writer.column = label.column + 1;
    int columns = min_int(writer.end - writer.column - PERCENT_COLUMNS, METER_MOST_COLUMNS);
    bool is_holding = is_met && meter->held < 1;
    widget_meter(app, &writer, columns, is_holding ? meter->held : meter->progress, color);
    if (is_holding)
        writer_print(&writer, THEME_GOOD, " hold");
    else
        writer_print(&writer, is_met ? THEME_GOOD : THEME_TEXT, " %.0f%%",
                     floor(100 * meter->progress));
}

static void draw_meters(struct app *app)
{
    const struct game_status *game = &app->frame->game;
    struct area area = app->layout.meters;
    cell_buffer_fill(&app->cells, area, THEME_PANEL);

    /* Each has room for its label, and an equal share of the rest. */
    int spare = area.columns;
    for (int i = 0; i < game->meter_count; i++)
        spare -= text_columns(game->meters[i].label);
    for (int i = 0; i < game->meter_count; i++) {
        int share = min_int(spare / game->meter_count, METER_MOST_COLUMNS + 2 * PERCENT_COLUMNS);
        area.columns = text_columns(game->meters[i].label) + share;
        draw_meter(app, cell_buffer_writer(&app->cells, area, 0, THEME_PANEL), &game->meters[i]);
        area.column += area.columns;
    }
}

static void draw_switches_and_pens(struct app *app, struct writer *writer)
{
    const struct game_status *game = &app->frame->game;
    for (int slot = 0; slot < game->switch_count + game->pen_count; slot++) {
        int from = writer->column, pen = slot - game->switch_count;
        char name[2 * NAME_SIZE];
        if (pen < 0) {
            const struct game_switch *item = &game->switches[slot];
            const char *state = item->is_button ? "" : item->is_on ? " on" : " off";
            snprintf(name, sizeof name, "%s%s", item->name, item->is_spent ? " used" : state);
            bars_draw_chip(app, writer, slot, -1, name, item->is_on);
        } else {
            int material = game->pens[pen].material;
            snprintf(name, sizeof name, "%s%s", material == MATERIAL_AIR ? "dig" : "draw ",
                     material == MATERIAL_AIR ? "" : app->frame->materials[material].name);
            bars_draw_chip(app, writer, slot, material, name, pen == app->game.pen);
        }
        writer_button(writer, from, level_choose_slot, slot);
        writer_put(writer, THEME_TEXT, ' ');
    }
}

static void draw_handles(struct app *app, struct writer *writer)
{
    const struct game_status *game = &app->frame->game;
    for (int i = 0; i < game->handle_count; i++) {
        const struct game_handle *handle = &game->handles[i];
        bool slides = handle->is_free[HANDLE_X] || handle->is_free[HANDLE_Y];
        int from = writer->column;
        writer_print(writer, i == app->game.handle ? THEME_BRIGHT : THEME_DIM, "%s%s %s%s ",
                     slides ? "drag" : "drag to tilt", slides ? "" : " the", handle->name,
                     slides && handle->is_free[HANDLE_ANGLE] ? ", wheel tilts" : "");
        writer_button(writer, from, level_choose_handle, i);
    }
}

static void draw_gauge(struct app *app, struct writer *writer, const char *name, double share,
                       const char *figure)
{
    writer_print(writer, THEME_DIM, " %s ", name);
    widget_meter(app, writer, GAUGE_COLUMNS, share, share < low_share ? THEME_BAD : THEME_ACCENT);
    writer_print(writer, THEME_BRIGHT, " %-4s", figure);
}

static void draw_moves(struct app *app)
{
    const struct game_status *game = &app->frame->game;
    struct area area = app->layout.palette;
    cell_buffer_fill(&app->cells, area, THEME_PANEL);
    struct writer writer = cell_buffer_writer(&app->cells, area, 0, THEME_PANEL);
    int gauge = GAUGE_COLUMNS + (int)strlen(" time  9999");
    int gauges = (game->has_ink + game->has_clock) * gauge;
    writer.end -= gauges;
    writer_put(&writer, THEME_TEXT, ' ');
    draw_switches_and_pens(app, &writer);
    draw_handles(app, &writer);

    writer.column = max_int(writer.end, 0);
    writer.end += gauges;
    char figure[NUMBER_SIZE];
    if (game->has_ink) {
        snprintf(figure, sizeof figure, "%d", game->ink_left);
        draw_gauge(app, &writer, "ink", game->ink_left / fmax(game->ink_allowed, 1), figure);
    }
    if (game->has_clock) {
        const struct simulation_summary *summary = &app->frame->summary;
        double steps = (double)game->steps_left;
        double speed = isfinite(summary->speed) ? summary->speed : summary->solver->step_rate;
        snprintf(figure, sizeof figure, "%.0fs", ceil(steps / speed));
        draw_gauge(app, &writer, "time", steps / fmax((double)game->steps_allowed, 1), figure);
    }
}

/* Its lines are of even length, to hide little. It lets clicks through, since the player may want
 * to draw just there. */
static void draw_hint(struct app *app)
{
    const char *hint = app->game.hint;
    struct area within = app->layout.picture;
    struct area area = area_centre(within, HINT_COLUMNS, within.rows);
    int rows = cell_buffer_wrap(NULL, area, 0, 0, hint);
    while (area.columns > 1 && cell_buffer_wrap(NULL, area, 0, 0, hint) == rows)
        area.columns--;
    area = area_centre(within, area.columns + 1, within.rows);
    cell_buffer_fill(
        &app->cells,
        (struct area){area.column - 1, area.row, area.columns + 2, min_int(rows, area.rows)},
        THEME_PANEL);
    cell_buffer_wrap(&app->cells, area, THEME_ACCENT, THEME_PANEL, hint);
}

void game_draw(struct app *app)
{
    bool is_playing = app->frame->game.state == GAME_PLAYING;
    if (app->layout.meters.rows > 0) {
        draw_meters(app);
        draw_moves(app);
    }
    if (is_playing && hint_is_shown(&app->game))
        draw_hint(app);
    if (!is_playing && !app->game.result_hidden)
        level_result_draw(app);
}
