/* The sph solver's main checks of physics, on an OpenCL device. */
#include "support/device.h"
#include "support/sph_checks.h"

static struct trial_setup on_device(void)
{
    need_opencl_device();
    return (struct trial_setup){.backend = BACKEND_OPENCL};
}

TEST(pool_stays_at_rest)
{
    check_pool_at_rest(on_device(), 2);
}

TEST(dam_break_front_follows_the_experiment)
{
    check_dam_break_front(on_device(), 2);
}

TEST(oil_and_water_change_places)
{
    check_oil_and_water(on_device(), 2);
}

TEST(box_floats_at_its_draft)
{
    check_floating_box(on_device(), 2, 500);
}

TEST(thin_wall_holds)
{
    check_thin_wall(on_device(), 2, SPH_CELL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pool_stays_at_rest),
        cmocka_unit_test(dam_break_front_follows_the_experiment),
        cmocka_unit_test(oil_and_water_change_places),
        cmocka_unit_test(box_floats_at_its_draft),
        cmocka_unit_test(thin_wall_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
