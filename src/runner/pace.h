/* Decides how many steps a live world owes. Time passes in ticks, so that each frame sees equally
 * many steps; what cannot be paid soon is forgiven, so a slow world builds no backlog. */
#ifndef SILT_RUNNER_PACE_H
#define SILT_RUNNER_PACE_H

#include <stdbool.h>

/* Starts zeroed, which is stopped. */
struct pace {
    bool is_running;
    double tick_time; /* of the next tick */
    double owed;      /* steps */

    double window_start; /* of the measurement */
    double window_steps;
    double window_forgiven;
    double rate; /* steps a second */
    bool is_slow;
};

void pace_stop(struct pace *pace);

/* Adds what is owed for the ticks up to `now`, each `tick` seconds long. `speed` may be infinite.
 */
void pace_advance(struct pace *pace, double now, double speed, double tick);

/* Takes one step off the debt, if one is owed. */
bool pace_take(struct pace *pace);

#endif
