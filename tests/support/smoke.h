/* A smoke test of `silt play`: start, paint and quit, in whatever terminal it is run. */
#ifndef SILT_TESTS_SUPPORT_SMOKE_H
#define SILT_TESTS_SUPPORT_SMOKE_H

#include "support/check.h"
#include "support/pty.h"

/* A world in which only what is painted changes. */
#define SMOKE_COMMAND "silt empty --paused"

/* Starts a command that runs SMOKE_COMMAND, and waits for its screen. */
struct pty *smoke_start(const char *command);
struct pty *smoke_start_with(const struct pty_options *options);

/* Drags over 20 cells of an empty row, and checks that they are painted and no far ones are. */
void smoke_paint(struct pty *pty, int column, int row);

/* Waits until an empty cell is painted. Row 4 is always left empty, for comparison. */
void smoke_wait_for_paint(struct pty *pty, int column, int row);
bool smoke_is_painted(struct pty *pty, int column, int row);

/* Waits until all input so far has been acted on and shown. */
void smoke_catch_up(struct pty *pty);

/* Quits, checks the exit status and the terminal, and closes the pty. */
void smoke_end(struct pty *pty);

/* Skips the test unless this line for /bin/sh succeeds. */
void smoke_needs(const char *condition);

#endif
