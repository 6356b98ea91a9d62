/* The look of the world as the user changes it. The screen follows at once, and the world is sent
 * a `view` command so that frame_mailbox, saves and recordings show the same. */
#ifndef SILT_TUI_VIEWPORT_H
#define SILT_TUI_VIEWPORT_H

#include "render/render.h"

struct app;

enum direction { DIRECTION_LEFT, DIRECTION_RIGHT, DIRECTION_UP, DIRECTION_DOWN, DIRECTION_COUNT };

/* The pixels by which each direction moves. */
extern const int direction_steps[DIRECTION_COUNT][2];

struct viewport {
    struct look look;
    unsigned unsent; /* a bit for each key that has changed since the last command */
    uint64_t order;  /* that command */
};

/* Takes over the world's look, once the world has caught up with ours. */
void viewport_follow(struct app *app);

/* Sends what has changed, as one command. */
void viewport_send(struct app *app);

/* That of the next picture, which may differ from the one on the screen. */
struct framing viewport_framing(const struct app *app);

/* Whether the picture is a 3D box seen from outside, which a drag turns. */
bool viewport_orbits(const struct app *app);

/* Where the slice of a 3D world cuts its axis. */
int viewport_slice(const struct app *app);

/* Moves or turns the world as if it were dragged by this many pixels. */
void viewport_drag(struct app *app, int dx, int dy);

/* Brings a point, as shares of the world's sides, to the middle. */
void viewport_centre(struct app *app, double x, double y);

/* Handlers. Where there are two ways, 0 is out or back and 1 is in or forth. */
void viewport_pan(struct app *app, int direction);
void viewport_zoom(struct app *app, int way);
void viewport_reset(struct app *app, int unused);
void viewport_move_slice(struct app *app, int way);
void viewport_toggle_grid(struct app *app, int unused);
void viewport_cycle(struct app *app, int look_key);

#endif
