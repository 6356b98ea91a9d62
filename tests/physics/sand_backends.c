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

struct variants {
    struct trial *trials[SETUPS];
    uint64_t stream;
    int width, height;
    int palette; /* edits use the materials below this number */
};

static struct variants open_variants(int seed, int width, int height)
{
    struct variants variants = {.stream = (uint64_t)seed, .width = width, .height = height};
    for (size_t index = 0; index < SETUPS; index++)
        variants.trials[index] =
            trial_open_with(setups[index], "size %d %d\nseed %d", width, height, seed);
    variants.palette = simulation_materials(variants.trials[0]->simulation)->count;
    return variants;
}

static void close_variants(struct variants *variants)
{
    for (size_t index = 0; index < SETUPS; index++)
        trial_close(variants->trials[index]);
}

static void apply(struct variants *variants, const char *line)
{
    for (size_t index = 0; index < SETUPS; index++)
        trial_do(variants->trials[index], "%s", line);
}

static const char *any_material(struct variants *variants)
{
    int number = check_random(&variants->stream, 0, variants->palette - 1);
    return simulation_materials(variants->trials[0]->simulation)->items[number].name;
}

static void paint_at_random(struct variants *variants, int most_radius)
{
    const char *material = any_material(variants);
    int x = check_random(&variants->stream, 0, variants->width - 1);
    int y = check_random(&variants->stream, 0, variants->height - 1);
    int radius = check_random(&variants->stream, 0, most_radius);
    int cover = check_random(&variants->stream, 1, 4);
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "ball %s %d %d %d cover=%g", material, x, y, radius, cover / 4.0);
    apply(variants, line);
}

static void step_and_compare(struct variants *variants, int steps)
{
    struct trial *oracle = variants->trials[0];
    trial_step(oracle, steps);
    for (size_t index = 1; index < SETUPS; index++) {
        struct trial *trial = variants->trials[index];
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

static void play(struct variants *variants, int rounds, int shapes, int most_radius)
{
    for (int round = 0; round < rounds; round++) {
        for (int shape = 0; shape < shapes; shape++)
            paint_at_random(variants, most_radius);
        step_and_compare(variants, check_random(&variants->stream, 1, 30));
    }
}

/* The vector rule has a version for each range of material numbers. */
TEST(crowded_worlds_agree)
{
    static const int widths[] = {1, 2, 33, 63, 64, 127, 128, 129, 191, 257};
    static const int palettes[] = {4, 6, 12, 24};
    for (int seed = 0; seed < 20; seed++) {
        struct variants variants = open_variants(seed, widths[seed / 2], 1 + seed * 31 % 70);
        if (seed % 2)
            variants.palette = palettes[seed / 2 % 4];
        play(&variants, 4, 20, 20);
        close_variants(&variants);
    }
}

TEST(sparse_worlds_agree_while_chunks_sleep_and_wake)
{
    for (int seed = 0; seed < 4; seed++) {
        struct variants variants = open_variants(seed, 255 + seed, 95 + seed);
        variants.palette = seed % 2 ? 4 : 12;
        play(&variants, 20, 1, 4);
        close_variants(&variants);
    }
}

/* Tall, so that there are enough chunks for 2 stripes and for 16. The sand keeps them awake, and
 * the gunpowder goes off in several at once. */
TEST(worlds_of_many_stripes_agree)
{
    static const int sizes[][2] = {{129, 2101}, {3, 33001}};
    for (size_t index = 0; index < COUNT_OF(sizes); index++) {
        struct variants variants = open_variants(7, sizes[index][0], sizes[index][1]);
        apply(&variants, "box sand 0 0 100% 100% cover=0.1");
        apply(&variants, "box gunpowder 0 0 100% 100% cover=0.002");
        play(&variants, 2, 150, 20);
        close_variants(&variants);
    }
}

static void invent_material(struct variants *variants)
{
    uint64_t *stream = &variants->stream;
    int draws[6];
    for (size_t index = 0; index < COUNT_OF(draws); index++)
        draws[index] = check_random(stream, 0, 99);
    char line[LINE_SIZE];
    snprintf(line, sizeof line,
             "material own%d kind=%s weight=%g fall=%g drag=%g viscosity=%g repose=%d",
             variants->palette++, material_kind_names[draws[0] % 4], pow(1.1, draws[1]) / 4,
             (draws[2] + 1) / 100.0, draws[3] / 100.0, draws[4] / 100.0, 45 + draws[5] % 46);
    apply(variants, line);
}

static void invent_reaction(struct variants *variants)
{
    const char *names[4];
    for (size_t index = 0; index < COUNT_OF(names); index++)
        names[index] = any_material(variants);
    int form = check_random(&variants->stream, 0, 9);
    char line[2 * LINE_SIZE];
    if (form < 2)
        snprintf(line, sizeof line, "react %s -> %s chance=0.03", names[0], names[1]);
    else
        snprintf(line, sizeof line, "react %s %s -> %s %s chance=0.3 side=%s blast=%d", names[0],
                 names[1], names[2], names[3], form == 2 ? "above" : "any", form == 3 ? 3 : 0);
    apply(variants, line);
}

TEST(worlds_with_a_full_table_of_invented_materials_agree)
{
    struct variants variants = open_variants(11, 150, 70);
    while (variants.palette < MATERIAL_LIMIT)
        invent_material(&variants);
    for (int round = 0; round < 6; round++) {
        for (int reaction = 0; reaction < 25; reaction++)
            invent_reaction(&variants);
        play(&variants, 2, 60, 12);
    }
    close_variants(&variants);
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
