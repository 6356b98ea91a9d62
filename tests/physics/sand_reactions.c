/* The sand solver's reactions happen at their stated rates, and mean what the language says. */
#include "base/arithmetic.h"
#include "base/memory.h"
#include "solvers/margolus/keys.h"
#include "solvers/sand/sand.h"
#include "support/cell_stats.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Five standard deviations of a binomial count, and one more for counts that are very small. */
static void assert_binomial(double count, double trials, double chance)
{
    double deviation = sqrt(fmax(trials * chance * (1 - chance), 0));
    assert_near(count, trials * chance, 5 * deviation + (deviation > 1e-3 ? 2 : 1e-3));
}

/* Rounds of `trials` in which the rarest of some outcomes is expected 100 times. With fewer than
 * 30, assert_binomial() would accept that it never happens. */
static int rounds_for(const double *chances, int count, double trials)
{
    double least = 1;
    for (int index = 0; index < count; index++)
        if (chances[index] > 1e-9)
            least = fmin(least, chances[index]);
    return (int)ceil(100 / (least * trials));
}

static bool fits(const struct material_table *table, struct reagent reagent, int material)
{
    const char *kind = material_kind_names[table->items[material].appearance.kind];
    return reagent_matches(reagent, table, material) ||
           (reagent.type == REAGENT_TAG && strcmp(table->tags[reagent.index], kind) == 0);
}

static int product(const struct reaction *line, int place, int first, int second)
{
    if (line->to[place].type == REAGENT_MATERIAL)
        return line->to[place].index;
    bool is_first =
        line->from[0].type == REAGENT_TAG && line->from[0].index == line->to[place].index;
    return is_first ? first : second;
}

/* The chances of what an upper and a lower cell become, by the pair of products. */
struct outcomes {
    double chance[MATERIAL_LIMIT][MATERIAL_LIMIT];
};

static void stated_decays(const struct material_table *table, int material,
                          double chance[MATERIAL_LIMIT])
{
    memset(chance, 0, MATERIAL_LIMIT * sizeof *chance);
    chance[material] = 1;
    for (int index = 0; index < table->reaction_count; index++) {
        const struct reaction *line = &table->reactions[index];
        if (line->from[1].type == REAGENT_ABSENT && fits(table, line->from[0], material)) {
            chance[line->to[0].index] += line->values[MARGOLUS_KEY_CHANCE];
            chance[material] -= line->values[MARGOLUS_KEY_CHANCE];
        }
    }
}

/* What the lines say of a stacked pair. Returns the chance that it reacts. */
static double stated_reactions(const struct material_table *table, int upper, int lower,
                               struct outcomes *outcomes)
{
    memset(outcomes, 0, sizeof *outcomes);
    for (int index = 0; index < table->reaction_count; index++) {
        const struct reaction *line = &table->reactions[index];
        int side = (int)line->values[MARGOLUS_KEY_SIDE];
        if (line->from[1].type == REAGENT_ABSENT)
            continue;
        if ((side == MARGOLUS_ANY_SIDE || side == MARGOLUS_BELOW) &&
            fits(table, line->from[0], upper) && fits(table, line->from[1], lower))
            outcomes->chance[product(line, 0, upper, lower)][product(line, 1, upper, lower)] =
                line->values[MARGOLUS_KEY_CHANCE];
        if ((side == MARGOLUS_ANY_SIDE || side == MARGOLUS_ABOVE) &&
            fits(table, line->from[0], lower) && fits(table, line->from[1], upper))
            outcomes->chance[product(line, 1, lower, upper)][product(line, 0, lower, upper)] =
                line->values[MARGOLUS_KEY_CHANCE];
    }
    outcomes->chance[upper][lower] = 0;
    double total = 0;
    for (int a = 0; a < table->count; a++)
        for (int b = 0; b < table->count; b++)
            total += outcomes->chance[a][b];
    return total;
}

enum { PAIRS = 4096 };

/* Lays two rows, and counts what one step makes of their pairs. The second step only brings the
 * blocks back into place. The outermost pairs may share a block with the wall, and are left out. */
static void count_outcomes(struct trial *trial, const char *upper, const char *lower,
                           struct outcomes *counts)
{
    static struct cell rows[2][PAIRS];
    trial_do(trial, "box %s 0 1 100%% 1", upper);
    trial_do(trial, "box %s 0 0 100%% 1", lower);
    trial_step(trial, 1);
    for (int y = 0; y < 2; y++)
        simulation_read(trial->simulation, (struct span){1, y, 0, PAIRS}, rows[y]);
    for (int x = 0; x < PAIRS; x++)
        counts->chance[rows[1][x].material][rows[0][x].material]++;
    trial_do(trial, "box wall 0 0 100%% 2");
    trial_step(trial, 1);
}

/* A pair that does not react may still decay. */
static void assert_stated_rates(struct trial *trial, int upper, int lower)
{
    static struct outcomes stated, counts;
    const struct material_table *table = simulation_materials(trial->simulation);
    double total = stated_reactions(table, upper, lower, &stated);
    if (total == 0)
        return;
    int rounds = 1;
    for (int a = 0; a < table->count; a++)
        rounds =
            max_int(rounds, rounds_for(stated.chance[a], table->count, PAIRS / fmax(total, 1)));
    memset(&counts, 0, sizeof counts);
    for (int round = 0; round < rounds; round++)
        count_outcomes(trial, table->items[upper].name, table->items[lower].name, &counts);

    double upper_decay[MATERIAL_LIMIT], lower_decay[MATERIAL_LIMIT];
    stated_decays(table, upper, upper_decay);
    stated_decays(table, lower, lower_decay);
    for (int a = 0; a < table->count; a++)
        for (int b = 0; b < table->count; b++)
            assert_binomial(counts.chance[a][b], rounds * PAIRS,
                            stated.chance[a][b] / fmax(total, 1) +
                                fmax(1 - total, 0) * upper_decay[a] * lower_decay[b]);
}

/* With equal weights nothing moves. */
static void equalise_weights(struct trial *trial)
{
    const struct material_table *table = simulation_materials(trial->simulation);
    for (int number = 0; number < table->count; number++)
        trial_do(trial, "material %s weight=1", table->items[number].name);
}

TEST(each_built_in_pair_reacts_at_its_stated_rate)
{
    struct trial *trial = trial_open("size %d 2\nset throw 0", PAIRS + 2);
    equalise_weights(trial);
    const struct material_table *table = simulation_materials(trial->simulation);
    for (int upper = 0; upper < table->count; upper++)
        for (int lower = 0; lower < table->count; lower++)
            assert_stated_rates(trial, upper, lower);
    trial_close(trial);
}

enum { SIDE = 500 };

/* Fills the world, and counts what one step makes of the cells away from its edges. */
static void count_decays(struct trial *trial, const char *material, int counts[MATERIAL_LIMIT])
{
    trial_do(trial, "box %s 0 0 100%% 100%%", material);
    trial_step(trial, 1);
    struct cell cells[SIDE];
    for (int y = 0; y < SIDE; y++) {
        simulation_read(trial->simulation, (struct span){2, y + 2, 0, SIDE}, cells);
        for (int x = 0; x < SIDE; x++)
            counts[cells[x].material]++;
    }
}

TEST(each_built_in_decay_happens_at_its_stated_rate)
{
    struct trial *trial = trial_open("size %d %d\nset throw 0", SIDE + 4, SIDE + 4);
    const struct material_table *table = simulation_materials(trial->simulation);
    for (int number = 0; number < table->count; number++) {
        double chance[MATERIAL_LIMIT];
        stated_decays(table, number, chance);
        if (chance[number] == 1)
            continue;
        int counts[MATERIAL_LIMIT] = {0};
        int rounds = rounds_for(chance, table->count, SIDE * SIDE);
        for (int round = 0; round < rounds; round++)
            count_decays(trial, table->items[number].name, counts);
        for (int other = 0; other < table->count; other++)
            assert_binomial(counts[other], rounds * SIDE * SIDE, chance[other]);
    }
    trial_close(trial);
}

/* Fixed materials that do nothing but what a test says. */
static const char *const inert = "material a kind=fixed\nmaterial b like=a\nmaterial c like=a\n"
                                 "material d like=a\n";

enum { APART = 1000 };

/* Pairs with air between them: b lies `dx` to the right of a and `dy` above it. */
static struct trial *open_pairs(const char *lines, int dx, int dy)
{
    struct trial *trial = trial_open("size 300 100\n%s%s", inert, lines);
    for (int pair = 0; pair < APART; pair++) {
        int x = 1 + pair % 50 * 5, y = 1 + pair / 50 * 5;
        trial_do(trial, "box a %d %d 1 1", x, y);
        trial_do(trial, "box b %d %d 1 1", x + dx, y + dy);
    }
    return trial;
}

static double mass_after(struct trial *trial, int steps, const char *material)
{
    trial_step(trial, steps);
    double mass = trial_number(trial, "mass.%s", material);
    trial_close(trial);
    return mass;
}

/* Two neighbours share a block in every second step. */
TEST(slow_reaction_keeps_its_rate_in_a_still_world)
{
    const char *line = "react a b -> c d chance=0.001";
    assert_binomial(mass_after(open_pairs(line, 1, 0), 1400, "a"), APART, pow(0.999, 700));
    assert_binomial(mass_after(open_pairs(line, 0, 1), 1400, "a"), APART, pow(0.999, 700));
}

TEST(slow_decay_keeps_its_rate_in_a_still_world)
{
    struct trial *trial = open_pairs("react a -> c chance=0.0002", 1, 0);
    assert_binomial(mass_after(trial, 3500, "a"), APART, pow(0.9998, 3500));
}

TEST(diagonal_neighbours_do_not_react)
{
    assert_exactly(mass_after(open_pairs("react a b -> c d", 1, 1), 10, "a"), APART);
}

TEST(both_sides_of_a_reaction_agree)
{
    struct trial *trial = open_pairs("react a b -> c air chance=0.5", -1, 0);
    trial_step(trial, 2);
    double reactions = trial_number(trial, "mass.c");
    assert_binomial(reactions, APART, 0.5);
    assert_exactly(trial_number(trial, "mass.a"), APART - reactions);
    assert_exactly(trial_number(trial, "mass.b"), APART - reactions);
    assert_exactly(trial_number(trial, "reacted"), -reactions);
    trial_close(trial);
}

TEST(side_says_where_the_second_reagent_lies)
{
    static const struct {
        const char *line;
        bool above, below, beside;
    } cases[] = {
        {"react a b -> c b", true, true, true},
        {"react a b -> c b side=above", true, false, false},
        {"react a b -> c b side=below", false, true, false},
        {"react a b -> c b side=beside", false, false, true},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const char *line = cases[index].line;
        assert_exactly(mass_after(open_pairs(line, 0, 1), 2, "c"), APART * cases[index].above);
        assert_exactly(mass_after(open_pairs(line, 0, -1), 2, "c"), APART * cases[index].below);
        assert_exactly(mass_after(open_pairs(line, 1, 0), 2, "c"), APART * cases[index].beside);
        assert_exactly(mass_after(open_pairs(line, -1, 0), 2, "c"), APART * cases[index].beside);
    }
    assert_contains(trial_refusal("react sand -> salt side=above").text, "second reagent");
}

TEST(alternatives_beyond_certainty_keep_their_proportions)
{
    struct trial *trial = open_pairs("react a b -> c b\nreact b a -> b d chance=0.5", 1, 0);
    trial_step(trial, 2);
    assert_exactly(trial_number(trial, "mass.a"), 0);
    assert_binomial(mass_after(trial, 0, "c"), APART, 2.0 / 3);
}

TEST(line_with_the_same_products_replaces_the_earlier_chance)
{
    struct trial *trial = open_pairs("react a b -> c d\nreact b a -> d c chance=0.1", 1, 0);
    assert_binomial(mass_after(trial, 2, "c"), APART, 0.1);

    trial = open_pairs("react a b -> c d\nreact a b -> c d chance=0", 1, 0);
    assert_in_range(trial_settle(trial, 10), 1, 2);
    assert_exactly(mass_after(trial, 0, "c"), 0);
}

TEST(like_reagents_favour_neither_side)
{
    struct trial *trial = trial_open("size 2 4000\n%sreact a a -> c d side=beside chance=0.6\n"
                                     "box a 0 0 100%% 100%%",
                                     inert);
    trial_step(trial, 2);
    struct cell_stats made = cell_stats_of(trial, "c");
    assert_binomial(made.count, 4000, 0.6);
    assert_binomial((made.x - 0.5) * made.count, made.count, 0.5);
    trial_close(trial);
}

TEST(tag_on_the_right_is_the_material_that_it_matched)
{
    struct trial *trial = open_pairs("material b tags=odd\nreact a @odd -> @odd d", 1, 0);
    trial_step(trial, 2);
    assert_string_equal(trial_material_at(trial, 1, 1, 0), "b");
    assert_string_equal(trial_material_at(trial, 2, 1, 0), "d");
    trial_close(trial);
}

TEST(tag_of_a_kind_follows_the_kind)
{
    struct trial *trial =
        open_pairs("material b like=water kind=fixed\nreact a @liquid -> c d", 1, 0);
    assert_exactly(mass_after(trial, 2, "c"), 0);
    assert_exactly(mass_after(open_pairs("react a @fixed -> c d", 1, 0), 2, "c"), APART);
}

TEST(reactivity_scales_every_chance)
{
    struct trial *trial = open_pairs("react a b -> c d chance=0.1\nset reactivity 3", 1, 0);
    assert_binomial(mass_after(trial, 2, "c"), APART, 0.3);
}

TEST(new_reaction_wakes_a_sleeping_world)
{
    struct trial *trial = open_pairs("", 0, 1);
    assert_true(trial_settle(trial, 10) > 0);
    trial_do(trial, "react a b -> c d");
    assert_exactly(mass_after(trial, 2, "c"), APART);
}

TEST(air_can_react_where_nothing_was_painted)
{
    struct trial *trial = trial_open("size 300 100\n%sreact air -> c chance=0.1", inert);
    assert_exactly(trial_number(trial, "rest"), false);
    assert_binomial(mass_after(trial, 1, "c"), 300 * 100, 0.1);
}

TEST(border_reacts_as_wall_but_never_gives_way)
{
    struct trial *trial = trial_open("size 9 9\nreact water wall -> salt air\nbox water 4 0 1 1");
    trial_step(trial, 50);
    assert_exactly(trial_mass(trial), 1);
    assert_int_equal(cell_stats_of(trial, "salt").top, 0);
    trial_close(trial);
}

TEST(material_with_its_reactions_takes_five_lines)
{
    struct trial *trial = trial_open("size 20 20\n"
                                     "material slime kind=liquid weight=1100 viscosity=0.8\n"
                                     "material slime color=#55ff99 tags=flammable\n"
                                     "react slime water -> slime slime chance=0.2\n"
                                     "box slime 9 10 2 2\nbox water 0 0 20 5");
    trial_step(trial, 1000);
    assert_exactly(trial_number(trial, "mass.slime"), 104);
    trial_do(trial, "box lava 0 6 20 2");
    assert_exactly(mass_after(trial, 2000, "slime"), 0);
}

TEST(endless_alternatives_are_refused)
{
    struct trial *trial = trial_open("size 9 9");
    const struct material_table *table = simulation_materials(trial->simulation);
    struct error error = {0};
    bool accepted = true;
    for (int number = 0; accepted && number < table->count; number++) {
        char line[2 * NAME_SIZE];
        snprintf(line, sizeof line, "react sand -> %s chance=0.01", table->items[number].name);
        accepted = trial_try(trial, line, &error);
    }
    assert_false(accepted);
    assert_contains(error.text, "at most 32 outcomes");
    trial_step(trial, 1);
    trial_close(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_built_in_pair_reacts_at_its_stated_rate),
        cmocka_unit_test(each_built_in_decay_happens_at_its_stated_rate),
        cmocka_unit_test(slow_reaction_keeps_its_rate_in_a_still_world),
        cmocka_unit_test(slow_decay_keeps_its_rate_in_a_still_world),
        cmocka_unit_test(diagonal_neighbours_do_not_react),
        cmocka_unit_test(both_sides_of_a_reaction_agree),
        cmocka_unit_test(side_says_where_the_second_reagent_lies),
        cmocka_unit_test(alternatives_beyond_certainty_keep_their_proportions),
        cmocka_unit_test(line_with_the_same_products_replaces_the_earlier_chance),
        cmocka_unit_test(like_reagents_favour_neither_side),
        cmocka_unit_test(tag_on_the_right_is_the_material_that_it_matched),
        cmocka_unit_test(tag_of_a_kind_follows_the_kind),
        cmocka_unit_test(reactivity_scales_every_chance),
        cmocka_unit_test(new_reaction_wakes_a_sleeping_world),
        cmocka_unit_test(air_can_react_where_nothing_was_painted),
        cmocka_unit_test(border_reacts_as_wall_but_never_gives_way),
        cmocka_unit_test(material_with_its_reactions_takes_five_lines),
        cmocka_unit_test(endless_alternatives_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
