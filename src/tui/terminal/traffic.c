#include "tui/terminal/traffic.h"

#include "base/arithmetic.h"

#include <math.h>

/* Seconds in which the sums fade to 1/e. */
static const double memory = 0.5;

/* Congestion begins when for `strain_limit` seconds no frame has been light enough for 30 a second,
 * and ends after `calm_needed` seconds with under `calm_share` of the link in use. */
static const double heavy_frame = 1.0 / 30;
static const double strain_limit = 1;
static const double calm_needed = 2;
static const double calm_share = 0.25;

/* Congestion that returns this soon doubles the calm that is needed, a few times over. */
static const double relapse_window = 10;
enum { RELAPSE_LIMIT = 4 };

static double faded(const struct traffic *traffic, double sum, double now)
{
    return sum * exp((traffic->time - now) / memory);
}

double traffic_frame_rate(const struct traffic *traffic, double now)
{
    return faded(traffic, traffic->frames, now) / memory;
}

double traffic_byte_rate(const struct traffic *traffic, double now)
{
    return faded(traffic, traffic->bytes, now) / memory;
}

static void become_congested(struct traffic *traffic, double now)
{
    bool relapse = traffic->relief_time > 0 && now - traffic->relief_time < relapse_window;
    traffic->relapses = relapse ? min_int(traffic->relapses + 1, RELAPSE_LIMIT) : 0;
    traffic->congested = true;
    traffic->busy_time = now;
}

void traffic_count(struct traffic *traffic, size_t size, double rate, bool fresh, double now)
{
    bool heavy = (double)size > rate * heavy_frame;
    if (!traffic->straining || now - traffic->time > strain_limit / 2)
        traffic->strain_time = now;
    traffic->straining = heavy;
    traffic->frames = faded(traffic, traffic->frames, now) + 1;
    traffic->bytes = faded(traffic, traffic->bytes, now) + (double)size;
    traffic->time = now;
    if (traffic_byte_rate(traffic, now) > rate * calm_share)
        traffic->busy_time = now;
    if (!traffic->congested && heavy && fresh && now - traffic->strain_time >= strain_limit)
        become_congested(traffic, now);
}

double traffic_deadline(const struct traffic *traffic)
{
    if (!traffic->congested)
        return INFINITY;
    return traffic->busy_time + calm_needed * (1 << traffic->relapses);
}

void traffic_review(struct traffic *traffic, double now)
{
    if (now < traffic_deadline(traffic))
        return;
    traffic->congested = false;
    traffic->relief_time = now;
}
