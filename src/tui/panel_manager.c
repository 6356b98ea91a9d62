#include "tui/panel_manager.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define PANEL(id, descriptor, ...) extern const struct panel descriptor;
#include "tui/actions.def"

const struct panel *const panel_table[PANEL_COUNT] = {
#define PANEL(id, descriptor, ...) [id] = &(descriptor),
#include "tui/actions.def"
};

bool panel_manager_init(struct panel_manager *manager, struct ui *ui, struct error *error)
{
    for (int id = 0; id < PANEL_COUNT; id++) {
        const struct panel *panel = panel_table[id];
        ui->is_open[id] = panel->layer == PANEL_LAYER_BOTTOM || panel->layer == PANEL_LAYER_BARS ||
                          panel->layer == PANEL_LAYER_STATUS;
        if (panel->state_size == 0)
            continue;
        manager->states[id] = memory_new(1, panel->state_size, error);
        if (!manager->states[id])
            return false;
        if (panel->initial_state)
            memcpy(manager->states[id], panel->initial_state, panel->state_size);
    }
    return true;
}

void panel_manager_free(struct panel_manager *manager)
{
    for (int id = 0; id < PANEL_COUNT; id++) {
        if (manager->states[id] && panel_table[id]->free)
            panel_table[id]->free(manager->states[id]);
        free(manager->states[id]);
    }
}

void panel_manager_open(struct panel_manager *manager, struct ui *ui, enum panel_id id,
                        const char *text)
{
    assert(id < PANEL_COUNT && ui->frame);
    const struct panel *panel = panel_table[id];
    if (panel->layer == PANEL_LAYER_MENU || panel->layer == PANEL_LAYER_PROMPT)
        panel_manager_close_layer(ui, panel->layer);
    if (panel->open && !ui->is_open[id])
        panel->open(manager->states[id], ui, text);
    ui->is_open[id] = true;
}

void panel_manager_close_layer(struct ui *ui, enum panel_layer layer)
{
    for (int id = 0; id < PANEL_COUNT; id++)
        if (panel_table[id]->layer == layer)
            ui->is_open[id] = false;
}

enum panel_id panel_manager_find_open(const struct ui *ui, enum panel_layer layer)
{
    enum panel_id id = 0;
    while (id < PANEL_COUNT && !(ui->is_open[id] && panel_table[id]->layer == layer))
        id++;
    return id;
}

void panel_manager_update(struct panel_manager *manager, const struct ui *ui)
{
    for (int id = 0; id < PANEL_COUNT; id++)
        if (ui->is_open[id] && panel_table[id]->update)
            panel_table[id]->update(manager->states[id], ui);
}

void panel_manager_draw(struct panel_manager *manager, const struct ui *ui,
                        struct cell_buffer *cells)
{
    for (enum panel_layer layer = 0; layer < PANEL_LAYER_COUNT; layer++) {
        for (int id = PANEL_COUNT - 1; id >= 0; id--) {
            const struct panel *panel = panel_table[id];
            cells->panel = (enum panel_id)id;
            if (panel->layer == layer && ui->is_open[id] && panel->draw)
                panel->draw(manager->states[id], ui, cells);
        }
    }
}

struct action panel_manager_handle(struct panel_manager *manager, struct ui *ui, enum panel_id id,
                                   const struct event *event, const struct button *button)
{
    assert(id < PANEL_COUNT && panel_table[id]->handle);
    bool is_own = button && button->panel == id && button->action.kind == ACTION_PANEL_BUTTON;
    struct action action = panel_table[id]->handle(manager->states[id], ui, event,
                                                   is_own ? button->action.argument : -1);
    if (action.closes)
        ui->is_open[id] = false;
    return action;
}
