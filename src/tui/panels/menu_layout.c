/* Lays a menu out in as few columns as hold it, and draws it. */
#include "base/arithmetic.h"
#include "tui/app.h"
#include "tui/panels/widgets.h"
#include "tui/theme.h"

#include <string.h>

enum {
    FRAME_COLUMNS = 4,  /* the border and the margin */
    LEAST_COLUMNS = 78, /* so that the line at the foot has room */
    MOST_COLUMNS = 150,
    GUTTER_COLUMNS = 3, /* between columns, where the screen has the room */
    GOOD_ROWS = 16, /* more columns are taken, if there is room, before a menu grows past this */
    DETAIL_COLUMNS = 56,
    STEPPER_COLUMNS = 4, /* the arrows around a value that can be adjusted */
};

/* The columns that each part of an entry takes, with the space after it. */
struct widths {
    int mark, label, detail, whole;
};

static struct widths measure(const struct menu *menu)
{
    struct widths widths = {0};
    int heading = 0;
    for (size_t i = 0; i < menu->count; i++) {
        const struct entry *entry = &menu->entries[i];
        widths.mark =
            max_int(widths.mark, entry->has_swatch ? SWATCH_COLUMNS : text_columns(entry->mark));
        widths.label = max_int(widths.label, text_columns(entry->label));
        widths.detail = max_int(widths.detail, text_columns(entry->detail));
        heading = max_int(heading, text_columns(entry->heading));
    }
    widths.mark += widths.mark > 0;
    widths.label += 1 + (widths.detail > 0);
    widths.detail = min_int(widths.detail, DETAIL_COLUMNS) + (widths.detail > 0) +
                    (menu->kind->adjust ? STEPPER_COLUMNS : 0);
    widths.whole = max_int(widths.mark + widths.label + widths.detail, heading + 1);
    return widths;
}

static bool matches(const struct entry *entry, const char *search)
{
    return strcasestr(entry->label, search) || strcasestr(entry->heading, search) ||
           strcasestr(entry->detail, search) || strcasestr(entry->about, search);
}

static bool starts_run(const struct entry *entry, const struct entry *previous)
{
    return entry->heading[0] && (!previous || strcmp(entry->heading, previous->heading) != 0);
}

/* Gives each entry that matches a place in columns of `rows`, and returns the places used. */
static int flow(struct menu *menu, const char *search, int rows)
{
    const struct entry *previous = NULL;
    int place = 0;
    for (size_t i = 0; i < menu->count; i++) {
        struct entry *entry = &menu->entries[i];
        entry->place = -1;
        if (!matches(entry, search))
            continue;

        /* A heading takes a place, and never the last of a column. */
        if (starts_run(entry, previous) && rows > 1)
            place += place % rows == rows - 1 ? 2 : 1;
        entry->place = place++;
        previous = entry;
    }
    return place;
}

static void keep_selection(struct menu *menu)
{
    if (menu->selected >= 0 && (size_t)menu->selected < menu->count &&
        menu->entries[menu->selected].place >= 0)
        return;
    menu->selected = -1;
    for (size_t i = menu->count; i-- > 0;)
        if (menu->entries[i].place >= 0)
            menu->selected = (int)i;
}

/* Labels are cut by a tenth if one more column then saves a page. */
static int count_columns(int places, int width, int good_rows, int most_rows, int room)
{
    int most = max_int(room / width, 1);
    if (places > most * most_rows && (most + 1) * (width - width / 10) <= room)
        most++;
    return min_int(divide_up(places, min_int(good_rows, most_rows)), most);
}

/* The size follows all the entries, so that it does not jump about during a search. */
void menu_lay_out(struct app *app)
{
    struct menu *menu = &app->menu;
    struct area screen = {0, 0, app->layout.picture.columns,
                          app->layout.picture.row + app->layout.picture.rows};
    int extra_rows = 3 + menu->kind->searchable; /* the border, the foot and the search line */
    int most_rows = max_int(screen.rows - extra_rows, 1);
    int width = measure(menu).whole;
    int places = max_int(flow(menu, "", most_rows), 1);
    int across =
        count_columns(places, width, menu->kind->live ? GOOD_ROWS / 2 : GOOD_ROWS, most_rows,
                      min_int(screen.columns, MOST_COLUMNS) - FRAME_COLUMNS + 1);
    int rows = min_int(divide_up(places, across), most_rows);
    while (rows < most_rows && flow(menu, "", rows) > rows * across)
        rows++;
    flow(menu, menu->search, rows);
    keep_selection(menu);

    menu->rows = rows;
    menu->page_size = rows * across;
    int columns = max_int(across * (width + GUTTER_COLUMNS) + FRAME_COLUMNS, LEAST_COLUMNS);
    menu->area = area_centre(screen, columns, rows + extra_rows + (rows < most_rows));
    if (menu->kind->live)
        menu->area.row = 0;
}

static void draw_stepper(struct writer *writer, const struct entry *entry, int index, int columns,
                         uint32_t color)
{
    int from = writer->column;
    writer_print(writer, color, "‹ ");
    writer_button(writer, from, menu_lower, index);
    writer_print(writer, color, "%s", entry->detail);
    writer_pad(writer, from + columns - 3);
    from = writer->column;
    writer_print(writer, color, " ›");
    writer_button(writer, from, menu_raise, index);
}

static void draw_entry(struct app *app, struct writer writer, int index, struct widths widths)
{
    const struct entry *entry = &app->menu.entries[index];
    bool chosen = index == app->menu.selected;
    int from = writer.column;
    cell_buffer_button(&app->cells, (struct area){from, writer.row, writer.end - from, 1},
                       menu_choose, index);
    writer.background = chosen ? THEME_TEXT : THEME_PANEL;
    if (entry->has_swatch)
        widget_swatch(app, &writer, entry->id);
    writer_print(&writer, chosen ? THEME_VOID : THEME_ACCENT, "%s", entry->mark);
    writer_pad(&writer, from + widths.mark);
    writer_print(&writer, chosen ? THEME_VOID : THEME_TEXT, "%s", entry->label);
    writer_pad(&writer, from + widths.mark + widths.label);
    if (app->menu.kind->adjust)
        draw_stepper(&writer, entry, index, widths.detail, chosen ? THEME_VOID : THEME_COOL);
    else if (entry->detail[0])
        writer_print(&writer, chosen ? THEME_VOID : THEME_DIM, "%s", entry->detail);
    writer_pad(&writer, writer.end);
}

static struct writer place_writer(struct app *app, struct area list, int place)
{
    const struct menu *menu = &app->menu;
    int across = menu->page_size / menu->rows, width = (list.columns + 1) / across;
    place %= menu->page_size;
    struct area column = {list.column + place / menu->rows * width, list.row, width - 1, list.rows};
    return cell_buffer_writer(&app->cells, column, place % menu->rows, THEME_PANEL);
}

/* Returns the number of pages. */
static int draw_page(struct app *app, struct area list, int page)
{
    const struct menu *menu = &app->menu;
    struct widths widths = measure(menu);
    const struct entry *previous = NULL;
    for (size_t i = 0; i < menu->count; i++) {
        const struct entry *entry = &menu->entries[i];
        if (entry->place < 0)
            continue;
        if (entry->place / menu->page_size == page) {
            if (starts_run(entry, previous) && menu->rows > 1) {
                struct writer writer = place_writer(app, list, entry->place - 1);
                writer_print(&writer, THEME_COOL, "%s ", entry->heading);
                while (writer.column < writer.end)
                    writer_put(&writer, THEME_BORDER, U'─');
            }
            draw_entry(app, place_writer(app, list, entry->place), (int)i, widths);
        }
        previous = entry;
    }
    return previous ? previous->place / menu->page_size + 1 : 1;
}

static void draw_tabs(struct app *app, struct area inside)
{
    const struct menu_kind *kind = app->menu.kind;
    struct writer writer = cell_buffer_writer(&app->cells, inside, -1, THEME_PANEL);
    for (int tab = 0; kind->tabs[tab]; tab++) {
        bool is_open = kind->tabs[tab] == kind;
        int from = writer.column;
        writer.background = is_open ? THEME_ACCENT : THEME_PANEL;
        writer_print(&writer, is_open ? THEME_VOID : THEME_TEXT, " %s ", kind->tabs[tab]->title);
        writer_button(&writer, from, menu_open_tab, tab);
        writer.column++;
    }
}

static void draw_search(struct app *app, struct area inside)
{
    struct writer writer = cell_buffer_writer(&app->cells, inside, 0, THEME_PANEL);
    if (app->menu.search[0])
        writer_print(&writer, THEME_BRIGHT, "search: %s_", app->menu.search);
    else
        writer_print(&writer, THEME_DIM, "type to search");
}

static void draw_foot(struct app *app, struct area inside, int page, int pages)
{
    const struct menu *menu = &app->menu;
    struct writer writer = cell_buffer_writer(&app->cells, inside, inside.rows - 1, THEME_PANEL);
    writer_print(&writer, THEME_GOOD, "%s",
                 menu->selected >= 0 ? menu->entries[menu->selected].about : "Nothing found");

    writer = cell_buffer_writer(&app->cells, inside, inside.rows, THEME_PANEL);
    if (pages > 1) {
        writer_print(&writer, THEME_ACCENT, " PgDn page %d of %d ", page + 1, pages);
        writer_button(&writer, inside.column, menu_turn_page, 1);
    }
    writer.column = max_int(writer.column, writer.end - text_columns(menu->kind->keys) - 2);
    writer_print(&writer, THEME_DIM, " %s ", menu->kind->keys);
}

void menu_draw(struct app *app)
{
    struct menu *menu = &app->menu;
    if (!menu->kind)
        return;
    menu_lay_out(app);
    const struct menu_kind *kind = menu->kind;
    struct area inside = cell_buffer_box(&app->cells, menu->area, kind->tabs ? NULL : kind->title);
    if (kind->tabs)
        draw_tabs(app, inside);
    if (kind->searchable)
        draw_search(app, inside);

    struct area list = inside;
    list.row += kind->searchable;
    int page = menu->selected < 0 ? 0 : menu->entries[menu->selected].place / menu->page_size;
    draw_foot(app, inside, page, draw_page(app, list, page));
}
