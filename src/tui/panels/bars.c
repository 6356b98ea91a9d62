#include "tui/panels/bars.h"

#include "render/color.h"
#include "tui/app.h"
#include "tui/panels/menus.h"
#include "tui/panels/widgets.h"
#include "tui/terminal/terminal.h"
#include "tui/theme.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { BADGE_COLUMNS = 3 };

/* Where the terminal has the colours, the digit stands on the swatch. */
static void draw_badge(struct app *app, struct writer *writer, uint32_t digit, int material,
                       uint32_t text_color)
{
    struct glyph_style style = terminal_style(app->terminal);
    if (material < 0 || !style.unicode || style.depth < COLOR_DEPTH_256) {
        writer_put(writer, text_color, digit);
        if (material >= 0)
            widget_pixel(app, writer,
                         pixel_solid(app->frame->appearances[material].color, (uint8_t)material));
        writer_put(writer, text_color, ' ');
        return;
    }
    uint32_t color = app->frame->appearances[material].color, background = writer->background;
    writer->background = THEME_PANEL;
    writer_put(writer, color, U'▐');
    writer->background = color;
    writer_put(writer, color_luma(color) > 0.4f ? THEME_VOID : THEME_BRIGHT, digit);
    writer->background = background;
    writer_put(writer, color, U'▌');
}

void bars_draw_chip(struct app *app, struct writer *writer, int slot, int material,
                    const char *name, bool chosen)
{
    uint32_t color = chosen ? THEME_VOID : THEME_TEXT;
    uint32_t digit = slot < KIT_SLOT_KEYS ? '0' + (uint32_t)(slot + 1) % KIT_SLOT_KEYS : ' ';
    writer->background = chosen ? THEME_TEXT : material < 0 ? THEME_TRACK : THEME_PANEL;
    draw_badge(app, writer, digit, material, chosen ? THEME_VOID : THEME_ACCENT);
    writer_print(writer, color, "%s ", name);
    writer->background = THEME_PANEL;
}

static int chip_width(const struct app *app, int material)
{
    return BADGE_COLUMNS + text_columns(app->frame->materials[material].name) + 1;
}

static void draw_material(struct app *app, struct writer *writer, int slot, int material)
{
    int from = writer->column;
    bars_draw_chip(app, writer, slot, material, app->frame->materials[material].name,
                   material == kit_material(app));
    writer_button(writer, from, kit_choose_material, material);
}

/* How many chips fit in `columns`, from the first. */
static int chips_within(const struct app *app, const int *palette, int count, int columns)
{
    int slot = 0;
    while (slot < count && (columns -= chip_width(app, palette[slot])) >= 0)
        slot++;
    return slot;
}

void bars_draw_palette(struct app *app)
{
    struct area area = app->layout.palette;
    if (area.rows == 0)
        return;
    cell_buffer_fill(&app->cells, area, THEME_PANEL);
    int palette[MATERIAL_LIMIT];
    int count = kit_palette(app, palette), chosen = 0;
    while (chosen < count && palette[chosen] != kit_material(app))
        chosen++;

    /* A chosen material for which there is no room takes the place of the last ones. */
    int room = area.columns - widget_key_width(app, "materials", "more");
    int shown = chips_within(app, palette, count, room);
    bool is_extra = chosen >= shown && chosen < count;
    if (is_extra)
        shown = chips_within(app, palette, count, room - chip_width(app, palette[chosen]));

    struct writer writer = cell_buffer_writer(&app->cells, area, 0, THEME_PANEL);
    for (int slot = 0; slot < shown; slot++)
        draw_material(app, &writer, slot, palette[slot]);
    if (is_extra)
        draw_material(app, &writer, chosen, palette[chosen]);
    writer_pad(&writer, room);
    widget_key(app, &writer, "materials", "more");
}

/* The status line is made of pieces. On a narrow screen the least needed give way. */
enum need { NEED_LEAST, NEED_LITTLE, NEED_SOME, NEED_MUCH, NEED_MOST };

enum { PIECE_LIMIT = 16 };

struct status {
    struct piece {
        enum need need;
        uint32_t color;
        const char *action; /* makes it a key's button, at the right */
        bool dropped;
        char text[ERROR_TEXT_SIZE];
    } pieces[PIECE_LIMIT];
    int count;
};

PRINTF_LIKE(4, 5)
static void add(struct status *status, enum need need, uint32_t color, const char *format, ...)
{
    struct piece *piece = &status->pieces[status->count++];
    *piece = (struct piece){need, color};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(piece->text, sizeof piece->text, format, arguments);
    va_end(arguments);
}

static void add_key(struct status *status, enum need need, const char *action, const char *label)
{
    add(status, need, THEME_DIM, "%s", label);
    status->pieces[status->count - 1].action = action;
}

static void add_tool(const struct app *app, struct status *status)
{
    const struct kit *kit = &app->kit;
    const struct tool *tool = &tool_table[kit->tool];
    char size[NUMBER_SIZE] = "";
    if (tool->sized)
        snprintf(size, sizeof size, " %d", kit->radius);
    add(status, NEED_MOST, kit->eraser ? THEME_BAD : THEME_BRIGHT, "%s%s%s%s",
        kit->eraser ? "eraser " : "", tool->name, size, kit->replaces ? " replacing" : "");
}

static void add_pace(const struct app *app, struct status *status)
{
    const struct rendered_frame *picture = app->frame;
    if (app->presence == LEAVING)
        add(status, NEED_MOST, THEME_ACCENT, "saving");
    if (picture->paused)
        add(status, NEED_MOST, THEME_ACCENT, "paused");
    else if (controls_paused(app))
        add(status, NEED_MOST, THEME_ACCENT, "pausing");
    else if (picture->slow)
        add(status, NEED_MUCH, THEME_ACCENT, "slow motion");
    if (picture->filming)
        add(status, NEED_MOST, THEME_BAD, "● GIF");
}

static void add_world(const struct app *app, struct status *status)
{
    const struct rendered_frame *picture = app->frame;
    const struct simulation_summary *summary = &picture->summary;
    const double *look = app->viewport.look.values;
    if (summary->title[0])
        add(status, app_in_level(app) ? NEED_SOME : NEED_LEAST, THEME_TEXT, "%s", summary->title);
    if (app_in_level(app)) {
        add(status, picture->paused ? NEED_MUCH : NEED_LEAST, THEME_DIM, "step %" PRIu64,
            summary->step);
        return;
    }
    add(status, NEED_SOME, THEME_COOL, "%s on %s", summary->solver->name,
        backend_names[summary->status.backend]);
    if (summary->extent.dimensions == 3)
        add(status, NEED_SOME, THEME_TEXT, "slice %c=%d", 'x' + (int)look[LOOK_AXIS],
            viewport_slice(app));
    if (look[LOOK_ZOOM] != 1)
        add(status, NEED_LITTLE, THEME_TEXT, "zoom %.3g", look[LOOK_ZOOM]);
    add(status, NEED_SOME, THEME_DIM, "step %" PRIu64, summary->step);
    if (!picture->paused && summary->idle)
        add(status, NEED_LEAST, THEME_DIM, "at rest");
    else if (!picture->paused)
        add(status, NEED_LEAST, THEME_DIM, "%4.0f/s", picture->rate);
}

static void add_link(const struct app *app, struct status *status)
{
    struct link_figures link = terminal_figures(app->terminal);
    add(status, NEED_MUCH, THEME_GOOD, "%2.0f fps %3.0f KB/s lag %.0f ms%s", link.frame_rate,
        link.byte_rate / 1e3, link.lag * 1e3, link.capped ? " capped" : "");
}

static int piece_width(const struct app *app, const struct piece *piece)
{
    if (piece->dropped)
        return 0;
    return piece->action ? widget_key_width(app, piece->action, piece->text)
                         : text_columns(piece->text) + 2;
}

static int status_width(const struct app *app, const struct status *status, enum need least)
{
    int width = 0;
    for (int i = 0; i < status->count; i++)
        if (status->pieces[i].need >= least)
            width += piece_width(app, &status->pieces[i]);
    return width;
}

/* Gives room to the most needed first, and among equals to the earlier. */
static void fit(const struct app *app, struct status *status, int columns)
{
    for (int need = NEED_MOST; need >= NEED_LEAST; need--) {
        for (int i = 0; i < status->count; i++) {
            struct piece *piece = &status->pieces[i];
            if ((int)piece->need != need)
                continue;
            piece->dropped = piece_width(app, piece) > columns;
            columns -= piece_width(app, piece);
        }
    }
}

static void gather(struct app *app, struct status *status)
{
    if (!app_in_level(app))
        add_tool(app, status);
    add_pace(app, status);

    const char *message = app->presence == LEAVING_UNSAVED ? NULL : notes_message(&app->notes);
    int room = app->layout.status.rows * app->layout.status.columns;
    if (message && status_width(app, status, NEED_MOST) + text_columns(message) + 2 <= room)
        add(status, NEED_MOST, app->notes.is_error ? THEME_BAD : THEME_GOOD, "%s", message);
    else if (message)
        notes_draw_message(app, message);

    if (app->insets[INSET_LINK])
        add_link(app, status);
    add_world(app, status);
    if (app->frame->paused)
        add_key(status, NEED_SOME, "pause", "play");
    if (app_in_level(app)) {
        add_key(status, NEED_MUCH, "restart", "retry");
        add_key(status, NEED_SOME, "hint", "hint");
        add_key(status, NEED_SOME, "levels", "levels");
    } else {
        add_key(status, NEED_LITTLE, "tools", "tools");
        add_key(status, NEED_LITTLE, "scenes", "scenes");
        add_key(status, NEED_LITTLE, "levels", "game");
    }
    add_key(status, NEED_MUCH, "help", "help");
}

void bars_draw_status(struct app *app)
{
    struct area area = app->layout.status;
    struct status status = {0};
    gather(app, &status);
    if (area.rows == 0)
        return;
    fit(app, &status, area.columns);
    int spare = area.columns - status_width(app, &status, NEED_LEAST);

    struct writer writer = cell_buffer_writer(&app->cells, area, 0, THEME_STATUS);
    for (int i = 0; i < status.count; i++) {
        const struct piece *piece = &status.pieces[i];
        if (piece->dropped)
            continue;
        if (piece->action) {
            writer_pad(&writer, writer.column + spare);
            spare = 0;
            widget_key(app, &writer, piece->action, piece->text);
        } else {
            writer_print(&writer, piece->color, " %s ", piece->text);
        }
        if (i == 0 && !app_in_level(app))
            writer_button(&writer, area.column, menus_open, MENU_TOOLS);
    }
    writer_pad(&writer, writer.end);
}
