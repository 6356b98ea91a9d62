/* The scene language: what each command paints, in which order, and how a wrong line is refused. */
#include "base/memory.h"
#include "support/trial.h"

#include <string.h>

static uint64_t hash_of(const char *scene)
{
    struct trial *trial = trial_open("%s", scene);
    uint64_t hash = trial_hash(trial);
    trial_close(trial);
    return hash;
}

static double mass_of(const char *scene, const char *material)
{
    struct trial *trial = trial_open("%s", scene);
    double mass = trial_number(trial, "mass.%s", material);
    trial_close(trial);
    return mass;
}

TEST(a_world_without_a_size_has_the_usual_one)
{
    assert_exactly(mass_of("box sand 0 0 100% 100%", "sand"), 160 * 96);
    assert_exactly(mass_of("solver water3d\nbox water 0 0 0 100% 1 100%", "water"), 64 * 64);
}

TEST(the_edges_of_a_box_round_down_separately)
{
    assert_exactly(mass_of("size 10 10\nbox sand 15% 0 15% 1", "sand"), 2);
    assert_exactly(mass_of("size 10 10\nbox sand 0 0 15% 1", "sand"), 1);
    assert_exactly(mass_of("size 70 1\nbox sand 10% 0 20% 1", "sand"), 14);
    assert_exactly(mass_of("size 10 10\nbox sand -5 -5 8 7", "sand"), 6);
}

TEST(the_percentage_of_a_radius_is_of_the_shortest_axis)
{
    assert_exactly(mass_of("size 100 20\nball sand 50% 50% 10%", "sand"), 13);
}

TEST(a_fill_joins_by_faces_and_a_line_holds_it)
{
    assert_exactly(mass_of("size 3 3\nbox wall 0 1 1 1\nbox wall 1 0 1 1\nfill sand 0 0", "sand"),
                   1);
    struct trial *trial = trial_open("size 150 90\nline wall 0 89 149 0\nfill sand 0 0");
    assert_string_equal(trial_material_at(trial, 140, 0, 0), "sand");
    assert_string_equal(trial_material_at(trial, 149, 89, 0), "air");
    trial_close(trial);
    assert_exactly(
        mass_of("solver water3d\nsize 9 8 7\nbox wall 0 0 3 9 8 1\nfill water 0 0 0", "water"),
        9 * 8 * 3);
}

TEST(two_covers_roll_their_own_dice)
{
    const char *scene =
        "size 200 200\nbox sand 0 0 200 200 cover=0.5\nbox oil 0 0 200 200 cover=0.5";
    assert_near(mass_of(scene, "oil"), 20000, 400);
    assert_near(mass_of(scene, "sand"), 10000, 400);
    assert_int_not_equal(hash_of("seed 1\nbox sand 0 0 9 9 cover=0.5"),
                         hash_of("seed 2\nbox sand 0 0 9 9 cover=0.5"));
}

TEST(only_replaces_one_material)
{
    const char *scene = "size 9 1\nbox sand 0 0 3 1\nbox oil 3 0 2 1\nbox salt 0 0 9 1 only=oil\n"
                        "box water 0 0 9 1 only=air";
    assert_exactly(mass_of(scene, "sand"), 3);
    assert_exactly(mass_of(scene, "salt"), 2);
    assert_exactly(mass_of(scene, "water"), 4);
}

TEST(rules_act_as_if_written_first)
{
    assert_exactly(
        mass_of("box grit 0 0 2 2\nreact grit -> sand\nmaterial grit like=sand\nsize 4 4", "grit"),
        4);
}

TEST(rules_after_a_convert_belong_to_the_new_solver)
{
    assert_exactly(mass_of("size 9 9\nconvert sph\nset gravity 1\nbox water 0 0 2 2", "water"), 4);
}

TEST(a_new_gas_rises_without_being_given_a_weight)
{
    struct trial *trial = trial_open("size 9 20\nmaterial vapour kind=gas\nbox vapour 0 0 9 2\n"
                                     "probe top 0 10 9 10");
    trial_step(trial, 300);
    assert_exactly(trial_number(trial, "probes.top.mass.vapour"), 18);
    trial_close(trial);
}

TEST(the_marks_of_editors_change_nothing)
{
    assert_true(
        hash_of("size 20 10\nbox sand 1 2 3 4\n") ==
        hash_of("\xef\xbb\xbf# caf\xe9\r\n\r\nSIZE\t20\xc2\xa0 10 # wide\rBox Sand 1 2 3 4"));
}

TEST(at_commands_run_in_the_order_of_steps_and_then_as_written)
{
    struct trial *trial =
        trial_open("size 1 1\nat 2 box oil 0 0 1 1\nat 1 box salt 0 0 1 1\n"
                   "at 2 box stone 0 0 1 1\nat 0 box sand 0 0 1 1\nbox wall 0 0 1 1");
    static const char *const expected[] = {"sand", "salt", "stone"};
    for (int step = 0; step < 3; step++) {
        assert_string_equal(trial_material_at(trial, 0, 0, 0), expected[step]);
        assert_true(step == 2 || trial_number(trial, "rest") == 0);
        trial_step(trial, 1);
    }
    assert_between(trial_settle(trial, 4), 0, 4);
    trial_do(trial, "at 1 box oil 0 0 1 1");
    assert_string_equal(trial_material_at(trial, 0, 0, 0), "oil");
    trial_close(trial);
}

TEST(a_source_fills_at_its_rate_and_a_drain_spares_what_is_fixed)
{
    struct trial *trial = trial_open("size 100 100\nbox metal 0 0 100 1\n"
                                     "source sand 0 0 100 100 rate=0.25\ndrain 0 0 100 100");
    trial_step(trial, 4);
    assert_near(trial_number(trial, "added"), 9900, 400);
    assert_exactly(trial_number(trial, "removed"), trial_number(trial, "added"));
    assert_exactly(trial_mass(trial), 100);
    assert_false(trial_number(trial, "rest"));
    trial_close(trial);
}

TEST(a_buried_source_lets_the_world_rest)
{
    struct trial *trial = trial_open("size 1 6\nsource sand 0 5 1 1");
    assert_between(trial_settle(trial, 200), 6, 200);
    assert_exactly(trial_mass(trial), 6);
    trial_close(trial);
}

TEST(a_probe_ignores_spray_and_reads_fill_levels)
{
    struct trial *trial = trial_open("solver water\nsize 20 20\nbox wall 0 0 20 2\n"
                                     "box water 0 2 12 3\nbox water 0 5 12 1 amount=0.25\n"
                                     "box water 3 12 1 1\nbox water 18 9 1 1\n"
                                     "probe pool 0 0 10 20\nprobe all 0 0 20 20");
    assert_exactly(trial_number(trial, "probes.pool.level"), 5.25);
    assert_exactly(trial_number(trial, "probes.pool.mass.water"), 33.5);
    assert_exactly(trial_number(trial, "probes.all.front"), 12);
    trial_close(trial);
}

TEST(a_wrong_line_is_refused_with_its_place_and_cause)
{
    static const char *const cases[][2] = {
        {"bax sand 0 0 1 1", "scene:1: no command \"bax\"; did you mean \"box\"?"},
        {"\n# a\nbox watter 0 0 1 1",
         "scene:3: no material \"watter\" in solver sand; did you mean"},
        {"box sand 0 0 1", "box needs X Y W H in a 2D world, but has 3 numbers"},
        {"box 0 0 3 3", "box takes MATERIAL X Y W H"},
        {"box sand 0 0 -1 1", "negative"},
        {"box sand 0 0 1,5 1", "comma"},
        {"box sand 0 0 1e30 1", "out of reach"},
        {"box sand 0 0 1 1 cover=2", "cover cannot be 2; it takes 0..1"},
        {"box sand 0 0 1 1 covr=1", "did you mean \"cover\""},
        {"box sand 0 0 1 1 cover=1 cover=0", "twice"},
        {"box water 0 0 1 1 amount=2", "no fill levels"},
        {"size 0 5", "scene:1: a size cannot have the side \"0\""},
        {"size 5 5 5", "scene:1: solver sand needs a 2D world"},
        {"solver water3d\nsize 60000 60000 60000", "scene:2: "},
        {"solver snad", "did you mean \"sand\""},
        {"size 9 9\nat 5000 box gold 0 0 1 1", "scene:2: no material \"gold\""},
        {"at 5 save x.png", "only at the prompt"},
        {"save x.png", "only at the prompt"},
        {"at 5 size 9 9", "head of a scene"},
        {"material 9x", "not a name"},
        {"material x color=red", "#rrggbb"},
        {"material x about=\"open", "not closed"},
        {"material wall kind=gas", "must be of kind fixed"},
        {"react sand -> oil water", "A B -> C D"},
        {"react @nothing -> oil", "no material has the tag"},
        {"solver sph\nset gravty 1", "did you mean \"gravity\""},
        {"solver sph\ndrive boat x=1", "no body \"boat\""},
        {"solver water\nmaterial oil", "one liquid"},
        {"body b box 0 0 2 2", "no particles or bodies"},
        {"paste 0 0", "copy first"},
        {"view zoom=0", "zoom cannot be"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error error = trial_refusal("%s", cases[i][0]);
        assert_contains(error.text, cases[i][1]);
        assert_int_equal(error.kind, ERROR_INPUT);
    }
}

TEST(a_wrong_live_command_changes_nothing)
{
    static const char *const lines[] = {
        "material grit like=sand weight=heavy", "at 9 box gold 0 0 1 1",
        "material sand color=#123456 tags=a,9", "view zoom=2 yaw=x"};
    struct trial *trial = trial_open("size 9 9\nbox sand 0 0 3 3");
    struct buffer before = {0};
    struct buffer after = {0};
    struct error error;
    assert_done(simulation_save(trial->simulation, false, &before, &error), &error);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_false(trial_try(trial, lines[i], &error));
    assert_done(simulation_save(trial->simulation, false, &after, &error), &error);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.data, before.data, before.size);
    buffer_free(&before);
    buffer_free(&after);
    trial_close(trial);
}

TEST(a_live_appointment_may_use_only_what_an_earlier_one_defines)
{
    struct trial *trial = trial_open("size 4 4");
    trial_do(trial, "at 1 material grit like=sand");
    trial_do(trial, "at 2 box grit 0 0 4 1");
    trial_do(trial, "at 9 material late like=sand");
    assert_false(trial_try(trial, "at 8 box late 0 0 1 1", &(struct error){0}));
    trial_step(trial, 2);
    assert_exactly(trial_number(trial, "mass.grit"), 4);
    trial_close(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_without_a_size_has_the_usual_one),
        cmocka_unit_test(the_edges_of_a_box_round_down_separately),
        cmocka_unit_test(the_percentage_of_a_radius_is_of_the_shortest_axis),
        cmocka_unit_test(a_fill_joins_by_faces_and_a_line_holds_it),
        cmocka_unit_test(two_covers_roll_their_own_dice),
        cmocka_unit_test(only_replaces_one_material),
        cmocka_unit_test(rules_act_as_if_written_first),
        cmocka_unit_test(rules_after_a_convert_belong_to_the_new_solver),
        cmocka_unit_test(a_new_gas_rises_without_being_given_a_weight),
        cmocka_unit_test(the_marks_of_editors_change_nothing),
        cmocka_unit_test(at_commands_run_in_the_order_of_steps_and_then_as_written),
        cmocka_unit_test(a_source_fills_at_its_rate_and_a_drain_spares_what_is_fixed),
        cmocka_unit_test(a_buried_source_lets_the_world_rest),
        cmocka_unit_test(a_probe_ignores_spray_and_reads_fill_levels),
        cmocka_unit_test(a_wrong_line_is_refused_with_its_place_and_cause),
        cmocka_unit_test(a_wrong_live_command_changes_nothing),
        cmocka_unit_test(a_live_appointment_may_use_only_what_an_earlier_one_defines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
