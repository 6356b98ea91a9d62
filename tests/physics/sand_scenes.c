/* The sand solver's built-in scenes come alive, and stay in bounds, in any terminal. */
#include "base/memory.h"
#include "scene/builtin.h"
#include "support/cell_stats.h"

#include <string.h>

static const struct {
    int width, height;
} sizes[] = {{80, 42}, {160, 96}, {200, 94}};

static struct trial *open_scene(const char *name, size_t size)
{
    return trial_open("%s\nsize %d %d", builtin_find(BUILTIN_SCENES, name), sizes[size].width,
                      sizes[size].height);
}

static int count(struct trial *trial, const char *material)
{
    return cell_stats_of(trial, material).count;
}

static void assert_alive_and_roomy(const char *name, size_t size)
{
    struct trial *trial = open_scene(name, size);
    uint64_t hash = trial_hash(trial);
    trial_step(trial, 100);
    assert_int_not_equal(trial_hash(trial), hash);
    trial_step(trial, 3000);
    double air = (double)count(trial, "air") / (sizes[size].width * sizes[size].height);
    check_between(air, 0.45, 0.97, name, __FILE__, __LINE__);
    trial_close(trial);
}

TEST(each_scene_moves_and_leaves_room_to_play)
{
    struct builtin scene;
    for (size_t index = 0; builtin_at(BUILTIN_SCENES, index, &scene); index++)
        for (size_t size = 0; strcmp(scene.solver, "sand") == 0 && size < COUNT_OF(sizes); size++)
            assert_alive_and_roomy(scene.name, size);
}

TEST(welcome_scene_keeps_its_shape_for_two_minutes)
{
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        struct trial *trial = open_scene("welcome", size);
        int leaves = count(trial, "plant"), water = count(trial, "water");
        trial_step(trial, 2 * 60 * 240);
        assert_near(count(trial, "plant"), leaves, 0.1 * leaves);
        assert_near(count(trial, "water"), water, 0.4 * water);
        assert_between(cell_stats_of(trial, "rose-sand").y / sizes[size].height, 0.05, 0.3);
        assert_true(count(trial, "fire") > 0);
        trial_close(trial);
    }
}

TEST(hourglass_runs_out_without_spilling)
{
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        struct trial *trial = open_scene("hourglass", size);
        double mass = trial_mass(trial);
        assert_true(trial_settle(trial, 20000) > 300);
        assert_exactly(trial_mass(trial), mass);
        struct cell_stats sand = cell_stats_of(trial, "sand");
        assert_between(sand.y / sizes[size].height, 0.05, 0.3);
        assert_between((double)(sand.right - sand.left) / sizes[size].width, 0.1, 0.22);
        trial_close(trial);
    }
}

TEST(every_charge_of_the_demolition_goes_off)
{
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        struct trial *trial = open_scene("demolition", size);
        int bricks = count(trial, "brick");
        trial_step(trial, 3000);
        assert_int_equal(count(trial, "gunpowder") + count(trial, "dynamite"), 0);
        assert_between(count(trial, "brick"), 0, 0.7 * bricks);
        trial_close(trial);
    }
}

TEST(cloners_of_the_machine_keep_running)
{
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        struct trial *trial = open_scene("machine", size);
        trial_step(trial, 3000);
        assert_true(count(trial, "oil") > 10 && count(trial, "mercury") > 10);
        trial_close(trial);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_scene_moves_and_leaves_room_to_play),
        cmocka_unit_test(welcome_scene_keeps_its_shape_for_two_minutes),
        cmocka_unit_test(hourglass_runs_out_without_spilling),
        cmocka_unit_test(every_charge_of_the_demolition_goes_off),
        cmocka_unit_test(cloners_of_the_machine_keep_running),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
