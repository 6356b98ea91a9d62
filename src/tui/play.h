/* `silt play`: the sandbox in the terminal. */
#ifndef SILT_TUI_PLAY_H
#define SILT_TUI_PLAY_H

#include "runner/runner.h"
#include "tui/config.h"

/* Opens the runner, sized to the terminal, and plays until the user leaves. `signal_number` is set
 * to the signal that ended it, or 0. */
bool play_run(const struct play_options *options, const struct runner_options *runner_options,
              int *signal_number, struct error *error);

#endif
