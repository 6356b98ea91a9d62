/* The pacer and the judge of congestion, on a simulated link and a simulated clock. */
#include "tui/terminal/pacer.h"

#include "base/memory.h"
#include "support/check.h"
#include "tui/terminal/link_monitor.h"

#include <math.h>

enum { REPLY_LIMIT = 1024, SET_UP_SIZE = 100 };

static const double tick = 0.001;
static const double megabit = 125e3;

/* A first-in, first-out queue of unbounded length, in front of a link. */
struct link {
    struct pacer pacer;
    struct link_monitor monitor;
    double rate, round_trip;
    bool mute;
    double now, free_time;
    double replies[REPLY_LIMIT];
    int replies_sent, replies_heard;
};

struct outcome {
    double frame_rate, byte_rate;
    double worst_lag; /* from sending a frame until a reply would be back */
    int changes;      /* of the verdict on congestion */
};

static double send_frame(struct link *link, size_t size)
{
    link->free_time = fmax(link->free_time, link->now) + (double)size / link->rate;
    link_monitor_count(&link->monitor, size, pacer_capacity(&link->pacer), true, link->now);
    if (pacer_send(&link->pacer, size, link->now) && !link->mute)
        link->replies[link->replies_sent++ % REPLY_LIMIT] = link->free_time + link->round_trip;
    return link->free_time + link->round_trip - link->now;
}

static void connect_link(struct link *link, double rate, double round_trip,
                         struct pacer_options options)
{
    *link = (struct link){.rate = rate, .round_trip = round_trip, .now = 100};
    pacer_start(&link->pacer, options);
    send_frame(link, SET_UP_SIZE);
}

/* Every frame would take `demand` bytes, or a quarter of that without texture. */
static struct outcome play(struct link *link, double demand, double seconds)
{
    struct outcome outcome = {0};
    for (long left = lround(seconds / tick); left > 0; left--) {
        link->now += tick;
        for (; link->replies_heard < link->replies_sent &&
               link->replies[link->replies_heard % REPLY_LIMIT] <= link->now;
             link->replies_heard++)
            pacer_reply(&link->pacer, link->now);
        bool congested = link->monitor.congested;
        double size = fmin(congested ? demand / 4 : demand, (double)pacer_budget(&link->pacer));
        if (size > 0 && link->now >= pacer_next_time(&link->pacer)) {
            outcome.worst_lag = fmax(outcome.worst_lag, send_frame(link, (size_t)size));
            outcome.frame_rate += 1 / seconds;
            outcome.byte_rate += size / seconds;
        }
        link_monitor_update(&link->monitor, link->now);
        outcome.changes += link->monitor.congested != congested;
    }
    return outcome;
}

TEST(a_fast_link_gets_every_frame_with_texture)
{
    const double round_trips[] = {0.001, 0.1, 0.3};
    for (size_t i = 0; i < COUNT_OF(round_trips); i++) {
        struct link link;
        connect_link(&link, 50 * megabit, round_trips[i], (struct pacer_options){.remote = i > 0});
        play(&link, 30e3, 10);
        struct outcome outcome = play(&link, 30e3, 10);
        assert_near(outcome.frame_rate, 60, 0.5);
        assert_near(outcome.byte_rate, 60 * 30e3, 30e3);
    }
}

TEST(a_slow_link_is_filled_but_builds_no_queue)
{
    const double rates[] = {0.064 * megabit, 0.25 * megabit, megabit, 4 * megabit};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        struct link link;
        connect_link(&link, rates[i], 0.1, (struct pacer_options){.remote = true});
        play(&link, 200e3, 10);
        struct outcome outcome = play(&link, 200e3, 120);
        assert_between(outcome.byte_rate, 0.85 * rates[i], 1.01 * rates[i]);
        assert_between(outcome.worst_lag, 0.1, 0.25);
        assert_between(outcome.frame_rate, 10, 60);
        assert_true(link.monitor.congested);
        assert_int_equal(outcome.changes, 0);
    }
}

TEST(the_rate_follows_a_link_that_changes)
{
    struct link link;
    connect_link(&link, 50 * megabit, 0.05, (struct pacer_options){.remote = true});
    play(&link, 30e3, 5);
    link.rate = megabit;
    play(&link, 30e3, 8);
    assert_between(play(&link, 30e3, 5).worst_lag, 0.05, 0.2);
    link.rate = 50 * megabit;
    link.round_trip = 0.25;
    play(&link, 30e3, 15);
    assert_near(play(&link, 30e3, 5).byte_rate, 60 * 30e3, 30e3);
}

TEST(a_terminal_that_does_not_answer_gets_the_cap)
{
    struct link link;
    connect_link(&link, megabit, 0.1, (struct pacer_options){.remote = true});
    play(&link, 100e3, 5);
    link.mute = true;
    play(&link, 100e3, 5);
    struct outcome outcome = play(&link, 100e3, 10);
    assert_near(outcome.byte_rate, 60e3, 2e3);
    assert_true(pacer_is_capped(&link.pacer));

    link.mute = false;
    play(&link, 100e3, 5);
    assert_false(pacer_is_capped(&link.pacer));
    assert_between(play(&link, 100e3, 5).byte_rate, 0.85 * megabit, 1.05 * megabit);
}

TEST(the_replies_of_a_remote_tmux_do_not_lift_the_cap)
{
    struct link link;
    connect_link(&link, 1e9, 0, (struct pacer_options){.remote = true, .multiplexed = true});
    assert_near(play(&link, 100e3, 10).byte_rate, 60e3, 2e3);
    connect_link(&link, 1e9, 0, (struct pacer_options){.multiplexed = true});
    assert_near(play(&link, 100e3, 10).frame_rate, 60, 0.5);
}

TEST(the_users_limits_hold)
{
    struct link link;
    connect_link(&link, 1e9, 0, (struct pacer_options){.bandwidth = 20e3});
    assert_near(play(&link, 100e3, 10).byte_rate, 20e3, 500);
    connect_link(&link, 1e9, 0, (struct pacer_options){.frame_rate = 7});
    assert_near(play(&link, 100e3, 10).frame_rate, 7, 0.2);
    assert_false(link.monitor.congested);
}

TEST(texture_returns_when_the_world_calms_down)
{
    struct link link;
    connect_link(&link, megabit, 0.1, (struct pacer_options){.remote = true});
    assert_int_equal(play(&link, 30e3, 5).changes, 1);
    assert_int_equal(play(&link, 0, 5).changes, 1);
    assert_false(link.monitor.congested);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_link_gets_every_frame_with_texture),
        cmocka_unit_test(a_slow_link_is_filled_but_builds_no_queue),
        cmocka_unit_test(the_rate_follows_a_link_that_changes),
        cmocka_unit_test(a_terminal_that_does_not_answer_gets_the_cap),
        cmocka_unit_test(the_replies_of_a_remote_tmux_do_not_lift_the_cap),
        cmocka_unit_test(the_users_limits_hold),
        cmocka_unit_test(texture_returns_when_the_world_calms_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
