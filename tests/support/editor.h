/* For tests of the editor: a paused world on an 80x24 screen, and a way to read back its cells.
 * A world of 80x44 fills the picture, so the mouse at a column and a row is on the cell
 * (column, CELL_Y(row)). */
#ifndef SILT_TESTS_SUPPORT_EDITOR_H
#define SILT_TESTS_SUPPORT_EDITOR_H

#include "base/text.h"
#include "support/check.h"
#include "support/pty.h"

#define CELL_Y(row) (42 - 2 * (row))

#define ESCAPE "\033"
#define UP "\033[A"
#define DOWN "\033[B"
#define RIGHT "\033[C"
#define LEFT "\033[D"
#define HOME "\033[H"
#define BACKSPACE "\177"

/* Plays `scene`, which must hold no single quote, with --paused and the further arguments. */
struct pty *editor_open(const char *scene, const char *arguments);

/* Clicks on a text, once it is on the screen. */
void editor_click(struct pty *pty, const char *text);
void editor_hover(struct pty *pty, int column, int row);

/* Steps a paused world on to this step. */
void editor_reach(struct pty *pty, int step);

/* Saves through the prompt, after all that was typed before, and returns the file's text. It is
 * valid until the next look at a file. */
const char *editor_save(struct pty *pty, const char *extension);

/* What lies in a box of a 2D world, or of all layers of a 3D one. */
struct material_stats {
    int cells;
    double amount;
    double low[3], high[3]; /* the least and greatest coordinates */
};

struct material_stats editor_measure(struct pty *pty, const char *material, double x, double y,
                                     double width, double height);

/* The cells of a material in the whole world, and whether one cell holds it. */
int editor_count(struct pty *pty, const char *material);
bool editor_holds(struct pty *pty, const char *material, int x, int y);

/* The hash of the last record in a file of statistics. */
void editor_last_hash(struct pty *pty, const char *file, char hash[NUMBER_SIZE]);

/* Quits, expects a clean exit, and closes the terminal. */
void editor_close(struct pty *pty);

#endif
