/* Keeps count of the frames that are sent, and judges whether the link is congested. The verdict is
 * slow to change, since each change repaints all matter. */
#ifndef SILT_TUI_TERMINAL_LINK_MONITOR_H
#define SILT_TUI_TERMINAL_LINK_MONITOR_H

#include <stdbool.h>
#include <stddef.h>

/* Starts zeroed. Times are in seconds. */
struct link_monitor {
    double time;          /* of the last frame */
    double frames, bytes; /* sums that fade with age, which makes them rates */
    bool overloaded;
    double overload_time; /* since when every frame has been a heavy load */
    double busy_time;     /* when the link last had too little to spare for texture */
    bool congested;
    int backoff; /* how often texture has come back only to go again */
    double recovery_time;
};

/* `rate` is what the link bears; `fresh` is false for what was only left over from the last. */
void link_monitor_count(struct link_monitor *monitor, size_t size, double rate, bool fresh,
                        double now);

/* When congestion ends if the link stays as quiet as it is, or INFINITY. */
double link_monitor_deadline(const struct link_monitor *monitor);
void link_monitor_update(struct link_monitor *monitor, double now);

double link_monitor_frame_rate(const struct link_monitor *monitor, double now);
double link_monitor_byte_rate(const struct link_monitor *monitor, double now);

#endif
