/* The tools. Each is a gesture that turns the pointer's path into commands of the scene language,
 * so that a recording holds exactly what was done. */
#ifndef SILT_TUI_TOOLS_TOOLS_H
#define SILT_TUI_TOOLS_TOOLS_H

#include "model/shape.h"

struct app;

/* What happens from a press to its release. Any function may be NULL. */
struct gesture {
    void (*begin)(struct app *app);
    void (*move)(struct app *app); /* the pointer has reached another pixel */
    void (*hold)(struct app *app); /* several times a second, while the world keeps up */
    void (*end)(struct app *app);
    void (*cancel)(struct app *app);
    struct shape (*outline)(const struct app *app); /* for the preview */
    bool spans; /* Enter begins it and ends it, where otherwise it would do both at once */
};

enum tool_name {
    TOOL_BRUSH,
    TOOL_SQUARE,
    TOOL_SPRAY,
    TOOL_LINE,
    TOOL_BOX,
    TOOL_FILL,
    TOOL_PICK,
    TOOL_SOURCE,
    TOOL_DRAIN,
    TOOL_PROBE,
    TOOL_COPY,
    TOOL_PASTE,
    TOOL_HAND,
    TOOL_COUNT,
};

struct tool {
    const char *name; /* of its action too, which has its key and its help */
    const struct gesture *gesture;
    bool paints; /* with the chosen material */
    bool sized;  /* by the brush's radius */
};

extern const struct tool tool_table[TOOL_COUNT];

/* From brush.c. */
extern const struct gesture gesture_brush, gesture_line, gesture_fill, gesture_pick;
struct shape brush_outline(const struct app *app);

/* Sends "VERB MATERIAL PLACE OPTIONS" with the stroke's material, heeding replace-only. */
void brush_paint(struct app *app, const char *verb, const char *place, const char *options);

/* From region.c. */
extern const struct gesture gesture_box, gesture_source, gesture_drain, gesture_probe;
extern const struct gesture gesture_copy, gesture_paste;

/* From hand.c. */
extern const struct gesture gesture_grab, gesture_stir, gesture_camera;

#endif
