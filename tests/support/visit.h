/* A short visit to `silt play`, which shows that it works in whatever terminal it is in. */
#ifndef SILT_TESTS_SUPPORT_VISIT_H
#define SILT_TESTS_SUPPORT_VISIT_H

#include "support/check.h"
#include "support/pty.h"

/* A world in which only what is painted changes. */
#define VISIT "silt empty --paused"

/* Starts a command that runs VISIT, and waits for its screen. */
struct pty *visit_start(const char *command);
struct pty *visit_start_with(const struct pty_options *options);

/* Drags over 20 cells of an empty row, and checks that they are painted and no far ones are. */
void visit_paint(struct pty *pty, int column, int row);

/* Waits until an empty cell is painted. Row 4 is always left empty, for comparison. */
void visit_wait_for_paint(struct pty *pty, int column, int row);
bool visit_is_painted(struct pty *pty, int column, int row);

/* Waits until all input so far has been acted on and shown. */
void visit_catch_up(struct pty *pty);

/* Quits, checks the exit status and the terminal, and closes the pty. */
void visit_end(struct pty *pty);

/* Skips the test unless this line for /bin/sh succeeds. */
void visit_needs(const char *condition);

#endif
