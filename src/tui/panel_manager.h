/* Keeps the table of panels and their states, and opens, updates and draws them for the
 * application. */
#ifndef SILT_TUI_PANEL_MANAGER_H
#define SILT_TUI_PANEL_MANAGER_H

#include "tui/panels/panel.h"

extern const struct panel *const panel_table[PANEL_COUNT];

/* Starts zeroed. Which panels are open is kept in `ui`. */
struct panel_manager {
    void *states[PANEL_COUNT];
};

bool panel_manager_init(struct panel_manager *manager, struct ui *ui, struct error *error);
void panel_manager_free(struct panel_manager *manager);

/* A menu replaces the menu that is open, and a prompt the prompt. */
void panel_manager_open(struct panel_manager *manager, struct ui *ui, enum panel_id id,
                        const char *text);
void panel_manager_close_layer(struct ui *ui, enum panel_layer layer);

/* The first open panel of a layer, or PANEL_COUNT. */
enum panel_id panel_manager_find_open(const struct ui *ui, enum panel_layer layer);

void panel_manager_update(struct panel_manager *manager, const struct ui *ui);
void panel_manager_draw(struct panel_manager *manager, const struct ui *ui,
                        struct cell_buffer *cells);

/* Gives a panel an event, and closes it if it asks. `button` is that under the mouse, or NULL. */
struct action panel_manager_handle(struct panel_manager *manager, struct ui *ui, enum panel_id id,
                                   const struct event *event, const struct button *button);

#endif
