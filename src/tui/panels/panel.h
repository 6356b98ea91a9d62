/* The interface of a panel: anything that is drawn over or around the picture. A panel owns its
 * state, reads the description of the screen, and returns actions. Each is a descriptor and a PANEL
 * row of actions.def. */
#ifndef SILT_TUI_PANELS_PANEL_H
#define SILT_TUI_PANELS_PANEL_H

#include "tui/terminal/event.h"
#include "tui/theme.h"
#include "tui/ui.h"

/* From the bottom up. Within a layer, an earlier row of actions.def lies over a later one. */
enum panel_layer {
    PANEL_LAYER_BOTTOM, /* always open */
    PANEL_LAYER_INSET,  /* its key opens and closes it, and Escape closes it */
    PANEL_LAYER_BARS,   /* always open */
    PANEL_LAYER_MENU,   /* one at a time, which gets the mouse and the keys */
    PANEL_LAYER_STATUS, /* always open */
    PANEL_LAYER_PROMPT, /* one at a time, which gets the keys and pasted text before a menu */
    PANEL_LAYER_COUNT,
};

/* Any function may be NULL, but a menu, a prompt or a panel with buttons of its own needs `handle`.
 * `state` is `state_size` bytes that last as long as the program. */
struct panel {
    enum panel_layer layer;
    void (*draw)(void *state, const struct ui *ui, struct cell_buffer *cells);
    size_t state_size;
    const void *initial_state; /* NULL for zeros */

    void (*open)(void *state, const struct ui *ui, const char *text); /* that of the action */
    void (*update)(void *state, const struct ui *ui); /* for each new frame while it is open */
    void (*free)(void *state);                        /* what the state points to */

    /* Gets the events of its layer, and clicks on the ACTION_PANEL_BUTTONs that it drew. `button`
     * is the argument of such a button under the mouse, or -1. */
    struct action (*handle)(void *state, const struct ui *ui, const struct event *event,
                            int button);

    /* What the frame must hold while it is open. */
    bool needs_statistics; /* frame->record */
    bool needs_cell;       /* frame->inspected, under the pointer */
};

#endif
