/* The state of `silt play` on the main thread, shared by its tools and panels. They learn of the
 * world only from the latest picture, and change it only by sending commands. */
#ifndef SILT_TUI_APP_H
#define SILT_TUI_APP_H

#include "tui/controls.h"
#include "tui/keymap.h"
#include "tui/panels/charts.h"
#include "tui/panels/game.h"
#include "tui/panels/menu.h"
#include "tui/panels/notes.h"
#include "tui/panels/prompt.h"
#include "tui/render_thread.h"
#include "tui/tools/stroke.h"
#include "tui/viewport.h"

/* Where things stand on the screen. A bar that has given way has no rows. */
struct layout {
    struct area meters, picture, palette, status;
};

enum inset { INSET_INSPECTOR, INSET_CHARTS, INSET_LINK, INSET_COUNT };

struct app {
    struct terminal *terminal;
    struct live *live;
    const struct keymap *keymap;
    const struct rendered_frame *frame;
    uint64_t opening; /* of the world in it */
    struct layout layout;
    struct cell_buffer cells;

    struct viewport viewport;
    struct controls controls;
    struct kit kit;
    struct pointer pointer;
    struct stroke stroke;

    struct menu menu;
    struct prompt prompt;
    struct notes notes;
    struct charts charts;
    struct game_screen game;
    bool insets[INSET_COUNT];

    enum { STAYING, LEAVING, LEAVING_UNSAVED, GONE } presence;
    int signal_number;
};

/* The size of a 2D world that fills the screen. */
void app_fit(const struct app *app, int fit[2]);

/* Renews the layout, for the size of the screen and the kind of world. */
void app_lay_out(struct app *app);

/* Makes a picture the current one. */
void app_see(struct app *app, const struct rendered_frame *picture);

/* What the render thread is to draw now. */
struct render_params app_render_params(const struct app *app);

/* Draws the picture and the panels on the cells. */
bool app_compose(struct app *app, struct error *error);

/* Opens a built-in scene or a file in place of the world. */
void app_open(struct app *app, const char *scene);

bool app_in_level(const struct app *app);
void app_toggle_inset(struct app *app, int inset);
void app_free(struct app *app);

#endif
