/* The behaviour that all menus share: filling, searching, navigating and choosing. */
#ifndef SILT_TUI_PANELS_MENU_H
#define SILT_TUI_PANELS_MENU_H

#include "tui/panels/menu_layout.h"

/* The descriptor of a menu, from the first members of a struct menu. */
#define MENU_PANEL(...)                                                                            \
    {                                                                                              \
        PANEL_LAYER_MENU, menu_draw, sizeof(struct menu), &(const struct menu){__VA_ARGS__},       \
            menu_open, .free = menu_free, .handle = menu_handle                                    \
    }

/* For `fill`: a new entry, to be completed by the caller. The action's text is copied. */
struct menu_entry *menu_add(struct menu *menu, const char *heading, const char *label,
                            struct action action);

/* For `fill`: the menu opens on the entry that was added last. */
void menu_start_here(struct menu *menu);

void menu_open(void *state, const struct ui *ui, const char *text);
void menu_draw(void *state, const struct ui *ui, struct cell_buffer *cells);
struct action menu_handle(void *state, const struct ui *ui, const struct event *event, int button);
void menu_free(void *state);

#endif
