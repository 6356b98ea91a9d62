/* `silt play`: the sandbox in the terminal. */
#ifndef SILT_TUI_PLAY_H
#define SILT_TUI_PLAY_H

#include "runner/runner.h"

/* NULL and 0 leave the choice to the user's configuration, and then to detection. */
struct play_options {
    const char *color; /* auto, truecolor, 256, 8 or none */
    enum { GLYPHS_AUTO, GLYPHS_UNICODE, GLYPHS_ASCII } glyphs;
    double frame_rate; /* --fps */
    double bandwidth;  /* --bandwidth, in bytes a second */
    bool paused;
};

/* Reads frames a second, within the range that the configuration allows too. */
bool config_read_frame_rate(const char *text, double *rate, struct error *error);

/* Reads bytes a second, as in "60k" or "2M". */
bool config_read_bandwidth(const char *text, double *bytes, struct error *error);

/* Opens the runner, sized to the terminal, and plays until the user leaves. `signal_number` is set
 * to the signal that ended it, or 0. */
bool play_run(const struct play_options *options, const struct runner_options *runner_options,
              int *signal_number, struct error *error);

#endif
