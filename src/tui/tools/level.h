/* The moves that a level allows: drawing with its pens, leading its bodies and working its
 * switches. The world clips and meters them, so the pointer is passed on as it is. */
#ifndef SILT_TUI_TOOLS_LEVEL_H
#define SILT_TUI_TOOLS_LEVEL_H

#include "tui/tools/tools.h"

/* What a press would do now, or NULL. The right button tilts. */
const struct gesture *level_gesture(const struct app *app, bool tilts);

/* With no pen to use instead, puts the pointer on the body that is to be led. */
void level_summon_pointer(struct app *app);

/* Handlers. The slots are the switches and then the pens; way 0 tilts anticlockwise. */
void level_choose_slot(struct app *app, int slot);
void level_choose_handle(struct app *app, int handle);
void level_next_handle(struct app *app, int step);
void level_tilt(struct app *app, int way);

#endif
