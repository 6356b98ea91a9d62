/* Sources that have a velocity, in the accurate scheme of the sph solver. */
#include "support/sph_checks.h"

#define SOLVER "solver sph\nset scheme accurate\n"
#define POOL SOLVER "size 50 40\nbox water 0 0 50 20\n"

/* The flow is in m/s times cells of area. */
static void check_flow(const char *scene, double flow)
{
    struct trial *trial = trial_open("%s", scene);
    trial_step(trial, 120);
    assert_near(trial_number(trial, "added") / (flow / SPH_CELL * 2), 1, 0.05);
    assert_exactly(trial_number(trial, "removed"), 0);
    trial_close(trial);
}

TEST(an_inlet_delivers_its_speed_times_its_area)
{
    check_flow(SOLVER "size 50 40\nsource water 0 30 1 3 vx=2", 2 * 3);
    check_flow(SOLVER "size 50 40\nsource water 40 30 4 3 vx=-1 vy=0.5", 1 * 3 + 0.5 * 4);
    check_flow(SOLVER "size 14 14 14\nsource oil 4 8 0 2 3 1 vz=1", 1 * 2 * 3);
}

TEST(it_delivers_as_much_under_water)
{
    check_flow(POOL "source water 0 4 2 4 vx=1", 1 * 4);
    check_flow(POOL "source oil 20 8 1 4 vx=0.5", 0.5 * 4);
}

TEST(its_rate_scales_the_flow)
{
    check_flow(POOL "source water 20 0 4 3 vy=2 rate=0.3", 0.3 * 2 * 4);
}

TEST(what_it_delivers_under_water_raises_the_level)
{
    struct trial *trial = trial_open(POOL "source water 0 4 2 5 vx=1\nprobe all 0 0 50 40");
    trial_step(trial, 120);
    assert_near(trial_number(trial, "probes.all.level") / SPH_CELL, 20 + 10, 0.5);
    trial_close(trial);
}

TEST(it_can_be_shut_and_opened_again)
{
    struct trial *trial = trial_open(POOL "source water 0 4 2 4 vx=1 rate=0");
    for (int round = 1; round <= 2; round++) {
        trial_do(trial, "source water 0 4 2 4 vx=1");
        trial_step(trial, 30);
        trial_do(trial, "source water 0 4 2 4 vx=1 rate=0");
        trial_step(trial, 30);
        assert_near(trial_number(trial, "added"), 100 * round, 5);
    }
    trial_close(trial);
}

TEST(it_stalls_in_a_sealed_chamber)
{
    struct trial *trial =
        trial_open(SOLVER "size 40 12\nbox wall 15 0 1 12\nsource water 0 4 2 4 vx=1");
    trial_step(trial, 180);
    assert_between(trial_mass(trial) / (15 * 12), 0.9, 1.1);
    trial_close(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_inlet_delivers_its_speed_times_its_area),
        cmocka_unit_test(it_delivers_as_much_under_water),
        cmocka_unit_test(its_rate_scales_the_flow),
        cmocka_unit_test(what_it_delivers_under_water_raises_the_level),
        cmocka_unit_test(it_can_be_shut_and_opened_again),
        cmocka_unit_test(it_stalls_in_a_sealed_chamber),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
