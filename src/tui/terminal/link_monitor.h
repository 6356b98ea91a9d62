/* Measures the rates of frames and bytes, and decides whether the link is congested. The decision
 * has hysteresis, since each change redraws all matter. */
#ifndef SILT_TUI_TERMINAL_LINK_MONITOR_H
#define SILT_TUI_TERMINAL_LINK_MONITOR_H

#include <stdbool.h>
#include <stddef.h>

/* Starts zeroed. Times are in seconds. */
struct link_monitor {
    double time;          /* of the last frame */
    double frames, bytes; /* exponentially decaying sums */
    bool overloaded;
    double overload_time; /* since when every frame has been a heavy load */
    double busy_time;     /* when the link last had too little to spare for texture */
    bool congested;
    int backoff; /* how often in a row congestion has returned soon after it ended */
    double recovery_time;
};

/* `rate` is the capacity of the link; `fresh` is false for what was only left over from the last.
 */
void link_monitor_count(struct link_monitor *monitor, size_t size, double rate, bool fresh,
                        double now);

/* When congestion ends if the link stays as quiet as it is, or INFINITY. */
double link_monitor_deadline(const struct link_monitor *monitor);
void link_monitor_update(struct link_monitor *monitor, double now);

double link_monitor_frame_rate(const struct link_monitor *monitor, double now);
double link_monitor_byte_rate(const struct link_monitor *monitor, double now);

#endif
