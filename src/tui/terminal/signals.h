/* The signals that end, stop or resize a program. Most are noted for the main loop to act on; a
 * crash restores the terminal and then has its default effect. */
#ifndef SILT_TUI_TERMINAL_SIGNALS_H
#define SILT_TUI_TERMINAL_SIGNALS_H

#include "base/wakeup_fd.h"

enum signal_flag { SIGNAL_RESIZED = 1, SIGNAL_SUSPEND = 2, SIGNAL_CONTINUED = 4 };

bool signals_open(struct error *error);

/* After a hang-up, SIGHUP is left ignored: the shell passes on a second, which would cut short the
 * last autosave. */
void signals_close(bool hung_up);

/* Either may be called again. Signals that the program was started with ignored stay so. */
void signals_catch(void);
void signals_release(void);

/* It is signalled for each signal that is noted. */
const struct wakeup_fd *signals_wakeup(void);

/* The set of signal_flag raised since the last call. */
unsigned signals_take_flags(void);

/* The first signal that asked the program to end, or 0. */
int signals_ending(void);

/* Stops the process, or its whole job, and returns when it is continued. */
void signals_stop(bool whole_job);

#endif
