/* Decides how many steps of a live world are due. Time passes in ticks, so that each frame sees
 * equally many steps; those that cannot be taken soon are dropped, so no backlog builds up. */
#ifndef SILT_RUNNER_PACE_H
#define SILT_RUNNER_PACE_H

#include <stdbool.h>

/* Starts zeroed, which is stopped. */
struct pace {
    bool is_running;
    double tick_time; /* of the next tick */
    double due;       /* steps */

    double window_start; /* of the measurement */
    double window_steps;
    double window_dropped;
    double rate; /* steps a second */
    bool is_slow;
};

void pace_stop(struct pace *pace);

/* Adds what is due for the ticks up to `now`, each `tick` seconds long. `speed` may be infinite.
 */
void pace_advance(struct pace *pace, double now, double speed, double tick);

/* Counts one step as taken, if one is due. */
bool pace_take(struct pace *pace);

#endif
