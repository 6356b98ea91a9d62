/* Each built-in material of the sand solver does what its description says. A behaviour is a small
 * scene in a world of 40x60, and claims about where materials lie after some steps. */
#include "base/memory.h"
#include "solvers/sand/sand.h"
#include "support/cell_stats.h"

#include <string.h>

enum measure { COUNT, TOP, BOTTOM, BREADTH };
enum { MANY = 40 * 60, CLAIM_LIMIT = 3 };

struct claim {
    const char *material;
    enum measure measure;
    int least, most;
};

struct behaviour {
    const char *name; /* starts with the material that it is about, and a space */
    const char *scene;
    int steps;
    struct claim claims[CLAIM_LIMIT];
};

#define EXACTLY(material, count)                                                                   \
    {                                                                                              \
        material, COUNT, count, count                                                              \
    }
#define AT_LEAST(material, count)                                                                  \
    {                                                                                              \
        material, COUNT, count, MANY                                                               \
    }
#define NO(material) EXACTLY(material, 0)

/* clang-format off */
static const struct behaviour behaviours[] = {
    {"air rises through water as a bubble", "box water 0 0 40 20\nbox air 0 0 40 1", 400,
     {{"air", BOTTOM, 18, 19}}},
    {"wall withstands acid, lava and blasts",
     "box wall 0 0 40 5\nbox acid 0 5 10 5\nbox dynamite 15 5 5 5\nbox lava 20 5 20 5", 500,
     {EXACTLY("wall", 200), NO("dynamite")}},
    {"sand makes a heap at 45 degrees", "box sand 15 0 10 10", 300,
     {{"sand", TOP, 7, 9}, {"sand", BREADTH, 16, 21}}},
    {"water puts out fire", "box fire 0 0 40 5\nbox water 0 5 40 10\nbox wall 0 15 40 1", 30,
     {NO("fire"), AT_LEAST("condensing-steam", 10)}},
    {"oil floats on water", "box oil 0 0 40 5\nbox water 0 5 40 5", 600,
     {{"oil", BOTTOM, 4, 5}}},
    {"oil burns away", "box oil 0 0 40 8\nbox fire 15 8 10 2", 600, {NO("oil")}},
    {"fire rises", "box fire 0 0 40 4", 30, {{"fire", TOP, 12, 34}}},
    {"fire burns out", "box fire 0 0 40 4", 300, {NO("fire")}},
    {"plant fills a pond", "box water 0 0 40 5\nbox plant 20 0 1 1", 1000,
     {EXACTLY("plant", 200)}},
    {"plant burns and leaves some sand", "box plant 0 1 40 20\nbox fire 0 0 40 1", 400,
     {{"plant", COUNT, 0, 20}, {"sand", COUNT, 110, 210}}},
    {"lava melts stone and metal", "box stone 0 0 20 3\nbox metal 20 0 20 3\nbox lava 0 3 40 3",
     3000, {EXACTLY("lava", 240)}},
    {"lava hardens in water", "box water 0 0 40 20\nbox lava 0 30 40 1 cover=0.1", 200,
     {NO("lava"), AT_LEAST("stone", 1)}},
    {"gunpowder goes off as a whole", "box gunpowder 0 0 40 6\nbox lava 0 6 2 1", 200,
     {NO("gunpowder")}},
    {"acid eats through wood", "box wood 0 5 40 2\nbox acid 0 7 40 10", 600,
     {NO("wood"), {"acid", BOTTOM, 0, 0}}},
    {"wood burns slowly", "box wood 0 2 40 20\nbox torch 20 0 1 1", 200,
     {{"wood", COUNT, 500, 799}}},
    {"wood burns down to ash", "box wood 0 2 40 20\nbox torch 20 0 1 1", 5000,
     {{"wood", COUNT, 0, 40}, AT_LEAST("ash", 100)}},
    {"seed lies dormant while dry", "box soil 0 0 40 3\nbox seed 10 10 5 1", 1000,
     {EXACTLY("seed", 5)}},
    {"seed grows into a flower when wet", "box soil 0 0 40 3\nbox seed 5 3 30 1 cover=0.3\n"
     "box water 0 4 40 1", 3000, {AT_LEAST("flower", 3), {"stem", TOP, 10, 59}}},
    {"soil stands more steeply than sand", "box soil 17 0 6 40", 1000, {{"soil", TOP, 17, 30}}},
    {"soil turns to mud in water", "box soil 0 0 40 3\nbox water 0 3 40 1", 200,
     {AT_LEAST("mud", 25)}},
    {"snow falls slowly", "box snow 0 59 40 1 cover=0.5", 100, {{"snow", BOTTOM, 40, 50}}},
    {"snow melts on lava", "box lava 0 0 40 3\nbox snow 0 10 40 1", 400, {AT_LEAST("stone", 10)}},
    {"steam rises and comes back as water", "box steam 0 0 40 2", 1500, {EXACTLY("water", 80)}},
    {"condensing-steam drips sooner than steam", "box condensing-steam 0 0 40 5", 60,
     {AT_LEAST("water", 180)}},
    {"smoke rises and thins away", "box smoke 0 0 40 5", 200,
     {{"smoke", BOTTOM, 10, 59}, {"smoke", COUNT, 45, 100}}},
    {"gas gathers under a roof", "box gas 0 0 10 8", 2000, {{"gas", BOTTOM, 58, 58}}},
    {"gas burns in a flash", "box gas 0 40 40 20\nbox fire 0 39 4 1", 100, {NO("gas")}},
    {"torch burns for ever", "box torch 18 0 4 1", 3000, {AT_LEAST("fire", 10)}},
    {"torch melts sand to glass", "box torch 0 0 40 1\nbox sand 0 1 40 4", 1500,
     {EXACTLY("glass", 40)}},
    {"spout fills the world", "box spout 18 59 4 1", 3000, {EXACTLY("water", MANY - 4)}},
    {"burning-oil floats and flames", "box water 0 0 40 5\nbox burning-oil 0 5 40 2", 20,
     {{"burning-oil", BOTTOM, 4, 6}, AT_LEAST("fire", 20)}},
    {"salt dissolves", "box water 0 0 40 10\nbox salt 10 20 20 1", 200,
     {NO("salt"), EXACTLY("salt-water", 20)}},
    {"salt-water sinks in fresh water", "box water 0 0 40 5\nbox salt-water 0 5 40 5", 600,
     {{"salt-water", TOP, 4, 5}}},
    {"salt-water leaves salt when it boils", "box salt-water 0 1 40 1\nbox fire 0 0 40 1", 1,
     {EXACTLY("salt", 40)}},
    {"stone sinks through sand", "box sand 0 0 40 10\nbox stone 18 10 4 1", 200,
     {{"stone", TOP, 0, 1}}},
    {"metal rusts away in water", "box metal 0 10 40 1\nbox water 0 0 40 20 cover=0.9", 3000,
     {NO("metal")}},
    {"glass holds acid", "box glass 0 5 40 1\nbox acid 0 6 40 5", 1000,
     {{"acid", BOTTOM, 6, 6}, EXACTLY("glass", 40)}},
    {"glass shatters in a blast", "box glass 0 6 40 1\nbox gunpowder 15 0 10 2\nbox lava 20 2 1 1",
     100, {{"glass", COUNT, 0, 34}}},
    {"brick does not burn", "box brick 0 3 40 3\nbox torch 0 0 40 1", 500, {EXACTLY("brick", 120)}},
    {"brick breaks into stone in a blast", "box brick 0 0 40 12\nbox dynamite 17 3 6 6\n"
     "box fire 20 5 1 1", 400, {AT_LEAST("stone", 30)}},
    {"ice freezes a pond", "box water 0 0 40 3\nbox ice 0 3 40 1", 5000, {EXACTLY("ice", 160)}},
    {"ice thaws in salt", "box ice 0 0 40 2\nbox salt 0 2 40 1", 100, {AT_LEAST("salt-water", 35)}},
    {"nitrogen freezes water at once", "box water 0 0 40 5\nbox nitrogen 0 5 40 1", 2,
     {AT_LEAST("ice", 38)}},
    {"nitrogen boils away", "box nitrogen 0 0 40 2", 6000, {NO("nitrogen")}},
    {"mud dries to soil", "box mud 0 0 40 1", 3000, {{"soil", COUNT, 22, 39}}},
    {"mud bakes to brick", "box mud 0 0 40 1\nbox ember 0 1 40 1", 100, {AT_LEAST("brick", 10)}},
    {"honey holds up sand for a while", "box honey 0 0 40 20\nbox sand 0 20 40 1", 100,
     {{"sand", BOTTOM, 8, 19}}},
    {"mercury carries stone", "box stone 0 0 40 2\nbox mercury 0 2 40 5", 600,
     {{"stone", BOTTOM, 4, 5}}},
    {"mercury dissolves metal", "box metal 0 0 40 1\nbox mercury 0 1 40 2", 5000,
     {NO("metal"), EXACTLY("mercury", 80)}},
    {"wax melts near a flame", "box wax 0 22 40 2\nbox torch 0 20 40 1", 100,
     {AT_LEAST("molten-wax", 10)}},
    {"molten-wax sets where it lands", "box molten-wax 15 20 10 4", 3000,
     {EXACTLY("wax", 40), {"wax", TOP, 0, 6}}},
    {"cement makes mortar with water", "box cement 0 0 40 1\nbox water 0 1 40 1", 30,
     {AT_LEAST("mortar", 25)}},
    {"mortar sets into brick", "box mortar 0 0 40 3", 4000, {EXACTLY("brick", 120)}},
    {"ember is doused by water", "box ember 0 0 40 1\nbox water 0 1 40 4", 40,
     {NO("ember"), AT_LEAST("ash", 30)}},
    {"ash floats", "box water 0 0 40 10\nbox ash 10 20 20 1", 150, {{"ash", BOTTOM, 9, 10}}},
    {"coal is slow to light", "box coal 0 0 40 3\nbox fire 0 3 40 1", 50, {AT_LEAST("coal", 112)}},
    {"coal burns for a long time", "box coal 0 0 40 4\nbox hot-coal 10 4 20 1", 2000,
     {AT_LEAST("hot-coal", 50), AT_LEAST("fire", 5)}},
    {"hot-coal is coal again when doused", "box hot-coal 0 0 40 1\nbox water 0 1 40 4", 40,
     {AT_LEAST("coal", 38)}},
    {"thermite burns under water", "box water 0 0 40 20\nbox thermite 0 0 40 4\nbox lava 20 1 1 1",
     400, {NO("thermite")}},
    {"slag cuts through metal", "box metal 0 20 40 3\nbox slag 15 23 10 4", 600,
     {{"slag", BOTTOM, 0, 10}}},
    {"fuse carries a flame slowly", "box fuse 0 30 40 1\nbox lit-fuse 0 30 1 1", 60,
     {{"fuse", COUNT, 15, 36}}},
    {"flare lights every branch of a fuse", "box fuse 0 0 40 60\nbox air 0 0 40 60 cover=0.1\n"
     "box flare 19 29 2 2", 1500, {{"fuse", COUNT, 0, 2}}},
    {"fizzle is gone in a step", "box fizzle 0 0 40 1", 1, {EXACTLY("smoke", 40)}},
    {"lit-fuse sets off a charge under water", "box water 0 0 40 40\nbox fuse 0 10 30 1\n"
     "box dynamite 30 9 3 3\nbox lit-fuse 0 10 1 1", 600, {NO("fuse"), NO("dynamite")}},
    {"dynamite stays where it is put", "box dynamite 18 30 4 4", 100,
     {{"dynamite", BOTTOM, 30, 30}}},
    {"dynamite throws sand high", "box sand 0 0 40 8\nbox dynamite 18 2 4 2\nbox fire 19 2 1 1",
     50, {{"sand", TOP, 30, 59}}},
    {"nitro goes off when stone strikes it", "box nitro 0 0 40 3\nbox stone 20 20 1 1", 200,
     {NO("nitro")}},
    {"sodium explodes in water", "box water 0 0 40 10\nbox sodium 15 10 10 2", 50,
     {{"water", TOP, 15, 59}, {"sodium", COUNT, 0, 19}}},
    {"firework goes up as rockets", "box firework 10 0 20 1\nbox fire 10 1 20 3", 15,
     {{"rocket", TOP, 8, 20}}},
    {"rocket bursts into sparks", "box rocket 15 0 10 1", 40, {AT_LEAST("spark", 30)}},
    {"spark lights what it lands on", "box oil 0 0 40 2\nbox spark 0 5 40 1", 300, {NO("oil")}},
    {"flash breaks ice into snow", "box ice 0 30 40 1\nbox flash 0 29 40 1", 2,
     {AT_LEAST("snow", 8)}},
    {"sprout takes root on the ground only", "box metal 0 10 40 1\nbox sprout 5 11 30 1", 300,
     {EXACTLY("sprout", 30)}},
    {"sprout takes root in soil", "box soil 0 0 40 3\nbox sprout 20 20 1 1", 400, {NO("sprout")}},
    {"shoot grows upward", "box shoot 0 5 40 1 cover=0.3", 300,
     {{"stem", BOTTOM, 5, 5}, {"stem", TOP, 12, 40}}},
    {"stem burns", "box stem 0 1 40 10\nbox fire 0 0 40 1", 200, {{"stem", COUNT, 0, 20}}},
    {"flower surrounds itself with petals", "box flower 20 20 1 1", 600, {EXACTLY("petal", 4)}},
    {"petal wilts in salt water", "box salt-water 0 0 40 10\nbox petal 10 5 10 1", 300,
     {NO("petal")}},
    {"mould rots wood to soil", "box wood 0 0 40 10\nbox mould 18 10 4 1", 5000,
     {{"wood", COUNT, 0, 20}, AT_LEAST("soil", 150)}},
    {"termite tunnels through wood", "box wood 0 0 40 10\nbox termite 18 10 4 1", 1000,
     {{"wood", COUNT, 0, 330}, {"termite", BOTTOM, 0, 5}}},
    {"termite drowns", "box water 0 0 40 10\nbox termite 10 10 20 1", 600, {NO("termite")}},
    {"sponge soaks up water and leaves oil", "box water 0 0 40 2\nbox oil 0 2 40 2\n"
     "box sponge 0 0 2 4", 3000, {NO("water"), EXACTLY("oil", 76)}},
    {"cloner copies what lies on it", "box cloner 15 30 10 1\nbox salt 18 33 4 2", 1000,
     {AT_LEAST("salt", 100)}},
    {"mimic makes nothing out of nothing", "box mimic 0 10 40 10", 400,
     {EXACTLY("air", MANY)}},
    {"void swallows what is loose", "box void 0 0 40 1\nbox sand 0 5 40 2\nbox oil 0 10 40 2\n"
     "box wood 0 1 1 1", 300, {NO("oil"), {"sand", COUNT, 0, 1}, EXACTLY("wood", 1)}},
};
/* clang-format on */

static int measure_of(struct cell_stats stats, enum measure measure)
{
    if (measure == COUNT)
        return stats.count;
    assert_true(stats.count > 0);
    if (measure == BREADTH)
        return stats.right - stats.left + 1;
    return measure == TOP ? stats.top : stats.bottom;
}

static void check_behaviour(void **state)
{
    const struct behaviour *behaviour = *state;
    struct trial *trial = trial_open("size 40 60\n%s", behaviour->scene);
    trial_step(trial, behaviour->steps);
    for (int index = 0; index < CLAIM_LIMIT && behaviour->claims[index].material; index++) {
        struct claim claim = behaviour->claims[index];
        check_between(measure_of(cell_stats_of(trial, claim.material), claim.measure), claim.least,
                      claim.most, claim.material, __FILE__, __LINE__);
    }
    trial_close(trial);
}

static bool has_behaviour(const char *material)
{
    size_t length = strlen(material);
    for (size_t index = 0; index < COUNT_OF(behaviours); index++)
        if (strncmp(behaviours[index].name, material, length) == 0 &&
            behaviours[index].name[length] == ' ')
            return true;
    return false;
}

TEST(each_material_has_a_behaviour_a_description_and_its_own_colour)
{
    static struct material_table table;
    struct error error;
    assert_done(simulation_builtin_materials(&sand_solver, &table, &error), &error);
    assert_in_range(table.count, 36, MATERIAL_LIMIT - 50);
    for (int number = 0; number < table.count; number++) {
        const struct material *material = &table.items[number];
        if (!has_behaviour(material->name) || !material->about[0])
            fail_msg("%s lacks a behaviour or a description", material->name);
        for (int other = 0; other < number; other++)
            if (table.items[other].appearance.color == material->appearance.color)
                fail_msg("%s has the colour of %s", material->name, table.items[other].name);
    }
}

int main(void)
{
    struct CMUnitTest tests[COUNT_OF(behaviours) + 1] = {
        cmocka_unit_test(each_material_has_a_behaviour_a_description_and_its_own_colour),
    };
    for (size_t index = 0; index < COUNT_OF(behaviours); index++)
        tests[index + 1] = (struct CMUnitTest){.name = behaviours[index].name,
                                               .test_func = check_behaviour,
                                               .initial_state = (void *)&behaviours[index]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
