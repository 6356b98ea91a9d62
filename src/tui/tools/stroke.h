/* The gesture under way, from the press of a button or of Enter to its release. */
#ifndef SILT_TUI_TOOLS_STROKE_H
#define SILT_TUI_TOOLS_STROKE_H

#include "tui/pointer.h"
#include "tui/preview.h"
#include "tui/terminal/event.h"
#include "tui/tool_settings.h"
#include "tui/tools/level.h"

/* How often a held tool acts, in a second. */
enum { STROKE_HOLD_RATE = 30 };

struct stroke {
    const struct gesture *gesture; /* NULL between strokes */
    bool by_mouse;
    bool erases;  /* the right button made it */
    int material; /* that it paints */
    int target;   /* the material that it started on */
    int body;     /* that it started on, or -1 */
    struct hit start, last, now;
    struct pointer start_pointer, last_pointer;
    double anchor[3]; /* for the gesture's own use */
    uint64_t order;   /* the last that it sent */
    double next_hold; /* by clock_now() */
};

void stroke_press(struct app *app, enum mouse_button button, unsigned modifiers);
void stroke_move(struct app *app);

/* Ends a stroke of the mouse; one of the keys goes on. */
void stroke_release(struct app *app);

/* Ends any stroke, without the shape that it would have made. */
void stroke_cancel(struct app *app);

/* Lets a held tool act if its time has come, which is at stroke_deadline(). */
void stroke_tick(struct app *app);
double stroke_deadline(const struct app *app);

struct preview stroke_preview(const struct app *app);

/* Where the stroke began, or where one would begin now. */
struct hit stroke_origin(const struct app *app);

/* Handlers. */
void stroke_apply(struct app *app, int unused);
void stroke_toggle_hold(struct app *app, int unused);

#endif
