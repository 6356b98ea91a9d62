#include "tui/panels/menu.h"

#include "base/memory.h"
#include "tui/app.h"
#include "tui/panels/menus.h"

#include <stdlib.h>
#include <string.h>

static void empty(struct menu *menu)
{
    for (size_t i = 0; i < menu->count; i++)
        free(menu->entries[i].path);
    free(menu->spare.path);
    menu->spare.path = NULL;
    menu->count = 0;
}

void menu_free(struct menu *menu)
{
    empty(menu);
    free(menu->entries);
}

struct entry *menu_add(struct app *app, const char *heading, const char *label, int id)
{
    struct menu *menu = &app->menu;
    struct entry *entry = &menu->spare;
    struct error error;
    if (memory_grow(&menu->entries, &menu->capacity, menu->count + 1, sizeof *entry, &error)) {
        entry = &menu->entries[menu->count++];
    } else {
        notes_complain(app, error.text);
        free(entry->path);
    }
    *entry = (struct entry){.id = id};
    text_copy(entry->heading, sizeof entry->heading, heading);
    text_copy(entry->label, sizeof entry->label, label);
    return entry;
}

void menu_start_here(struct menu *menu)
{
    menu->selected = (int)menu->count - 1;
}

static void fill(struct app *app)
{
    empty(&app->menu);
    app->menu.kind->fill(app);
    menu_lay_out(app);
}

void menu_open(struct app *app, const struct menu_kind *kind)
{
    struct menu *menu = &app->menu;
    stroke_cancel(app);
    notes_dismiss_tips(&app->notes);
    menu->kind = kind;
    menu->selected = 0;
    menu->search[0] = '\0';
    fill(app);
}

void menu_follow(struct app *app)
{
    if (app->menu.kind && app->menu.kind->live)
        fill(app);
}

void menu_choose(struct app *app, int index)
{
    const struct menu_kind *kind = app->menu.kind;
    if (index < 0 || (size_t)index >= app->menu.count)
        return;

    /* Choosing may open another menu, which reuses the entries. */
    struct entry entry = app->menu.entries[index];
    app->menu.entries[index].path = NULL;
    app->menu.kind = NULL;
    kind->choose(app, &entry);
    free(entry.path);
}

/* Selects the entry `places` on, or the nearest beyond that, or the last that way. */
static void move(struct menu *menu, int places)
{
    if (menu->selected < 0)
        return;
    int way = places < 0 ? -1 : 1, goal = menu->entries[menu->selected].place + places;
    for (int i = menu->selected + way; i >= 0 && (size_t)i < menu->count; i += way) {
        if (menu->entries[i].place < 0)
            continue;
        menu->selected = i;
        if ((menu->entries[i].place - goal) * way >= 0)
            return;
    }
}

void menu_turn_page(struct app *app, int step)
{
    struct menu *menu = &app->menu;
    if (menu->selected < 0)
        return;
    int place = menu->entries[menu->selected].place, page = place / menu->page_size;
    move(menu, step * menu->page_size - (step > 0 ? place % menu->page_size : 0));

    /* From the last page, the button leads round to the first. */
    if (step > 0 && menu->entries[menu->selected].place / menu->page_size == page)
        move(menu, -menu->entries[menu->selected].place - 1);
}

void menu_open_tab(struct app *app, int tab)
{
    if (app->menu.kind->tabs)
        menu_open(app, app->menu.kind->tabs[tab]);
}

static void step_tab(struct app *app, int step)
{
    const struct menu_kind *const *tabs = app->menu.kind->tabs;
    int count = 1, current = 0;
    for (; tabs[count]; count++)
        if (tabs[count] == app->menu.kind)
            current = count;
    menu_open_tab(app, (current + step + count) % count);
}

static void adjust(struct app *app, int index, int way)
{
    if (index < 0 || (size_t)index >= app->menu.count || !app->menu.kind->adjust)
        return;
    app->menu.selected = index;
    app->menu.kind->adjust(app, &app->menu.entries[index], way);
    fill(app);
}

void menu_lower(struct app *app, int index)
{
    adjust(app, index, 0);
}

void menu_raise(struct app *app, int index)
{
    adjust(app, index, 1);
}

static void step_sideways(struct app *app, int step)
{
    struct menu *menu = &app->menu;
    if (menu->kind->adjust)
        adjust(app, menu->selected, step > 0);
    else if (menu->kind->tabs && menu->page_size == menu->rows)
        step_tab(app, step);
    else
        move(menu, step * menu->rows);
}

/* A name that starts with what was typed is the likeliest to be meant, and the shortest of those.
 */
static void select_best_match(struct menu *menu)
{
    size_t length = strlen(menu->search), best = NAME_SIZE;
    for (size_t i = 0; i < menu->count && length > 0; i++) {
        const char *label = menu->entries[i].label;
        if (strncasecmp(label, menu->search, length) == 0 && strlen(label) < best) {
            best = strlen(label);
            menu->selected = (int)i;
        }
    }
}

static void edit_search(struct app *app, uint32_t key)
{
    struct menu *menu = &app->menu;
    size_t length = strlen(menu->search);
    if (key == PRESS_BACKSPACE)
        length = prompt_character_before(menu->search, length);
    else if (length + sizeof key < sizeof menu->search)
        length += text_encode(key, menu->search + length);
    menu->search[length] = '\0';
    select_best_match(menu);
    menu_lay_out(app);
}

static bool navigate(struct app *app, const struct event *event)
{
    struct menu *menu = &app->menu;
    int step = event->modifiers & MODIFIER_SHIFT ? -1 : 1;
    switch (event->key) {
    case PRESS_ESCAPE:
        menu->kind = NULL;
        return true;
    case PRESS_ENTER:
        menu_choose(app, menu->selected);
        return true;
    case PRESS_UP:
    case PRESS_DOWN:
        move(menu, event->key == PRESS_UP ? -1 : 1);
        return true;
    case PRESS_LEFT:
    case PRESS_RIGHT:
        step_sideways(app, event->key == PRESS_LEFT ? -1 : 1);
        return true;
    case PRESS_PAGE_UP:
    case PRESS_PAGE_DOWN:
        menu_turn_page(app, event->key == PRESS_PAGE_UP ? -1 : 1);
        return true;
    case PRESS_HOME:
    case PRESS_END:
        move(menu, (event->key == PRESS_HOME ? -3 : 3) * (int)menu->count);
        return true;
    case PRESS_TAB:
        if (menu->kind->tabs)
            step_tab(app, step);
        else
            menu_turn_page(app, step);
        return true;
    default:
        return false;
    }
}

bool menu_key(struct app *app, const struct event *event)
{
    const struct menu_kind *kind = app->menu.kind;
    if (navigate(app, event))
        return true;
    if (kind->searchable && !event->modifiers) {
        if (event->key < PRESS_ENTER || event->key == PRESS_BACKSPACE)
            edit_search(app, event->key);
        return true;
    }

    /* The key that opened a menu closes it, and so does the one that quits. */
    const struct binding *binding = keymap_find(app->keymap, event->key, event->modifiers);
    app->menu.kind = NULL;
    return !binding || binding->action->run == controls_quit ||
           (binding->action->run == menus_open && menus_kind(binding->action->argument) == kind);
}

void menu_mouse(struct app *app, const struct mouse *mouse)
{
    struct menu *menu = &app->menu;
    const struct button *button = cell_buffer_button_at(&app->cells, mouse->column, mouse->row);
    bool is_inside = area_contains(menu->area, mouse->column, mouse->row);
    if (mouse->action == MOUSE_WHEEL_UP || mouse->action == MOUSE_WHEEL_DOWN)
        move(menu, mouse->action == MOUSE_WHEEL_UP ? -1 : 1);
    else if (mouse->action == MOUSE_PRESS && !is_inside)
        menu->kind = NULL;
    else if (mouse->action == MOUSE_PRESS && button && button->press)
        button->press(app, button->argument);
    else if (mouse->action == MOUSE_HOVER && button && button->press == menu_choose &&
             (size_t)button->argument < menu->count)
        menu->selected = button->argument;
}
