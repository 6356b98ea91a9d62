/* How many steps a live world takes, against a clock that the test turns. */
#include "runner/pace.h"
#include "support/check.h"

#define TICK (1 / 60.0)

static int take_all(struct pace *pace)
{
    int steps = 0;
    while (pace_take(pace))
        steps++;
    return steps;
}

TEST(each_tick_owes_the_same_steps_however_late_it_is_noticed)
{
    struct pace pace = {0};
    uint64_t stream = 4;
    for (int tick = 0; tick < 600; tick++) {
        double lateness = tick ? check_random(&stream, 1, 9) * TICK / 10 : 0;
        pace_advance(&pace, 100 + tick * TICK + lateness, 180, TICK);
        assert_int_equal(take_all(&pace), 3);
    }
    assert_near(pace.rate, 180, 10);
    assert_false(pace.is_slow);
}

TEST(slow_motion_takes_a_step_every_few_ticks)
{
    struct pace pace = {0};
    int steps = 0;
    for (int tick = 0; tick < 600; tick++) {
        pace_advance(&pace, (tick + 0.5) * TICK, 2, TICK);
        steps += take_all(&pace);
    }
    assert_between(steps, 19, 20);
}

TEST(a_world_that_cannot_keep_up_says_so_and_builds_no_backlog)
{
    struct pace pace = {0};
    for (int second = 0; second < 10; second++) {
        pace_advance(&pace, second, 60, TICK);
        assert_true(pace_take(&pace));
    }
    assert_true(pace.is_slow);
    assert_between(take_all(&pace), 0, 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tick_owes_the_same_steps_however_late_it_is_noticed),
        cmocka_unit_test(slow_motion_takes_a_step_every_few_ticks),
        cmocka_unit_test(a_world_that_cannot_keep_up_says_so_and_builds_no_backlog),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
