/* The loop of `silt run` and `silt bench`: steps as fast as they go, or as --control orders. */
#ifndef SILT_RUNNER_BATCH_H
#define SILT_RUNNER_BATCH_H

#include "base/wakeup_fd.h"
#include "runner/runner.h"

#include <signal.h>

struct batch {
    struct runner *runner;
    const volatile sig_atomic_t *interrupted; /* the run ends once this is not 0; may be NULL */
    const struct wakeup_fd *wakeup;           /* signalled when it is set; may be NULL */
    struct notifier complaints;               /* for bad lines of the control stream */
    void (*progress)(struct runner *runner);  /* called a few times a second; may be NULL */
};

/* Returns when the run is over. The runner is still to be closed. */
bool batch_run(const struct batch *batch, struct error *error);

#endif
