#include "runner/pace.h"

#include <math.h>

/* Seconds of steps that may be made up for after a hitch. */
#define CATCH_UP_SECONDS 0.1

#define WINDOW_SECONDS 0.5

/* A world is slow once it drops this share of its steps. */
#define SLOW_SHARE 0.1

/* Sixty ticks of 1/60 must add up to whole steps. */
#define ROUNDING 1e-6

void pace_stop(struct pace *pace)
{
    *pace = (struct pace){0};
}

static void measure(struct pace *pace, double now)
{
    double seconds = now - pace->window_start;
    if (seconds < WINDOW_SECONDS || pace->window_steps == 0)
        return;
    pace->rate = pace->window_steps / seconds;
    pace->is_slow = pace->window_dropped > SLOW_SHARE * (pace->window_steps + pace->window_dropped);
    pace->window_start = now;
    pace->window_steps = pace->window_dropped = 0;
}

void pace_advance(struct pace *pace, double now, double speed, double tick)
{
    if (!pace->is_running)
        *pace = (struct pace){true, .tick_time = now, .window_start = now};
    if (now < pace->tick_time)
        return;
    double ticks = floor((now - pace->tick_time) / tick) + 1;
    pace->tick_time += ticks * tick;
    measure(pace, now);
    if (isinf(speed) || isinf(pace->due)) {
        pace->due = isinf(speed) ? speed : 0;
        return;
    }
    double due = pace->due + ticks * tick * speed;
    pace->due = fmin(due, 1 + speed * CATCH_UP_SECONDS);
    pace->window_dropped += due - pace->due;
}

bool pace_take(struct pace *pace)
{
    if (pace->due < 1 - ROUNDING)
        return false;
    pace->due--;
    pace->window_steps++;
    return true;
}
