/* What lets a later silt add to a solver, or to a snapshot, without changing the meaning of a file.
 */
#include "simulation/sections.h"
#include "solvers/registry.h"
#include "support/trial.h"

#include <string.h>

static uint64_t hash_under(const struct solver *solver, const char *more)
{
    struct trial *trial = trial_open_with((struct trial_setup){.solver = solver},
                                          "size 12 10\nbox water 1 4 3 3\n%s", more);
    trial_step(trial, 3);
    uint64_t hash = trial_hash(trial);
    trial_close(trial);
    return hash;
}

TEST(new_parameter_counts_in_the_hash_only_once_it_is_changed)
{
    const struct solver *old = solver_find("water", &(struct error){0});
    struct solver later = *old;
    struct parameter items[PARAMETER_LIMIT];
    memcpy(items, old->parameters.items, (size_t)old->parameters.count * sizeof *items);
    items[later.parameters.count++] = (struct parameter){
        .name = "novelty", .type = PARAMETER_REAL, .initial = 2, .least = 0, .most = 9};
    later.parameters.items = items;
    assert_int_equal(hash_under(&later, ""), hash_under(old, ""));
    assert_int_not_equal(hash_under(&later, "set novelty 3"), hash_under(old, ""));
}

TEST(new_builtin_material_does_not_renumber_those_of_a_scene)
{
    static const struct material_table old = {.first_count = 3, .builtin_count = 3, .count = 5};
    static const struct material_table later = {.first_count = 3, .builtin_count = 4, .count = 6};
    uint64_t hash = material_hash(&old, 0, (uint8_t[]){0, 2, 3, 4}, 4);
    assert_int_equal(material_hash(&later, 0, (uint8_t[]){0, 2, 4, 5}, 4), hash);
    assert_int_not_equal(material_hash(&later, 0, (uint8_t[]){0, 2, 3, 5}, 4), hash);
}

static struct buffer saved_body(void)
{
    struct trial *trial = trial_open("size 12 10\nspeed 45\nbox sand 1 4 3 3\nprobe p 0 0 5 5\n");
    struct buffer body = {0};
    struct error error;
    trial_step(trial, 3);
    assert_done(simulation_save(trial->simulation, false, &body, &error), &error);
    trial_close(trial);
    return body;
}

/* Frees the body. Without a simulation the summary's solver is NULL. */
static struct simulation_summary load(struct buffer *body, struct error *error)
{
    struct simulation_summary summary = {0};
    struct pool *pool = pool_create(1, error);
    struct simulation *simulation = simulation_load(
        SIMULATION_FORMAT, reader_of(body), NULL,
        &(struct simulation_options){.exec = {.backend = BACKEND_SCALAR, .pool = pool}}, error);
    if (simulation) {
        simulation_summarise(simulation, &summary);
        simulation_close(simulation);
    }
    pool_destroy(pool);
    buffer_free(body);
    return summary;
}

TEST(sections_come_in_any_order_and_all_but_the_solver_may_be_missing)
{
    struct buffer whole = saved_body();
    struct sections sections;
    struct error error;
    assert_done(sections_split(reader_of(&whole), &sections, &error), &error);
    for (int missing = 0; missing < SECTION_COUNT; missing++) {
        struct buffer body = {0};
        for (int section = SECTION_COUNT - 1; section >= 0; section--)
            if (section != missing && sections.items[section].next)
                section_put(&body, (enum section)section, sections.items[section]);
        struct simulation_summary summary = load(&body, &error);
        if (missing == SECTION_SOLVER) {
            assert_null(summary.solver);
            continue;
        }
        assert_done(summary.solver, &error);
        assert_int_equal(summary.step, missing == SECTION_STEP ? 0 : 3);
        assert_int_equal(summary.speed == 45, missing != SECTION_SETTINGS);
    }
    buffer_free(&whole);
}

TEST(unknown_section_asks_for_a_newer_silt)
{
    struct buffer body = saved_body();
    struct error error;
    buffer_print(&body, "NEWS");
    buffer_put_u64(&body, 0);
    assert_null(load(&body, &error).solver);
    assert_contains(error.text, "\"NEWS\" that this silt does not know");
}

TEST(repeated_section_is_damage)
{
    struct buffer body = saved_body();
    struct error error;
    section_put(&body, SECTION_STEP, (struct reader){(const uint8_t[8]){0}, 8});
    assert_null(load(&body, &error).solver);
    assert_contains(error.text, "damaged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_parameter_counts_in_the_hash_only_once_it_is_changed),
        cmocka_unit_test(new_builtin_material_does_not_renumber_those_of_a_scene),
        cmocka_unit_test(sections_come_in_any_order_and_all_but_the_solver_may_be_missing),
        cmocka_unit_test(unknown_section_asks_for_a_newer_silt),
        cmocka_unit_test(repeated_section_is_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
