/* What the user has in hand: a tool, a material and a size. */
#ifndef SILT_TUI_TOOL_SETTINGS_H
#define SILT_TUI_TOOL_SETTINGS_H

#include "model/geometry.h"
#include "model/material.h"
#include "tui/tools/tools.h"

/* The first materials of the bar have a digit each. */
enum { KIT_SLOT_KEYS = 10 };

struct kit {
    enum tool_name tool;
    enum tool_name tool_before; /* which picking returns to */
    char material[NAME_SIZE];   /* by name, since each world numbers them anew */
    bool wall, eraser;          /* either stands in for the material */
    bool replaces;
    int radius;                  /* in cells */
    struct extent extent;        /* of the world for which the radius was chosen */
    const struct solver *solver; /* for which the material was chosen */
    int clipboard[3];            /* the size of what was copied, or zeros */
};

/* Suits the material and the size to the world in the picture. */
void kit_follow(struct app *app);

/* The number of the material that a stroke would paint now. */
int kit_material(const struct app *app);

/* Every material but air, in the order of the bar. Returns how many. */
int kit_palette(const struct app *app, int palette[MATERIAL_LIMIT]);

/* Handlers. */
void kit_choose_tool(struct app *app, int tool);
void kit_choose_material(struct app *app, int material);
void kit_choose_slot(struct app *app, int slot);
void kit_next(struct app *app, int step);
void kit_resize(struct app *app, int larger);
void kit_toggle_wall(struct app *app, int unused);
void kit_toggle_eraser(struct app *app, int unused);
void kit_toggle_replace(struct app *app, int unused);

#endif
