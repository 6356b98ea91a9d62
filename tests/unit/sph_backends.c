/* The neighbour search against brute force, and equal bits however a world is computed. */
#include "sph_one_lane.h"

#include "base/memory.h"
#include "sph_smoothing.h"
#include "support/sph_checks.h"

#include <stdlib.h>

static const char *const wraps[] = {"none", "x", "y", "xy", "z", "xz", "yz", "xyz"};

/* Of an awkward size, with every feature. It has enough particles for several threads. */
static struct trial *open_random(struct trial_setup setup, uint64_t seed)
{
    int dimensions = 2 + (int)(seed % 2);
    int size[3];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        size[axis] = dimensions == 3 ? check_random(&seed, 11, 15) : check_random(&seed, 61, 70);
    const char *wrap = wraps[check_random(&seed, 0, dimensions == 3 ? 7 : 3)];
    const char *kernel = check_random(&seed, 0, 2) ? "cubic" : "muller";
    const char *second = check_random(&seed, 0, 1) ? "honey" : "mercury";
    struct trial *trial = trial_open_with(
        setup,
        "solver sph\nsize %s\nset wrap %s\nset kernel %s\nset settling 10\n"
        "box water %s %s cover=0.85 vx=0.3\nball %s %s 4 vy=-1\nline wall %s %s\n"
        "body cup box %s %s\nbody cup ball %s 1 density=3000\nbody oar line %s %s\n"
        "drive oar spin=200 sway-x=2\nsource water %s %s vx=-1",
        coordinates_in(dimensions, size[0], size[1], size[2]).text, wrap, kernel,
        coordinates_in(dimensions, 0, 0, 0).text,
        coordinates_in(dimensions, size[0], size[1] - 3, size[2]).text, second,
        coordinates_in(dimensions, 1, 5, 2).text, coordinates_in(dimensions, 0, 1, 0).text,
        coordinates_in(dimensions, 9, 0, 6).text, coordinates_in(dimensions, 7, 2, 6).text,
        coordinates_in(dimensions, 4, 2, 3).text, coordinates_in(dimensions, 9, 5, 7).text,
        coordinates_in(dimensions, 3, 8, 2).text, coordinates_in(dimensions, 7, 9, 3).text,
        coordinates_in(dimensions, 9, 8, 8).text, coordinates_in(dimensions, 1, 2, 2).text);
    return trial;
}

static uint64_t hash_after_steps(struct trial_setup setup, uint64_t seed)
{
    struct trial *trial = open_random(setup, seed);
    trial_step(trial, 3);
    uint64_t hash = trial_hash(trial);
    trial_close(trial);
    return hash;
}

TEST(every_width_and_thread_count_gives_the_scalar_bits)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        uint64_t oracle = hash_after_steps((struct trial_setup){BACKEND_SCALAR}, seed);
        for (int down = 0; down < CPU_ISA_COUNT; down++) {
            struct trial_setup setup = {BACKEND_SIMD, down, 1 + (down + (int)seed) % 3};
            assert_int_equal(hash_after_steps(setup, seed), oracle);
        }
    }
}

static double weight_between(const float a[3], const float b[3], int dimensions, const int size[3])
{
    double square = 0;
    for (int axis = 0; axis < dimensions; axis++)
        square += pow(remainder(a[axis] - b[axis], size[axis]), 2);
    return square < 4 ? sph_kernel_value(SPH_CUBIC, (float)sqrt(square), dimensions) : 0;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Blobs and spray collide in a world with no walls. A substep finds densities before it moves the
 * particles, and reorders them, so the two lists are compared when sorted. */
TEST(the_search_finds_what_brute_force_does)
{
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        const int size[3] = {dimensions == 3 ? 13 : 47, dimensions == 3 ? 11 : 23, 7};
        struct coordinates origin = coordinates_in(dimensions, 0, 0, 0);
        struct trial *trial =
            trial_open("solver sph\nsize %s\nset wrap xyz\nset gravity 0\nbox water %s %s "
                       "cover=0.3 vx=1 vy=2\n"
                       "ball water %s 5 vx=-2",
                       coordinates_in(dimensions, size[0], size[1], size[2]).text, origin.text,
                       coordinates_in(dimensions, size[0], size[1], size[2]).text,
                       coordinates_in(dimensions, 5, 5, 3).text);
        trial_step(trial, 7);
        struct particle_list particles = particles_of(trial);
        double expected[1000] = {0};
        double found[COUNT_OF(expected)];
        assert_in_range(particles.count, 300, COUNT_OF(expected));
        for (size_t i = 0; i < particles.count; i++)
            for (size_t j = 0; j < particles.count; j++)
                expected[i] += weight_between(particles.items[i].position,
                                              particles.items[j].position, dimensions, size);
        trial_do(trial, "set tick 0.001");
        trial_step(trial, 1);
        assert_exactly(trial_number(trial, "substeps"), 1);
        particles = particles_of(trial);
        for (size_t i = 0; i < particles.count; i++)
            found[i] = field_at_particle(trial, "density", i) / 1000;
        qsort(expected, particles.count, sizeof *expected, ascending);
        qsort(found, particles.count, sizeof *found, ascending);
        for (size_t i = 0; i < particles.count; i++)
            assert_near(found[i] / expected[i], 1,
                        0.001); /* the solver's scale is 1/1.0009 in 2D */
        trial_close(trial);
    }
}

TEST(looking_between_edits_changes_nothing)
{
    uint64_t hashes[2];
    for (int looks = 0; looks < 2; looks++) {
        static const char *const edits[] = {"ball oil 20 60 6", "line wall 10 58 30 62",
                                            "box air 18 55 3 9", "ball water 22 58 7",
                                            "body stone ball 24 60 2"};
        struct trial *trial = open_random((struct trial_setup){0}, 2);
        trial_step(trial, 1);
        for (size_t i = 0; i < COUNT_OF(edits); i++) {
            trial_do(trial, "%s", edits[i]);
            if (looks) {
                trial_cell(trial, 20, 58, 0);
                trial_hash(trial);
            }
        }
        trial_step(trial, 1);
        hashes[looks] = trial_hash(trial);
        trial_close(trial);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(a_resumed_world_goes_on_with_the_same_bits)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        struct trial *trial = open_random((struct trial_setup){0}, seed);
        trial_step(trial, 2);
        struct trial *resumed = trial_resume(trial, (struct trial_setup){BACKEND_SIMD, 1, 2});
        trial_step(trial, 2);
        trial_step(resumed, 2);
        assert_int_equal(trial_hash(resumed), trial_hash(trial));
        assert_exactly(trial_number(resumed, "time"), 4 * SPH_TICK);
        assert_exactly(trial_number(resumed, "total.substeps"),
                       trial_number(trial, "total.substeps"));
        trial_close(resumed);
        trial_close(trial);
    }
}

/* The samples of a 3D view hold all the fluid, at any stride. */
TEST(a_view_in_3d_spreads_the_fluid_without_losing_any)
{
    struct trial *trial = trial_open("solver sph\nsize 12 12 12\nbox water 0 0 0 8 6 12");
    struct view view = {0};
    struct error error;
    trial_step(trial, 5);
    for (int stride = 1; stride <= 3; stride++) {
        struct view_request request = {{{0, 0, 0}, {12, 12, 12}}, stride};
        assert_done(simulation_view(trial->simulation, &request, &view, &error), &error);
        double total = 0;
        for (int i = 0; i < view.size[0] * view.size[1] * view.size[2]; i++) {
            assert_between(view.amount[i], 0, 1.2);
            total += view.amount[i] * pow(stride, 3);
        }
        assert_near(total, 8 * 6 * 12, 0.01);
    }
    view_free(&view);
    trial_close(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_and_thread_count_gives_the_scalar_bits),
        cmocka_unit_test(the_search_finds_what_brute_force_does),
        cmocka_unit_test(looking_between_edits_changes_nothing),
        cmocka_unit_test(a_resumed_world_goes_on_with_the_same_bits),
        cmocka_unit_test(a_view_in_3d_spreads_the_fluid_without_losing_any),
    };
    return run_in_both_schemes(tests, COUNT_OF(tests));
}
