/* The pointer, which the mouse and the arrows both move, and the cells that it is over. */
#ifndef SILT_TUI_POINTER_H
#define SILT_TUI_POINTER_H

#include "base/text.h"
#include "model/geometry.h"

struct app;

struct pointer {
    int x, y; /* a pixel of the picture, or beyond it when the mouse is over a bar */
    bool shown;
    bool by_mouse; /* it then covers both pixels of its terminal cell */
};

struct hit {
    int cell[3];
    struct region under; /* all the cells that it covers */
    bool inside;
    int depth_axis; /* which the slice under it cuts */
};

/* Two or three numbers, as the world's commands take them. */
struct coordinates {
    char text[3 * NUMBER_SIZE];
};

void pointer_follow_mouse(struct app *app, int column, int row);

/* Puts a pointer that is not on the picture in its middle. */
void pointer_summon(struct app *app);

struct hit pointer_hit(const struct app *app);

/* The material that the picture shows under the pointer. */
int pointer_material(const struct app *app);

/* The cells that one pixel spans, or 1 if it is less. */
double pointer_reach(const struct app *app);

/* "3 4" or "3 4 5". */
struct coordinates coordinates_of(const struct app *app, const int values[3]);

/* "x=3 y=4", with `prefix` before each letter. */
struct coordinates coordinates_named(const struct app *app, const char *prefix,
                                     const double values[3]);

/* Handlers that take an enum direction. */
void pointer_step(struct app *app, int direction);
void pointer_leap(struct app *app, int direction);

#endif
