#include "tui/terminal/link_monitor.h"

#include "base/arithmetic.h"

#include <math.h>

/* Seconds in which the sums decay to 1/e. */
static const double time_constant = 0.5;

/* Congestion begins when for `overload_limit` seconds no frame has been light enough for 30 a
 * second, and ends after `quiet_needed` seconds with under `quiet_share` of the link in use. */
static const double heavy_frame = 1.0 / 30;
static const double overload_limit = 1;
static const double quiet_needed = 2;
static const double quiet_share = 0.25;

/* Congestion that returns this soon doubles the quiet time that is needed, a few times over. */
static const double backoff_window = 10;
enum { BACKOFF_LIMIT = 4 };

static double decayed(const struct link_monitor *monitor, double sum, double now)
{
    return sum * exp((monitor->time - now) / time_constant);
}

double link_monitor_frame_rate(const struct link_monitor *monitor, double now)
{
    return decayed(monitor, monitor->frames, now) / time_constant;
}

double link_monitor_byte_rate(const struct link_monitor *monitor, double now)
{
    return decayed(monitor, monitor->bytes, now) / time_constant;
}

static void become_congested(struct link_monitor *monitor, double now)
{
    bool is_recurrence =
        monitor->recovery_time > 0 && now - monitor->recovery_time < backoff_window;
    monitor->backoff = is_recurrence ? min_int(monitor->backoff + 1, BACKOFF_LIMIT) : 0;
    monitor->congested = true;
    monitor->busy_time = now;
}

void link_monitor_count(struct link_monitor *monitor, size_t size, double rate, bool fresh,
                        double now)
{
    bool heavy = (double)size > rate * heavy_frame;
    if (!monitor->overloaded || now - monitor->time > overload_limit / 2)
        monitor->overload_time = now;
    monitor->overloaded = heavy;
    monitor->frames = decayed(monitor, monitor->frames, now) + 1;
    monitor->bytes = decayed(monitor, monitor->bytes, now) + (double)size;
    monitor->time = now;
    if (link_monitor_byte_rate(monitor, now) > rate * quiet_share)
        monitor->busy_time = now;
    if (!monitor->congested && heavy && fresh && now - monitor->overload_time >= overload_limit)
        become_congested(monitor, now);
}

double link_monitor_deadline(const struct link_monitor *monitor)
{
    if (!monitor->congested)
        return INFINITY;
    return monitor->busy_time + quiet_needed * (1 << monitor->backoff);
}

void link_monitor_update(struct link_monitor *monitor, double now)
{
    if (now < link_monitor_deadline(monitor))
        return;
    monitor->congested = false;
    monitor->recovery_time = now;
}
