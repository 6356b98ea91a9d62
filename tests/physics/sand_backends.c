/* Every way of computing a sand world gives the bits of the scalar rule, on seeded random worlds of
 * awkward sizes with reactions, blasts and edits. */
#include "base/memory.h"
#include "support/trial.h"

#include <math.h>
#include <stdio.h>

static const struct trial_setup setups[] = {
    {.backend = BACKEND_SCALAR},
    {.backend = BACKEND_SIMD},
    {.backend = BACKEND_SIMD, .isa_steps_down = 1, .threads = 2},
    {.backend = BACKEND_SIMD, .isa_steps_down = 2, .threads = 3},
    {.backend = BACKEND_SIMD, .threads = 16, .never_sleep = true},
};

enum { SETUPS = COUNT_OF(setups), LINE_SIZE = 256 };

struct rivals {
    struct trial *trials[SETUPS];
    uint64_t stream;
    int width, height;
    int palette; /* edits use the materials below this number */
};

static struct rivals open_rivals(int seed, int width, int height)
{
    struct rivals rivals = {.stream = (uint64_t)seed, .width = width, .height = height};
    for (size_t index = 0; index < SETUPS; index++)
        rivals.trials[index] =
            trial_open_with(setups[index], "size %d %d\nseed %d", width, height, seed);
    rivals.palette = simulation_materials(rivals.trials[0]->simulation)->count;
    return rivals;
}

static void close_rivals(struct rivals *rivals)
{
    for (size_t index = 0; index < SETUPS; index++)
        trial_close(rivals->trials[index]);
}

static void apply(struct rivals *rivals, const char *line)
{
    for (size_t index = 0; index < SETUPS; index++)
        trial_do(rivals->trials[index], "%s", line);
}

static const char *any_material(struct rivals *rivals)
{
    int number = check_random(&rivals->stream, 0, rivals->palette - 1);
    return simulation_materials(rivals->trials[0]->simulation)->items[number].name;
}

static void paint_at_random(struct rivals *rivals, int most_radius)
{
    const char *material = any_material(rivals);
    int x = check_random(&rivals->stream, 0, rivals->width - 1);
    int y = check_random(&rivals->stream, 0, rivals->height - 1);
    int radius = check_random(&rivals->stream, 0, most_radius);
    int cover = check_random(&rivals->stream, 1, 4);
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "ball %s %d %d %d cover=%g", material, x, y, radius, cover / 4.0);
    apply(rivals, line);
}

static void step_and_compare(struct rivals *rivals, int steps)
{
    struct trial *oracle = rivals->trials[0];
    trial_step(oracle, steps);
    for (size_t index = 1; index < SETUPS; index++) {
        struct trial *trial = rivals->trials[index];
        trial_step(trial, steps);
        assert_int_equal(trial_hash(trial), trial_hash(oracle));
        assert_exactly(trial_number(trial, "rest"), trial_number(oracle, "rest"));
        assert_exactly(trial_number(trial, "reacted"), trial_number(oracle, "reacted"));
        if (!setups[index].never_sleep)
            assert_exactly(trial_number(trial, "chunks.active"),
                           trial_number(oracle, "chunks.active"));
    }
    assert_exactly(trial_mass(oracle), trial_number(oracle, "added") -
                                           trial_number(oracle, "removed") +
                                           trial_number(oracle, "reacted"));
}

static void play(struct rivals *rivals, int rounds, int shapes, int most_radius)
{
    for (int round = 0; round < rounds; round++) {
        for (int shape = 0; shape < shapes; shape++)
            paint_at_random(rivals, most_radius);
        step_and_compare(rivals, check_random(&rivals->stream, 1, 30));
    }
}

/* The vector rule has a version for each range of material numbers. */
TEST(crowded_worlds_agree)
{
    static const int widths[] = {1, 2, 33, 63, 64, 127, 128, 129, 191, 257};
    static const int palettes[] = {4, 6, 12, 24};
    for (int seed = 0; seed < 20; seed++) {
        struct rivals rivals = open_rivals(seed, widths[seed / 2], 1 + seed * 31 % 70);
        if (seed % 2)
            rivals.palette = palettes[seed / 2 % 4];
        play(&rivals, 4, 20, 20);
        close_rivals(&rivals);
    }
}

TEST(sparse_worlds_agree_while_chunks_sleep_and_wake)
{
    for (int seed = 0; seed < 4; seed++) {
        struct rivals rivals = open_rivals(seed, 255 + seed, 95 + seed);
        rivals.palette = seed % 2 ? 4 : 12;
        play(&rivals, 20, 1, 4);
        close_rivals(&rivals);
    }
}

/* Tall, so that there are enough chunks for 2 stripes and for 16. The sand keeps them awake, and
 * the gunpowder goes off in several at once. */
TEST(worlds_of_many_stripes_agree)
{
    static const int sizes[][2] = {{129, 2101}, {3, 33001}};
    for (size_t index = 0; index < COUNT_OF(sizes); index++) {
        struct rivals rivals = open_rivals(7, sizes[index][0], sizes[index][1]);
        apply(&rivals, "box sand 0 0 100% 100% cover=0.1");
        apply(&rivals, "box gunpowder 0 0 100% 100% cover=0.002");
        play(&rivals, 2, 150, 20);
        close_rivals(&rivals);
    }
}

static void invent_material(struct rivals *rivals)
{
    uint64_t *stream = &rivals->stream;
    int draws[6];
    for (size_t index = 0; index < COUNT_OF(draws); index++)
        draws[index] = check_random(stream, 0, 99);
    char line[LINE_SIZE];
    snprintf(line, sizeof line,
             "material own%d kind=%s weight=%g fall=%g drag=%g viscosity=%g repose=%d",
             rivals->palette++, material_kind_names[draws[0] % 4], pow(1.1, draws[1]) / 4,
             (draws[2] + 1) / 100.0, draws[3] / 100.0, draws[4] / 100.0, 45 + draws[5] % 46);
    apply(rivals, line);
}

static void invent_reaction(struct rivals *rivals)
{
    const char *names[4];
    for (size_t index = 0; index < COUNT_OF(names); index++)
        names[index] = any_material(rivals);
    int form = check_random(&rivals->stream, 0, 9);
    char line[2 * LINE_SIZE];
    if (form < 2)
        snprintf(line, sizeof line, "react %s -> %s chance=0.03", names[0], names[1]);
    else
        snprintf(line, sizeof line, "react %s %s -> %s %s chance=0.3 side=%s blast=%d", names[0],
                 names[1], names[2], names[3], form == 2 ? "above" : "any", form == 3 ? 3 : 0);
    apply(rivals, line);
}

TEST(worlds_with_a_full_table_of_invented_materials_agree)
{
    struct rivals rivals = open_rivals(11, 150, 70);
    while (rivals.palette < MATERIAL_LIMIT)
        invent_material(&rivals);
    for (int round = 0; round < 6; round++) {
        for (int reaction = 0; reaction < 25; reaction++)
            invent_reaction(&rivals);
        play(&rivals, 2, 60, 12);
    }
    close_rivals(&rivals);
}

TEST(a_product_falls_after_the_reaction_that_made_it_is_stopped)
{
    static const char *const stops[] = {"set reactivity 0", "react wood -> goo chance=0"};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        struct trial *trial = trial_open("size 16 16\nmaterial goo like=sand\nreact wood -> goo\n"
                                         "box wood 6 12 4 4\nprobe floor 0 0 16 4\nat 2 %s",
                                         stops[i]);
        trial_step(trial, 100);
        assert_exactly(trial_number(trial, "probes.floor.mass.goo"), 16);
        trial_close(trial);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crowded_worlds_agree),
        cmocka_unit_test(sparse_worlds_agree_while_chunks_sleep_and_wake),
        cmocka_unit_test(worlds_of_many_stripes_agree),
        cmocka_unit_test(worlds_with_a_full_table_of_invented_materials_agree),
        cmocka_unit_test(a_product_falls_after_the_reaction_that_made_it_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
