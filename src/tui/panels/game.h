/* The screens of a level: its meters, the bar of moves, the hint, and the verdict. */
#ifndef SILT_TUI_PANELS_GAME_H
#define SILT_TUI_PANELS_GAME_H

#include "game/status.h"
#include "tui/controls.h"
#include "tui/progress.h"

/* Starts zeroed. */
struct game_screen {
    struct progress progress;
    enum game_state state; /* as last seen */
    char hint[GAME_HINT_SIZE];
    bool hint_shown;
    double hint_end; /* by clock_now() */
    bool result_hidden;
    int pen, handle;      /* those in hand */
    struct pending angle; /* of that handle */
};

/* Notices a new hint and a win, which it puts on file. */
void game_follow(struct app *app, bool is_new_world);

void game_load_progress(struct app *app);
void game_draw(struct app *app);

/* After a verdict, goes on to the next level or tries again. False while there is none. */
bool game_confirm(struct app *app);

/* Handlers. */
void game_toggle_hint(struct app *app, int unused);
void game_next_level(struct app *app, int unused);

#endif
