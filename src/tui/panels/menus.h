/* The choosers: materials, tools, parameters and help in menus.c, and the browser of scenes, levels
 * and saves in browser.c. */
#ifndef SILT_TUI_PANELS_MENUS_H
#define SILT_TUI_PANELS_MENUS_H

#include "tui/panels/menu.h"

enum { MENU_MATERIALS, MENU_TOOLS, MENU_PARAMETERS, MENU_HELP, MENU_SCENES, MENU_LEVELS };

extern const struct menu_kind browser_scenes, browser_levels;

const struct menu_kind *menus_kind(int name);

/* Handlers. */
void menus_open(struct app *app, int name);
void browser_resume(struct app *app, int unused);

#endif
