/* The card that ends a level: the stars of a win or the reason for a loss, and where to go next. */
#ifndef SILT_TUI_PANELS_LEVEL_RESULT_H
#define SILT_TUI_PANELS_LEVEL_RESULT_H

struct app;

void level_result_draw(struct app *app);

#endif
