/* Blasts throw loose cells along parabolas, and thrown cells stay ordinary matter. */
#include "base/arithmetic.h"
#include "support/cell_stats.h"

#include <math.h>

/* Adds a material, charge, that goes off in the first step, and whose fireball is plain air. */
static struct trial *open_with_charge(int seed, int radius, const char *lines)
{
    struct trial *trial = trial_open("size 301 200\nseed %d\n%s", seed, lines);
    trial_do(trial, "material charge kind=fixed");
    trial_do(trial, "react charge -> air blast=%d", radius);
    return trial;
}

static struct trial *open_buried_charge(int seed, int radius, int depth)
{
    struct trial *trial = open_with_charge(seed, radius, "box sand 0 0 100% 50");
    trial_do(trial, "box charge 150 %d 1 1", 50 - depth);
    return trial;
}

static int highest_throw(struct trial *trial)
{
    int highest = 0;
    for (int round = 0; round < 25; round++) {
        trial_step(trial, 10);
        highest = max_int(highest, cell_stats_of(trial, "sand").top);
    }
    trial_close(trial);
    return highest;
}

TEST(blast_throws_sand_and_all_of_it_comes_down)
{
    struct trial *trial = open_buried_charge(1, 12, 3);
    trial_step(trial, 60);
    assert_between(trial_number(trial, "thrown"), 50, 450);
    assert_between(cell_stats_of(trial, "sand").top, 70, 110);
    assert_true(trial_settle(trial, 1000) > 0);
    assert_exactly(trial_number(trial, "thrown"), 0);
    assert_exactly(trial_number(trial, "chunks.active"), 0);
    assert_exactly(trial_number(trial, "mass.sand"), 301 * 50 - 1);
    assert_string_equal(trial_material_at(trial, 150, 47, 0), "air");
    trial_close(trial);
}

TEST(push_travels_through_a_heap_to_its_surface)
{
    assert_between(highest_throw(open_buried_charge(1, 12, 18)), 54, 100);
}

TEST(larger_blast_throws_higher)
{
    int small = highest_throw(open_buried_charge(1, 4, 2)) - 50;
    int large = highest_throw(open_buried_charge(1, 16, 2)) - 50;
    assert_between((double)large / small, 2.5, 6);
}

/* Second differences: none across, and the pull of gravity, 1/256 cells per step², downward. */
TEST(thrown_grain_follows_a_parabola)
{
    enum { INTERVAL = 80 };
    struct trial *trial = open_with_charge(1, 12, "box sand 104 105 1 1");
    trial_do(trial, "box charge 100 100 1 1");
    struct cell_stats at[3];
    for (int index = 0; index < 3; index++) {
        trial_step(trial, index ? INTERVAL : 2);
        at[index] = cell_stats_of(trial, "sand");
    }
    assert_between(at[1].x - at[0].x, 8, 40);
    assert_near(at[2].x - 2 * at[1].x + at[0].x, 0, 2);
    assert_near(at[2].y - 2 * at[1].y + at[0].y, -INTERVAL * INTERVAL / 256.0, 3);
    trial_close(trial);
}

TEST(cells_in_flight_decay_at_their_rate)
{
    struct trial *trial = open_with_charge(1, 20, "ball sand 150 100 19");
    trial_do(trial, "box charge 150 100 1 1");
    trial_step(trial, 1);
    double thrown = trial_number(trial, "thrown");
    trial_do(trial, "react sand -> air chance=0.05");
    trial_step(trial, 14);
    assert_near(trial_number(trial, "thrown"), thrown * pow(0.95, 14), 0.1 * thrown);
    assert_near(trial_number(trial, "mass.sand"), thrown * pow(0.95, 14), 2.5 * sqrt(thrown));
    trial_close(trial);
}

TEST(blast_sets_off_a_charge_within_its_radius_only)
{
    struct trial *trial = trial_open("size 60 20\nbox dynamite 5 10 1 1\nbox dynamite 19 10 1 1\n"
                                     "box dynamite 55 10 1 1\nbox ember 4 10 1 1");
    trial_step(trial, 2);
    struct cell_stats left = cell_stats_of(trial, "dynamite");
    assert_int_equal(left.count, 1);
    assert_int_equal(left.left, 55);
    trial_close(trial);
}

TEST(blast_favours_neither_side)
{
    enum { SEEDS = 60 };
    double sum = 0, squares = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        struct trial *trial = open_with_charge(seed, 10, "ball sand 150 100 8");
        trial_do(trial, "box charge 150 100 1 1");
        trial_step(trial, 1);
        assert_true(trial_number(trial, "thrown") > 100);
        trial_step(trial, 79);
        double drift = cell_stats_of(trial, "sand").x - 150.5;
        sum += drift;
        squares += drift * drift;
        trial_close(trial);
    }
    assert_near(sum / SEEDS, 0, 4 * sqrt(squares) / SEEDS);
}

TEST(thin_wall_shields_from_a_blast_and_stops_what_is_thrown)
{
    struct trial *trial = open_with_charge(1, 20,
                                           "box salt 0 0 100% 10\nbox wall 0 10 100% 1\n"
                                           "box sand 140 11 20 6\nset throw 4");
    for (int x = 0; x < 30; x++) {
        trial_do(trial, "box wall %d %d 1 1", 120 + x, 11 + x);
        trial_do(trial, "box wall %d %d 1 1", 179 - x, 11 + x);
    }
    trial_do(trial, "box charge 150 11 1 1");
    trial_step(trial, 1);
    assert_true(trial_number(trial, "thrown") > 50);
    for (int round = 0; round < 20; round++) {
        trial_step(trial, 10);
        struct cell_stats sand = cell_stats_of(trial, "sand");
        assert_true(sand.left > 120 && sand.right < 179 && sand.bottom > 10 && sand.top < 40);
        assert_int_equal(cell_stats_of(trial, "salt").top, 9);
    }
    trial_close(trial);
}

TEST(cells_in_flight_can_be_painted_over_and_drained)
{
    struct trial *trial = open_buried_charge(1, 12, 3);
    trial_step(trial, 60);
    assert_true(trial_number(trial, "thrown") > 0);
    trial_do(trial, "box wall 0 0 150 200");
    trial_do(trial, "drain 150 0 151 200");
    trial_step(trial, 1);
    assert_exactly(trial_number(trial, "thrown"), 0);
    assert_exactly(trial_mass(trial), 0);
    assert_int_equal(cell_stats_of(trial, "wall").count, 150 * 200);
    trial_close(trial);
}

TEST(world_saved_in_mid_flight_resumes_exactly)
{
    struct trial *trial = open_buried_charge(1, 12, 3);
    trial_step(trial, 21);
    struct trial *resumed = trial_resume(trial, (struct trial_setup){.backend = BACKEND_SCALAR});
    assert_true(trial_number(resumed, "thrown") > 0);
    assert_int_equal(trial_settle(resumed, 1000), trial_settle(trial, 1000));
    assert_int_equal(trial_hash(resumed), trial_hash(trial));
    trial_close(resumed);
    trial_close(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blast_throws_sand_and_all_of_it_comes_down),
        cmocka_unit_test(push_travels_through_a_heap_to_its_surface),
        cmocka_unit_test(larger_blast_throws_higher),
        cmocka_unit_test(thrown_grain_follows_a_parabola),
        cmocka_unit_test(cells_in_flight_decay_at_their_rate),
        cmocka_unit_test(blast_sets_off_a_charge_within_its_radius_only),
        cmocka_unit_test(blast_favours_neither_side),
        cmocka_unit_test(thin_wall_shields_from_a_blast_and_stops_what_is_thrown),
        cmocka_unit_test(cells_in_flight_can_be_painted_over_and_drained),
        cmocka_unit_test(world_saved_in_mid_flight_resumes_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
