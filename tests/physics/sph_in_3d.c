/* The checks of the sph solver that are slow because they are in 3D. */
#include "base/memory.h"
#include "support/sph_checks.h"

static const struct trial_setup usual = {.threads = 2};

TEST(a_pool_keeps_its_height_and_has_hydrostatic_pressure)
{
    check_pool_at_rest(usual, 3);
}

TEST(the_front_of_a_dam_break_follows_martin_and_moyce)
{
    check_dam_break_front(usual, 3);
}

TEST(oil_and_water_change_places)
{
    check_oil_and_water(usual, 3);
}

TEST(a_box_floats_at_the_draft_of_archimedes)
{
    check_floating_box(usual, 3, 400);
}

TEST(a_thin_cup_holds_water_while_carried_and_tilted)
{
    struct trial *trial =
        trial_open_with(usual, "solver sph\nsize 60 40 20\nbody cup box 4 10 4 12 1 12\n"
                               "body cup box 4 10 4 1 16 12\nbody cup box 15 10 4 1 16 12\n"
                               "body cup box 4 10 4 12 16 1\nbody cup box 4 10 15 12 16 1\n"
                               "box water 5 11 5 10 6 10\ndrive cup x=45 y=24 angle=30 over=90");
    trial_step(trial, 150);
    assert_exactly(trial_mass(trial), 600);
    assert_between(particles_lowest(particles_of(trial), AXIS_Y), 14, 24);
    assert_between(particles_lowest(particles_of(trial), AXIS_X), 36, 45);
    trial_close(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pool_keeps_its_height_and_has_hydrostatic_pressure),
        cmocka_unit_test(the_front_of_a_dam_break_follows_martin_and_moyce),
        cmocka_unit_test(oil_and_water_change_places),
        cmocka_unit_test(a_box_floats_at_the_draft_of_archimedes),
        cmocka_unit_test(a_thin_cup_holds_water_while_carried_and_tilted),
    };
    return run_in_both_schemes(tests, COUNT_OF(tests));
}
