/* The keys that act on the world as a whole: its pace, its history, its solver, its gravity, its
 * film, and leaving it. */
#ifndef SILT_TUI_CONTROLS_H
#define SILT_TUI_CONTROLS_H

#include "model/parameter.h"

struct app;

/* A value that was sent to the world. It stands for the world's own until a picture reflects it,
 * so that a key pressed twice within one slow step counts twice. */
struct pending {
    double value;
    uint64_t order;
};

struct controls {
    struct pending paused, speed, solver, dimensions, filming;
    struct pending parameters[PARAMETER_LIMIT];
    double gravity_before; /* it was switched off */
    bool autosaves;
    bool has_drawn; /* in this world */
};

double controls_latest(const struct app *app, struct pending pending, double actual);
bool controls_paused(const struct app *app);
double controls_parameter(const struct app *app, int index);
void controls_set_parameter(struct app *app, int index, double value);

/* Comes before each edit by hand, so that undo takes it back. */
void controls_mark(struct app *app);

/* As another world takes the place of one that was drawn in, names the way back. */
void controls_leave_drawing(struct app *app);

/* Handlers. Where there are two ways, 0 is less or back and 1 is more or forth. */
void controls_pause(struct app *app, int unused);
void controls_step(struct app *app, int unused);
void controls_restart(struct app *app, int unused);
void controls_speed(struct app *app, int way);
void controls_undo(struct app *app, int way);
void controls_clear(struct app *app, int unused);
void controls_next_solver(struct app *app, int unused);
void controls_turn_gravity(struct app *app, int way);
void controls_toggle_gravity(struct app *app, int unused);
void controls_film(struct app *app, int unused);
void controls_quit(struct app *app, int unused);

#endif
