/* Keeps count of the frames that are sent, and judges whether the link is congested. The verdict is
 * slow to change, since each change repaints all matter. */
#ifndef SILT_TUI_TERMINAL_TRAFFIC_H
#define SILT_TUI_TERMINAL_TRAFFIC_H

#include <stdbool.h>
#include <stddef.h>

/* Starts zeroed. Times are in seconds. */
struct traffic {
    double time;          /* of the last frame */
    double frames, bytes; /* sums that fade with age, which makes them rates */
    bool straining;
    double strain_time; /* since when every frame has been a heavy load */
    double busy_time;   /* when the link last had too little to spare for texture */
    bool congested;
    int relapses; /* how often texture has come back only to go again */
    double relief_time;
};

/* `rate` is what the link bears; `fresh` is false for what was only left over from the last. */
void traffic_count(struct traffic *traffic, size_t size, double rate, bool fresh, double now);

/* When congestion ends if the link stays as quiet as it is, or INFINITY. */
double traffic_deadline(const struct traffic *traffic);
void traffic_review(struct traffic *traffic, double now);

double traffic_frame_rate(const struct traffic *traffic, double now);
double traffic_byte_rate(const struct traffic *traffic, double now);

#endif
